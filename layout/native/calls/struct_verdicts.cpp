#include "layout/native/calls/struct_verdicts.h"

#include <algorithm>

#include "layout/native/pairing/c_idioms.h"
#include "layout/support/limits.h"

namespace clrlayout::native {
namespace {

/// Pairing makes up a record with one unnamed field for a struct that stands for numbers.
bool isRunOf(const Record* record, const CType& number) {
  if (record == nullptr || record->fields.size() != 1 || !record->fields.front().name.empty()) return false;
  const CType& element = *record->fields.front().type;
  return element.form == number.form && element.elementSize == number.elementSize;
}

bool mayBeCastTo(const Record& own, const Record& expected) {
  return standsInFor(own, expected) || repeatsFieldsOf(own, expected);
}

}  // namespace

StructVerdicts::StructVerdicts(std::span<const Comparison> comparisons) {
  for (const Comparison& each : comparisons) byType_[each.type].push_back(&each);
}

StructVerdicts::Answer StructVerdicts::find(const engine::PassedValue& ours, const CType& theirs) {
  const auto known = byType_.find(ours.type);
  if (known == byType_.end()) return {};
  if (theirs.record != nullptr) return findForRecord(ours, *theirs.record, known->second);
  const auto run =
      std::ranges::find_if(known->second, [&](const Comparison* each) { return isRunOf(each->record, theirs); });
  if (run != known->second.end()) return {*run};
  if (known->second.front()->record == nullptr) return {known->second.front()};
  // The struct has a C type of its own, and here stands for numbers, as a matrix does for a `float*`.
  const Record& numbers = made_.around(theirs, std::max<Bytes>(ours.size / std::max<Bytes>(theirs.size(), 1), 1));
  return {&comparer_.compare(*ours.type, ours.view, numbers).comparison, false};
}

StructVerdicts::Answer StructVerdicts::findForRecord(const engine::PassedValue& ours, const Record& expected,
                                                     const std::vector<const Comparison*>& known) {
  const auto same = std::ranges::find(known, &expected, &Comparison::record);
  // A type that crosses in both views is reported once, with the worse verdict.
  if (same != known.end() && ((*same)->verdict != Verdict::Mismatch || (*same)->view == ours.view)) return {*same};
  if (same == known.end()) {
    for (const Comparison* each : known) {
      if (each->record == nullptr) return {each};
      if (ours.indirections > 0 && mayBeCastTo(*each->record, expected)) return {each, true, true};
    }
  }
  if (!expected.isComplete || !expected.whyUncertain.empty() || expected.depth > limits::kDependencyDepth) return {};
  return {&comparer_.compare(*ours.type, ours.view, expected).comparison, same != known.end()};
}

}  // namespace clrlayout::native
