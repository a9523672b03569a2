#include "layout/baseline/field_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::baseline {
namespace {

bool isPlainNumber(std::string_view type) {
  const std::optional<Primitive> primitive = findPrimitiveByKeyword(type);
  return primitive && *primitive < Primitive::Object;
}

/// Whether the same bytes mean something else. The user's own types may only have been renamed, and one kind of
/// reference is like another.
bool isRetyped(const RecordedField& old, const RecordedField& now) {
  const auto isBuiltIn = [](std::string_view type) {
    if (type.ends_with('?')) type.remove_suffix(1);
    return findPrimitiveByKeyword(type) || type == "decimal" || type.starts_with("System.") ||
           type.starts_with("fixed ");
  };
  const auto isValue = [](const RecordedField& field) {
    constexpr Bytes kLargestReference = 8;
    return isPlainNumber(field.type) || field.type.starts_with("fixed ") || field.size > kLargestReference;
  };
  return old.type != now.type && isBuiltIn(old.type) && isBuiltIn(now.type) && (isValue(old) || isValue(now));
}

class FieldComparison {
 public:
  FieldComparison(const RecordedLayout& before, const RecordedLayout& after, const FindCause& findCause)
      : before_(before.fields),
        after_(after.fields),
        findCause_(findCause),
        partners_(after_.size()),
        isTaken_(before_.size()) {}

  std::vector<Change> run() {
    pairBy([](const RecordedField& field, std::size_t) { return std::string_view(field.name); });
    // A field that has lost its name is renamed if a new one lies just there, or has its type and its turn.
    pairBy([](const RecordedField& field, std::size_t) { return std::tie(field.offset, field.size, field.type); });
    pairBy([](const RecordedField& field, std::size_t) { return std::tie(field.offset, field.size); });
    pairBy([](const RecordedField& field, std::size_t turn) { return std::pair(turn, std::string_view(field.type)); });

    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (!isTaken_[i]) add(Change::Kind::FieldRemoved, before_[i], "was removed from " + placeOf(before_[i]));
    }
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < after_.size(); ++i) {
      if (partners_[i] == nullptr) {
        add(Change::Kind::FieldAdded, after_[i], "was added at " + placeOf(after_[i]));
      } else {
        compareContents(*partners_[i], after_[i]);
        pairs.emplace_back(partners_[i], &after_[i]);
      }
    }
    comparePlaces(pairs);
    std::ranges::stable_sort(changes_, {}, &Change::kind);
    return std::move(changes_);
  }

 private:
  using Pair = std::pair<const RecordedField*, const RecordedField*>;

  template <typename KeyOf>
  void pairBy(KeyOf keyOf) {
    std::multimap<std::invoke_result_t<KeyOf, const RecordedField&, std::size_t>, std::size_t> free;
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (!isTaken_[i]) free.emplace(keyOf(before_[i], i), i);
    }
    for (std::size_t i = 0; i < after_.size(); ++i) {
      if (partners_[i] != nullptr) continue;
      const auto key = keyOf(after_[i], i);
      const auto found = free.lower_bound(key);
      if (found == free.end() || found->first != key) continue;
      partners_[i] = &before_[found->second];
      isTaken_[found->second] = true;
      free.erase(found);
    }
  }

  static std::string placeOf(const RecordedField& field) {
    return fmt::format("offset {} ({}, {})", field.offset, field.type, counted(field.size, "byte"));
  }

  Change& add(Change::Kind kind, const RecordedField& field, std::string_view what) {
    return changes_.emplace_back(
        Change{.kind = kind,
               .field = field.name,
               .message = fmt::format("{} {}", sourceNameOfField(field.name), what),
               .location = kind == Change::Kind::FieldRemoved ? SourceLocation{} : field.location});
  }

  void compareContents(const RecordedField& old, const RecordedField& now) {
    if (old.name != now.name) {
      const bool looksSame = sourceNameOfField(old.name) == sourceNameOfField(now.name);
      Change& change = add(Change::Kind::FieldRenamed, now, "");
      change.otherField = old.name;
      change.message = fmt::format("{} was renamed to {}", looksSame ? old.name : sourceNameOfField(old.name),
                                   looksSame ? now.name : sourceNameOfField(now.name));
    }
    const std::string cause = findCause_(old, now);
    std::string why = old.type == now.type ? "" : fmt::format(" ({} to {})", old.type, now.type);
    if (why.empty() && !cause.empty()) why = fmt::format(", because {} changed", cause);
    if (old.size != now.size) {
      add(Change::Kind::FieldResized, now, describeResize(old.size, now.size) + why).cause = cause;
    } else if (!cause.empty()) {
      add(Change::Kind::FieldInside, now, "is laid out differently inside" + why).cause = cause;
    } else if (isRetyped(old, now)) {
      add(Change::Kind::FieldRetyped, now, fmt::format("went from {} to {}, of the same size", old.type, now.type));
    }
  }

  /// `pairs` are in the new order. Two fields are swapped when each has taken the other's turn.
  void comparePlaces(const std::vector<Pair>& pairs) {
    std::vector<Pair> oldOrder = pairs;
    std::ranges::sort(oldOrder, {}, &Pair::first);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [old, now] = pairs[i];
      if (old->offset == now->offset) continue;
      const auto j =
          static_cast<std::size_t>(std::ranges::lower_bound(oldOrder, old, {}, &Pair::first) - oldOrder.begin());
      const auto [otherOld, otherNow] = pairs[j];
      if (j == i || oldOrder[i] != pairs[j] || otherOld->offset == otherNow->offset) {
        add(Change::Kind::FieldMoved, *now, fmt::format("moved from offset {} to {}", old->offset, now->offset));
      } else if (i < j) {
        add(Change::Kind::FieldsSwapped, *now,
            fmt::format("and {} were swapped (offsets {} and {}, formerly {} and {})",
                        sourceNameOfField(otherNow->name), now->offset, otherNow->offset, old->offset,
                        otherOld->offset))
            .otherField = otherNow->name;
      }
    }
  }

  const std::vector<RecordedField>& before_;
  const std::vector<RecordedField>& after_;
  const FindCause& findCause_;
  /// For each new field, the old one.
  std::vector<const RecordedField*> partners_;
  std::vector<bool> isTaken_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> compareFields(const RecordedLayout& before, const RecordedLayout& after,
                                  const FindCause& findCause) {
  return FieldComparison(before, after, findCause).run();
}

std::string describeResize(Bytes before, Bytes after) {
  return fmt::format("{} from {} to {}", after > before ? "grew" : "shrank", withThousands(before),
                     counted(after, "byte"));
}

}  // namespace clrlayout::baseline
