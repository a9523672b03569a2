#include "layout/native/waivers/recorded_pairs.h"

#include <algorithm>

#include "layout/model/type_name.h"

namespace clrlayout::native {
namespace {

baseline::HeaderRecord recordOfResult(const CrosscheckResult& result) {
  baseline::HeaderRecord record;
  for (const Comparison& comparison : result.comparisons) {
    if (comparison.verdict == Verdict::Skipped) continue;
    std::optional<std::string>& partner =
        record[displayName(*comparison.type->type)][comparison.type->platform].nativeType;
    if (!partner) partner = comparison.record->name;
  }
  for (const Discrepancy& each : result.discrepancies) {
    if (each.standing == Discrepancy::Standing::Waived) record[each.owner][each.platform].waived.insert(each.key);
  }
  return record;
}

}  // namespace

const std::string* recordedPartnerOf(const TypeLayout& type, const baseline::HeaderRecord& recorded) {
  const auto found = recorded.find(displayName(*type.type));
  if (found == recorded.end()) return nullptr;
  const auto& comparisons = found->second;
  const bool hasRuntime =
      std::ranges::any_of(comparisons, [&](const auto& each) { return each.first.runtime == type.platform.runtime; });
  const auto entry = std::ranges::find_if(comparisons, [&](const auto& each) {
    return hasRuntime ? each.first == type.platform : each.first.target == type.platform.target;
  });
  return entry != comparisons.end() && entry->second.nativeType ? &*entry->second.nativeType : nullptr;
}

baseline::HeaderRecord updateRecord(baseline::HeaderRecord stored, const CrosscheckResult& result,
                                    const std::function<bool(const std::string&, Platform)>& speaksFor) {
  baseline::HeaderRecord record = recordOfResult(result);
  for (const Comparison& comparison : result.comparisons) {
    if (comparison.verdict != Verdict::Skipped || comparison.isWaived) continue;
    const auto old = stored.find(displayName(*comparison.type->type));
    if (old == stored.end() || !old->second.contains(comparison.type->platform)) continue;
    record[old->first].insert(old->second.extract(comparison.type->platform));
  }
  for (auto& [name, comparisons] : stored) {
    for (auto& [platform, comparison] : comparisons) {
      if (!speaksFor(name, platform)) record[name].try_emplace(platform, std::move(comparison));
    }
  }
  return record;
}

}  // namespace clrlayout::native
