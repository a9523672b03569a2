// Fields are paired first, by name and then by ever weaker clues, and the pairs are then compared. From
// `int a, b, c; byte d;` to `int b, a, x;`:
//
//     a, b   pair by name, and each has taken the other's position    a and b were swapped
//     c, x   pair by offset, size and type                            c was renamed to x
//     d      has no partner                                           d was removed

#include "layout/baseline/compare/field_changes.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace clrlayout::baseline {
namespace {

Change::Side placeOf(const RecordedField& field) {
  return {.offset = field.offset, .amount = field.size, .text = field.type};
}

class FieldComparison {
 public:
  FieldComparison(const RecordedLayout& before, const RecordedLayout& after)
      : before_(before.fields), after_(after.fields), partners_(after_.size()), isTaken_(before_.size()) {}

  std::vector<Change> run(const CompareContents& compareContents) {
    pairFields();
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (isTaken_[i]) continue;
      changes_.push_back({.kind = Change::Kind::FieldRemoved, .field = before_[i].name, .before = placeOf(before_[i])});
    }
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < after_.size(); ++i) {
      const RecordedField* old = partners_[i];
      const RecordedField& now = after_[i];
      if (old == nullptr) {
        add(now, Change::Kind::FieldAdded).after = placeOf(now);
        continue;
      }
      if (old->name != now.name) add(now, Change::Kind::FieldRenamed).otherField = old->name;
      compareContents(*old, now, changes_);
      pairs.emplace_back(old, &now);
    }
    comparePlaces(pairs);
    std::ranges::stable_sort(changes_, {}, &Change::kind);
    return std::move(changes_);
  }

 private:
  /// An old field and its new partner.
  using Pair = std::pair<const RecordedField*, const RecordedField*>;

  void pairFields() {
    pairBy([](const RecordedField& field, std::size_t) { return std::string_view(field.name); });
    // A field that has lost its name was renamed if a new one lies just there, or has its type and its position.
    pairBy([](const RecordedField& field, std::size_t) { return std::tie(field.offset, field.size, field.type); });
    pairBy([](const RecordedField& field, std::size_t) { return std::tie(field.offset, field.size); });
    pairBy(
        [](const RecordedField& field, std::size_t index) { return std::pair(index, std::string_view(field.type)); });
  }

  /// Gives each new field that has no partner yet the first free old field with the same key.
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

  Change& add(const RecordedField& field, Change::Kind kind) { return changes_.emplace_back(changeTo(field, kind)); }

  /// `pairs` are in the new order. Two fields are swapped when each has taken the other's position in it.
  void comparePlaces(const std::vector<Pair>& pairs) {
    // The old fields lie in one vector, so their addresses give the old order.
    std::vector<Pair> oldOrder = pairs;
    std::ranges::sort(oldOrder, {}, &Pair::first);
    for (std::size_t position = 0; position < pairs.size(); ++position) {
      const auto [old, now] = pairs[position];
      if (old->offset == now->offset) continue;
      const auto oldPosition =
          static_cast<std::size_t>(std::ranges::lower_bound(oldOrder, old, {}, &Pair::first) - oldOrder.begin());
      const auto [otherOld, otherNow] = pairs[oldPosition];
      const bool isSwap =
          oldPosition != position && oldOrder[position] == pairs[oldPosition] && otherOld->offset != otherNow->offset;
      // A swap is reported once, at the first of its two fields.
      if (isSwap && position > oldPosition) continue;
      Change& change = add(*now, isSwap ? Change::Kind::FieldsSwapped : Change::Kind::FieldMoved);
      change.before.offset = old->offset;
      change.after.offset = now->offset;
      if (!isSwap) continue;
      change.otherField = otherNow->name;
      change.before.otherOffset = otherOld->offset;
      change.after.otherOffset = otherNow->offset;
    }
  }

  const std::vector<RecordedField>& before_;
  const std::vector<RecordedField>& after_;
  /// For each new field, the old one or null.
  std::vector<const RecordedField*> partners_;
  /// For each old field, whether it has a partner.
  std::vector<bool> isTaken_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> compareFields(const RecordedLayout& before, const RecordedLayout& after,
                                  const CompareContents& compareContents) {
  const auto nameAndOffset = [](const RecordedField& field) { return std::tie(field.offset, field.name); };
  if (!std::ranges::equal(before.fields, after.fields, {}, nameAndOffset, nameAndOffset)) {
    return FieldComparison(before, after).run(compareContents);
  }
  // Nearly every type keeps its fields where they were, and they then need no pairing.
  std::vector<Change> changes;
  for (std::size_t i = 0; i < after.fields.size(); ++i) compareContents(before.fields[i], after.fields[i], changes);
  std::ranges::stable_sort(changes, {}, &Change::kind);
  return changes;
}

Change changeTo(const RecordedField& field, Change::Kind kind) {
  return {.kind = kind, .field = field.name, .location = field.location};
}

}  // namespace clrlayout::baseline
