#include "layout/baseline/narrowing.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/platform/platform_names.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

void dropPlatforms(Baseline& baseline, const std::function<bool(Platform)>& isUnwanted) {
  std::erase_if(baseline.platforms, isUnwanted);
  for (RecordedType& type : baseline.types) {
    for (Variant& variant : type.variants) std::erase_if(variant.platforms, isUnwanted);
    std::erase_if(type.variants, [](const Variant& variant) { return variant.platforms.empty(); });
  }
  std::erase_if(baseline.types, [](const RecordedType& type) { return type.variants.empty(); });
}

}  // namespace

TypeFilter::TypeFilter(std::span<const std::string> queries, const Baseline& found)
    : found_(&found), meansAll_(queries.empty()) {
  for (const std::string& query : queries) {
    TypePattern pattern(query);
    // A name means one type. Once `Point` has led to `Point`, it does not also mean the baseline's `Geometry.Point`.
    const auto isMeant = [&](const RecordedType& type) { return type.isPinned() && pattern.matches(type.name); };
    if (pattern.isGlob() || std::ranges::none_of(found.types, isMeant)) patterns_.push_back(std::move(pattern));
  }
}

bool TypeFilter::operator()(const RecordedType& stored) const {
  return meansAll_ || std::ranges::any_of(found_->named(stored.name), &RecordedType::isPinned) ||
         std::ranges::any_of(patterns_, [&](const TypePattern& pattern) { return pattern.matches(stored.name); });
}

void keepTypes(Baseline& baseline, const std::function<bool(const RecordedType&)>& isWanted) {
  std::vector<const RecordedType*> pending;
  for (RecordedType& type : baseline.types) {
    if (isWanted(type)) {
      pending.push_back(&type);
    } else {
      type.role = RecordedType::Role::Nested;
    }
  }
  std::set<std::size_t> kept;
  while (!pending.empty()) {
    const RecordedType& next = *pending.back();
    pending.pop_back();
    if (!kept.insert(baseline.indexOf(next)).second) continue;
    for (const Variant& variant : next.variants) std::ranges::copy(baseline.partsOf(variant), back_inserter(pending));
  }
  std::vector<RecordedType> types;
  types.reserve(kept.size());
  for (const std::size_t index : kept) types.push_back(std::move(baseline.types[index]));
  baseline.types = std::move(types);
}

void keepPlatforms(Baseline& baseline, const Request& request, const std::string& path) {
  const std::string held = describePlatforms(baseline.platforms);
  if (const std::vector<Target> targets = parseTargetFilter(request.targets); !targets.empty()) {
    dropPlatforms(baseline, [&](Platform platform) { return !contains(targets, platform.target); });
  }
  if (baseline.platforms.empty()) {
    throw InputError(fmt::format("{} holds none of the chosen targets, only {}", path, held));
  }
  const std::vector<Runtime> runtimes = parseRuntimeFilter(request.runtimes);
  const auto isOther = [&](Platform platform) { return !contains(runtimes, platform.runtime); };
  if (!std::ranges::all_of(baseline.platforms, isOther)) dropPlatforms(baseline, isOther);
}

std::vector<TypeEntry> findAll(const Snapshot& snapshot, std::span<const std::string> queries) {
  std::vector<TypeEntry> found;
  std::set<const TypeLayout*> seen;
  for (const std::string& query : queries) {
    for (TypeEntry& entry : snapshot.find(query)) {
      if (seen.insert(entry.layouts.front()).second) found.push_back(std::move(entry));
    }
  }
  return found;
}

void addNamedTypes(std::vector<TypeEntry>& types, const Snapshot& snapshot, const Baseline& stored,
                   std::span<const std::string> queries) {
  std::set<std::string> titles;
  for (const TypeEntry& entry : types) titles.insert(entry.title);
  for (const RecordedType& type : stored.types) {
    if (type.role != RecordedType::Role::Named) continue;
    const auto isMatchingGlob = [&](const std::string& query) {
      const TypePattern pattern(query);
      return pattern.isGlob() && pattern.matches(type.name);
    };
    if (!queries.empty() && std::ranges::none_of(queries, isMatchingGlob)) continue;
    if (!titles.insert(type.name).second) continue;
    for (TypeEntry& entry : snapshot.find(type.name)) {
      if (entry.title == type.name) types.push_back(std::move(entry));
    }
  }
}

}  // namespace clrlayout::baseline
