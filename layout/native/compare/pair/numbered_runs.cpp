#include <algorithm>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/name_pairing.h"

namespace clrlayout::native {

NumberedRuns::NumberedRuns(NamePairing& pairing) : pairing_(pairing) {
  for (std::size_t i = 0; i < pairing.members.size(); ++i) {
    const std::string_view name = pairing.members[i].name;
    const bool isNumbered = !name.empty() && name.back() >= '0' && name.back() <= '9';
    if (isNumbered && !pairing.pairs.partners[i] && pairing.ours(i).role != FieldRole::Filler &&
        !pairing.ours(i).isArray) {
      numbered_.try_emplace(plainFieldName(name), i);
    }
  }
}

void NumberedRuns::pairWith(const std::string& name, const Spot& array, bool mustLieOnIt) {
  const ByteField& whole = array.field;
  if (numbered_.empty() || whole.count < 2) return;
  const std::int64_t first = numbered_.contains(name + "0") ? 0 : 1;
  std::vector<std::size_t> run;
  while (std::ssize(run) < whole.count) {
    const auto next = numbered_.find(name + std::to_string(first + std::ssize(run)));
    if (next == numbered_.end() || pairing_.pairs.partners[next->second]) break;
    run.push_back(next->second);
  }
  const auto hasElementSize = [&](std::size_t member) { return pairing_.ours(member).size == whole.type->size; };
  const auto liesOnIt = [&](std::size_t member) {
    return pairing_.ours(member).offset >= whole.offset && pairing_.ours(member).offset < whole.end();
  };
  // `ulong id0, id1` for 16 bytes are numbered too, but are no elements.
  const bool areElements =
      std::ssize(run) == whole.count || (run.size() > 1 && std::ranges::all_of(run, hasElementSize) && first == 0);
  if (!areElements || (mustLieOnIt && std::ranges::none_of(run, liesOnIt))) return;
  Spot element{whole.element(), array.route, array.isInUnion, false};
  for (const std::size_t member : run) {
    pairing_.pairs.partners[member] = Partner{.spot = element, .isOneOfSeveral = mustLieOnIt};
    element.field.offset += element.field.size;
  }
}

}  // namespace clrlayout::native
