// Where the two sides have different numbers of parameters, the names and the types tell which are left over:
//
//     C#    (int reel,            out IntPtr data)
//     C     (int reel, int index, uint8_t **data)
//
// Each pair gets a score, and the pairs with the best total are chosen, without changing the order of either side.

#include "layout/native/calls/fixes/parameter_alignment.h"

#include <algorithm>

#include "layout/native/calls/value_rules.h"
#include "layout/native/compare/field_names.h"

namespace clrlayout::native {

int fitOf(const engine::PassedValue& ours, const CType& theirs, Engine& engine) {
  if (ours.obstacle) return 1;
  const ValueContext context{.pointerSize = infoOf(engine.platform().target).pointerSize};
  const ValueVerdict verdict = judgeValue(ours, engine::wrappedValueOf(ours, engine), theirs, context);
  if (!verdict.flaw) {
    const bool isOtherStruct =
        verdict.next == ValueVerdict::Next::CompareStruct && verdict.reached->size() != ours.size;
    return isOtherStruct || verdict.leniency ? 1 : 2;
  }
  using enum Flaw;
  const bool isOtherThing = *verdict.flaw == OtherMeaning || *verdict.flaw == ValueForPointer ||
                            *verdict.flaw == PointerForValue || *verdict.flaw == AddressTruncated;
  return isOtherThing ? 0 : 1;
}

int likenessOfNames(std::string_view ours, std::string_view theirs) {
  constexpr std::size_t kShortestPart = 3;
  const std::string a = plainName(ours);
  const std::string b = plainName(theirs);
  if (a.empty() || b.empty()) return 0;
  if (a == b) return 8;
  const bool holds = a.find(b) != std::string::npos || b.find(a) != std::string::npos;
  return holds && std::min(a.size(), b.size()) >= kShortestPart ? 3 : 0;
}

Alignment alignInOrder(const std::vector<std::vector<int>>& scores, std::size_t longer) {
  const std::size_t shorter = scores.size();
  const std::size_t spare = longer - shorter;
  // best[i][k] is the best total for the items from i on, once k of the longer list have been passed over.
  std::vector<std::vector<int>> best(shorter + 1, std::vector<int>(spare + 1));
  const auto taking = [&](std::size_t i, std::size_t k) { return scores[i][i + k] + best[i + 1][k]; };
  for (std::size_t i = shorter; i-- > 0;) {
    for (std::size_t k = spare + 1; k-- > 0;)
      best[i][k] = k == spare ? taking(i, k) : std::max(taking(i, k), best[i][k + 1]);
  }
  Alignment alignment;
  std::size_t early = 0;
  std::size_t late = 0;
  for (std::size_t i = 0; i < shorter; ++i) {
    while (taking(i, early) != best[i][early]) ++early;
    while (late < spare && best[i][late + 1] == best[i][late]) ++late;
    alignment.earliest.push_back(i + early);
    alignment.latest.push_back(i + late);
  }
  return alignment;
}

}  // namespace clrlayout::native
