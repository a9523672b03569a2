// Two baselines are compared type by type, and each type platform by platform. Platforms on which a type changed in the
// same way are then reported together. If `struct S { nint a; }` becomes `struct S { long a; }`, there are two groups:
// "a grew from 4 to 8 bytes" on the 32-bit targets, and "a went from nint to long" on the others.

#include "layout/baseline/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "layout/baseline/compare/platform_comparison.h"
#include "layout/baseline/compare/type_pairs.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

/// Gives the old runtime that stands in for all the new ones, if the two have none in common.
std::optional<Runtime> standInRuntime(const RecordedType& old, std::span<const Runtime> newRuntimes) {
  const std::vector<Runtime> had = runtimesOf(old.platforms());
  if (std::ranges::any_of(newRuntimes, [&](Runtime runtime) { return contains(had, runtime); })) return {};
  return std::ranges::max(had, isOlder);
}

/// A type that only appears on further platforms counts as added.
TypeDiff::Kind kindOfChanges(const std::vector<VariantDiff>& variants) {
  const auto alters = [](const VariantDiff& each) { return each.before != nullptr && each.changesLayout(); };
  if (std::ranges::any_of(variants, alters)) return TypeDiff::Kind::Changed;
  return std::ranges::any_of(variants, &VariantDiff::changesLayout) ? TypeDiff::Kind::Added : TypeDiff::Kind::Retyped;
}

/// Adds the difference on one platform to the group that has the same, or as a new group.
void addToGroups(std::vector<VariantDiff>& groups, VariantDiff next) {
  const auto same = std::ranges::find_if(groups, [&](const VariantDiff& each) {
    return each.before == next.before && each.after == next.after && each.changes == next.changes;
  });
  if (same == groups.end()) {
    groups.push_back(std::move(next));
  } else {
    same->platforms.push_back(next.platforms.front());
  }
}

class BaselineComparison {
 public:
  BaselineComparison(const Baseline& before, const Baseline& after) : before_(before), after_(after) {}

  Diff run() {
    for (const auto [old, now] : pairTypes(before_, after_)) {
      if (old != nullptr && now != nullptr) {
        compareType(*old, *now);
      } else {
        addUnpaired(old, now);
      }
    }
    std::ranges::stable_sort(diff_.types, {}, [](const TypeDiff& each) { return std::string_view(each.type().name); });
    for (const Platform platform : after_.platforms) {
      const bool isCompared = contains(before_.platforms, platform) || contains(usedAfter_, platform);
      (isCompared ? diff_.compared : diff_.onlyAfter).push_back(platform);
    }
    std::ranges::copy_if(before_.platforms, std::back_inserter(diff_.onlyBefore),
                         [&](Platform p) { return !contains(after_.platforms, p) && !contains(usedBefore_, p); });
    return std::move(diff_);
  }

 private:
  /// A nested type that comes or goes is not reported, since the fields that held it tell what that means.
  void addUnpaired(const RecordedType* old, const RecordedType* now) {
    TypeDiff type{now != nullptr ? TypeDiff::Kind::Added : TypeDiff::Kind::Removed, old, now};
    if (!type.type().isPinned()) return;
    for (const Variant& variant : type.type().variants) {
      type.variants.push_back(
          {variant.platforms, old != nullptr ? &variant : nullptr, now != nullptr ? &variant : nullptr});
    }
    diff_.types.push_back(std::move(type));
  }

  void compareType(const RecordedType& old, const RecordedType& now) {
    const std::vector<Runtime> runtimes = runtimesOf(now.platforms());
    const std::optional<Runtime> standIn = standInRuntime(old, runtimes);
    std::vector<VariantDiff> groups;
    for (const Platform platform : after_.platforms) {
      const Platform partner{platform.target, standIn.value_or(platform.runtime)};
      if (!contains(before_.platforms, partner) || (standIn && !contains(runtimes, platform.runtime))) continue;
      addOnce(usedAfter_, platform);
      addOnce(usedBefore_, partner);
      if (std::optional<VariantDiff> next = compareOn(old, now, partner, platform))
        addToGroups(groups, std::move(*next));
    }
    if (!groups.empty()) {
      diff_.types.push_back({kindOfChanges(groups), &old, &now, std::move(groups)});
    } else if (now.isPinned()) {
      ++diff_.unchanged;
    }
  }

  /// Gives nothing where there is no difference to report.
  std::optional<VariantDiff> compareOn(const RecordedType& old, const RecordedType& now, Platform oldPlatform,
                                       Platform newPlatform) {
    VariantDiff result{{newPlatform}, old.on(oldPlatform), now.on(newPlatform)};
    if (result.before == nullptr || result.after == nullptr) {
      const bool comesOrGoes = result.before != result.after && old.isPinned() && now.isPinned();
      return comesOrGoes ? std::optional(std::move(result)) : std::nullopt;
    }
    result.changes = comparisonOn(oldPlatform, newPlatform).compare(*result.before, *result.after);
    if (old.shape != now.shape) {
      result.changes.insert(result.changes.begin(), {.kind = Change::Kind::Shape,
                                                     .before = {.text = std::string(nameOf(old.shape))},
                                                     .after = {.text = std::string(nameOf(now.shape))}});
    }
    return result.changes.empty() ? std::nullopt : std::optional(std::move(result));
  }

  PlatformComparison& comparisonOn(Platform old, Platform now) {
    return comparisons_.try_emplace({now.target, old.runtime, now.runtime}, before_, after_, old, now).first->second;
  }

  const Baseline& before_;
  const Baseline& after_;
  Diff diff_;
  /// The platforms that have been compared, with themselves or across runtimes.
  std::vector<Platform> usedBefore_;
  std::vector<Platform> usedAfter_;
  std::map<std::tuple<Target, Runtime, Runtime>, PlatformComparison> comparisons_;
};

}  // namespace

std::string_view nameOf(TypeDiff::Kind kind) {
  switch (kind) {
    case TypeDiff::Kind::Changed: return "changed";
    case TypeDiff::Kind::Added: return "added";
    case TypeDiff::Kind::Removed: return "removed";
    case TypeDiff::Kind::Retyped: break;
  }
  return "retyped";
}

bool VariantDiff::changesLayout() const {
  return changes.empty() || std::ranges::any_of(changes, &Change::changesLayout);
}

std::int64_t Diff::count(TypeDiff::Kind kind) const {
  return std::ranges::count(types, kind, &TypeDiff::kind);
}

Diff compare(const Baseline& before, const Baseline& after) {
  const auto isInBoth = [&](Platform platform) {
    return std::ranges::count(before.platforms, platform.target, &Platform::target) > 0;
  };
  if (std::ranges::none_of(after.platforms, isInBoth)) {
    throw InputError(fmt::format("nothing can be compared: the old layouts are for {}, and the new ones for {}",
                                 describePlatforms(before.platforms), describePlatforms(after.platforms)));
  }
  return BaselineComparison(before, after).run();
}

}  // namespace clrlayout::baseline
