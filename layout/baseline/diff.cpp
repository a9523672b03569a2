#include "layout/baseline/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/baseline/field_changes.h"
#include "layout/baseline/type_pairs.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

using View = Change::View;

std::string_view describeState(const Variant& variant) {
  if (!variant.error) return "had a layout";
  return variant.error == LayoutError::Kind::LoadFailure ? "failed to load" : "was unresolved";
}

std::vector<Change> changesOfState(const Variant& old, const Variant& now) {
  if (old.error == now.error) return {};
  std::string_view state = "has a layout";
  if (now.error) state = now.error == LayoutError::Kind::LoadFailure ? "fails to load" : "is unresolved";
  return {{.message = fmt::format("it {}, and now {}", describeState(old), state)}};
}

/// Compares types on one pair of platforms.
class PlatformComparison {
 public:
  PlatformComparison(const Baseline& before, const Baseline& after, Platform oldPlatform, Platform newPlatform)
      : before_(before), after_(after), oldPlatform_(oldPlatform), newPlatform_(newPlatform) {}

  std::vector<Change> compare(const Variant& old, const Variant& now) {
    if (!old.managed || !now.managed) return changesOfState(old, now);
    std::vector<Change> changes = compareLayouts(*old.managed, *now.managed, View::Managed, 0);
    if (old.heapSize != now.heapSize && old.heapSize != 0 && now.heapSize != 0) {
      changes.push_back({.kind = Change::Kind::Size,
                         .message = "its size on the heap " + describeResize(old.heapSize, now.heapSize)});
    }
    std::vector<Change> native;
    if (old.marshaled && now.marshaled) {
      native = compareLayouts(*old.marshaled, *now.marshaled, View::Marshaled, 0);
    } else if (old.marshaled || now.marshaled) {
      changes.push_back({.message = now.marshaled ? "it can now be marshaled" : "it can no longer be marshaled"});
    }
    // Without a marshaled layout there is nothing to tell the managed one from.
    if (!old.marshaled || !now.marshaled) return changes;

    std::map<std::string_view, Change*> managedByMessage;
    for (Change& change : changes) {
      change.view = View::Managed;
      managedByMessage.emplace(change.message, &change);
    }
    std::erase_if(native, [&](Change& change) {
      change.view = View::Marshaled;
      const auto same = managedByMessage.find(change.message);
      if (same != managedByMessage.end()) same->second->view = View::Both;
      return same != managedByMessage.end();
    });
    std::ranges::move(native, std::back_inserter(changes));
    return changes;
  }

 private:
  std::vector<Change> compareLayouts(const RecordedLayout& old, const RecordedLayout& now, View view, int depth) {
    std::vector<Change> changes = compareFields(
        old, now, [&](const RecordedField& a, const RecordedField& b) { return findCause(a, b, view, depth + 1); });
    if (old.size != now.size) {
      changes.push_back({.kind = Change::Kind::Size, .message = "it " + describeResize(old.size, now.size)});
    }
    if (old.alignment != now.alignment) {
      changes.push_back({.kind = Change::Kind::Alignment,
                         .message = fmt::format("its alignment went from {} to {}", old.alignment, now.alignment)});
    }
    return changes;
  }

  struct Part {
    const RecordedType* type = nullptr;
    const RecordedLayout* layout = nullptr;
  };

  /// Nothing where the field holds no such layout, or where two programs declare the name.
  static Part partOf(const Baseline& recorded, const RecordedField& field, Platform platform, View view) {
    const std::span<const RecordedType> types = recorded.typesOf(field);
    const Variant* variant = types.size() == 1 ? types.front().on(platform) : nullptr;
    if (variant == nullptr) return {};
    const RecordedType& type = types.front();
    if (view == View::Managed && (type.shape != Shape::Struct || type.name != field.type)) return {};
    const std::optional<RecordedLayout>& layout = view == View::Managed ? variant->managed : variant->marshaled;
    return layout ? Part{&type, &*layout} : Part{};
  }

  std::string findCause(const RecordedField& oldField, const RecordedField& newField, View view, int depth) {
    const Part old = partOf(before_, oldField, oldPlatform_, view);
    const Part now = partOf(after_, newField, newPlatform_, view);
    if (old.type == nullptr || now.type == nullptr) return {};
    if (depth > limits::kDependencyDepth) {
      throw InputError(fmt::format("the structs in {} nest more than {} deep", now.type->name, depth - 1));
    }
    const auto [known, isNew] = causes_.try_emplace({old.layout, now.layout});
    if (!isNew) return known->second;
    for (const Change& change : compareLayouts(*old.layout, *now.layout, view, depth)) {
      if (change.kind != Change::Kind::FieldRetyped) {
        return known->second = change.cause.empty() ? now.type->name : change.cause;
      }
    }
    return {};
  }

  const Baseline& before_;
  const Baseline& after_;
  Platform oldPlatform_;
  Platform newPlatform_;
  std::map<std::pair<const RecordedLayout*, const RecordedLayout*>, std::string> causes_;
};

/// The old runtime that stands in for all the new ones, if the two have none in common.
std::optional<Runtime> standInRuntime(const RecordedType& old, const RecordedType& now) {
  const std::vector<Runtime> had = runtimesOf(old.platforms());
  if (std::ranges::any_of(now.platforms(), [&](Platform p) { return contains(had, p.runtime); })) return {};
  return std::ranges::max(had, isOlder);
}

TypeDiff::Kind kindOfChanges(const std::vector<VariantDiff>& variants) {
  const auto alters = [](const VariantDiff& each) { return each.before != nullptr && each.changesLayout(); };
  if (std::ranges::any_of(variants, alters)) return TypeDiff::Kind::Changed;
  return std::ranges::any_of(variants, &VariantDiff::changesLayout) ? TypeDiff::Kind::Added : TypeDiff::Kind::Retyped;
}

class BaselineComparison {
 public:
  BaselineComparison(const Baseline& before, const Baseline& after) : before_(before), after_(after) {}

  Diff run() {
    for (const auto [old, now] : pairTypes(before_, after_)) {
      if (old == nullptr) {
        addLone(*now, TypeDiff::Kind::Added);
      } else if (now == nullptr) {
        addLone(*old, TypeDiff::Kind::Removed);
      } else {
        compareType(*old, *now);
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
  void addLone(const RecordedType& type, TypeDiff::Kind kind) {
    if (type.role == RecordedType::Role::Nested) return;
    const bool isAdded = kind == TypeDiff::Kind::Added;
    TypeDiff& lone = diff_.types.emplace_back(TypeDiff{kind, isAdded ? nullptr : &type, isAdded ? &type : nullptr});
    for (const Variant& variant : type.variants) {
      lone.variants.push_back({variant.platforms, isAdded ? nullptr : &variant, isAdded ? &variant : nullptr});
    }
  }

  void compareType(const RecordedType& old, const RecordedType& now) {
    const bool isNested = old.role == RecordedType::Role::Nested || now.role == RecordedType::Role::Nested;
    const std::optional<Runtime> standIn = standInRuntime(old, now);
    const std::vector<Runtime> runtimes = runtimesOf(now.platforms());
    std::vector<VariantDiff> variants;
    for (const Platform platform : after_.platforms) {
      const Platform partner{platform.target, standIn.value_or(platform.runtime)};
      if (!contains(before_.platforms, partner) || (standIn && !contains(runtimes, platform.runtime))) continue;
      addOnce(usedAfter_, platform);
      addOnce(usedBefore_, partner);
      VariantDiff next{{platform}, old.on(partner), now.on(platform)};
      if (next.before != nullptr && next.after != nullptr) {
        next.changes = comparisonOn(partner, platform).compare(*next.before, *next.after);
        if (old.shape != now.shape) {
          next.changes.insert(next.changes.begin(),
                              {.message = fmt::format("it went from {} to {}", nameOf(old.shape), nameOf(now.shape))});
        }
        if (next.changes.empty()) continue;
      } else if (next.before == next.after || isNested) {
        continue;
      }
      const auto same = std::ranges::find_if(variants, [&](const VariantDiff& each) {
        return each.before == next.before && each.after == next.after && each.changes == next.changes;
      });
      same == variants.end() ? variants.push_back(std::move(next)) : same->platforms.push_back(platform);
    }
    if (!variants.empty()) {
      diff_.types.push_back({kindOfChanges(variants), &old, &now, std::move(variants)});
    } else if (now.role != RecordedType::Role::Nested) {
      ++diff_.unchanged;
    }
  }

  PlatformComparison& comparisonOn(Platform old, Platform now) {
    return comparisons_.try_emplace({now.target, old.runtime, now.runtime}, before_, after_, old, now).first->second;
  }

  const Baseline& before_;
  const Baseline& after_;
  Diff diff_;
  std::vector<Platform> usedBefore_;
  std::vector<Platform> usedAfter_;
  std::map<std::tuple<Target, Runtime, Runtime>, PlatformComparison> comparisons_;
};

}  // namespace

std::string_view nameOf(Change::Kind kind) {
  constexpr std::array kNames{"status",        "size",          "alignment",      "field-added",
                              "field-removed", "field-renamed", "fields-swapped", "field-resized",
                              "field-inside",  "field-moved",   "field-retyped"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Change::View view) {
  constexpr std::array kNames{"both", "managed", "marshaled"};
  return kNames.at(static_cast<std::size_t>(view));
}

std::string_view nameOf(TypeDiff::Kind kind) {
  constexpr std::array kNames{"changed", "added", "removed", "retyped"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string describe(const Change& change) {
  return change.view == View::Both ? change.message : fmt::format("{}: {}", nameOf(change.view), change.message);
}

bool VariantDiff::changesLayout() const {
  return changes.empty() ||
         std::ranges::any_of(changes, [](const Change& each) { return each.kind != Change::Kind::FieldRetyped; });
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
