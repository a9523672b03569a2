// The managed and the marshaled layout of a type are compared one after the other, field by field. A field that holds
// a struct is compared inside too, so that the change can name its cause. If Leaf gains a field in
// `struct S { Pair<Leaf> p; }`, then S reports "p grew from 8 to 16 bytes, because Leaf changed".

#include "layout/baseline/compare/platform_comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/baseline/compare/enum_changes.h"
#include "layout/baseline/compare/field_changes.h"
#include "layout/baseline/safe_arrays.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"

namespace clrlayout::baseline {
namespace {

Change changeOfAmount(Change::Kind kind, std::int64_t before, std::int64_t after) {
  return {.kind = kind, .before = {.amount = before}, .after = {.amount = after}};
}

Change withTexts(Change change, std::string before, std::string after) {
  change.before.text = std::move(before);
  change.after.text = std::move(after);
  return change;
}

std::string listOfNames(const std::vector<std::string>& names) {
  return fmt::to_string(fmt::join(names, ", "));
}

/// Gives "(X, Y)", with `_` for an element that has no name.
std::string spellTupleNames(std::vector<std::string> names) {
  std::ranges::replace(names, std::string(), std::string("_"));
  return names.empty() ? "" : fmt::format("({})", listOfNames(names));
}

/// Gives "LPWStr" or "ByValTStr of U2".
std::string spellMarshaling(const FieldFacts& facts) {
  std::string text(facts.marshaledAs ? nameOf(*facts.marshaledAs) : "");
  if (facts.elementMarshaledAs) text.append(text.empty() ? "" : " of ").append(nameOf(*facts.elementMarshaledAs));
  if (!facts.safeArraySubType.empty()) text.append(" of ").append(facts.safeArraySubType);
  return text;
}

/// A subtype that was not known was not pinned, and JSON declarations have none.
bool changesSubType(const FieldFacts& old, const FieldFacts& now) {
  return !old.safeArraySubType.empty() && old.safeArraySubType != kUnknownSubType && !now.safeArraySubType.empty() &&
         old.safeArraySubType != now.safeArraySubType;
}

/// Only the assemblies that both sides know are compared, since a P/Invoke may come or go like any other method.
void compareCalls(const TypeOnPlatform& old, const TypeOnPlatform& now, std::vector<Change>& changes) {
  const auto compareOne = [&](LayoutView was, LayoutView is, const std::string& assembly) {
    if (was == is) return;
    changes.push_back({.kind = Change::Kind::Calls,
                       .before = {.text = std::string(nameOf(was))},
                       .after = {.text = std::string(nameOf(is)), .assembly = assembly}});
  };
  if (old.calls && now.calls) compareOne(*old.calls, *now.calls, "");
  for (const auto& [assembly, view] : now.callsFrom) {
    if (const auto had = old.callsFrom.find(assembly); had != old.callsFrom.end())
      compareOne(had->second, view, assembly);
  }
}

/// Joins the changes of the two views. One that holds for both stands once, without a view.
std::vector<Change> mergeViews(std::vector<Change> managed, std::vector<Change> marshaled) {
  std::map<std::pair<Change::Kind, std::string_view>, Change*> byField;
  for (Change& change : managed) {
    change.view = LayoutView::Managed;
    byField.emplace(std::pair<Change::Kind, std::string_view>(change.kind, change.field), &change);
  }
  std::vector<Change> onlyMarshaled;
  for (Change& change : marshaled) {
    const auto found = byField.find({change.kind, change.field});
    change.view = LayoutView::Managed;
    if (found != byField.end() && *found->second == change) {
      found->second->view.reset();
    } else {
      change.view = LayoutView::Marshaled;
      onlyMarshaled.push_back(std::move(change));
    }
  }
  std::ranges::move(onlyMarshaled, std::back_inserter(managed));
  return managed;
}

/// A type that a field stores inline, on one platform.
struct InlinePart {
  const RecordedType* type = nullptr;
  const Variant* variant = nullptr;
};

/// Finds nothing where two programs declare the name. Each of them is then still compared in its own right.
InlinePart findInlinePart(const Baseline& baseline, const RecordedField& field, Platform platform, LayoutView view) {
  const std::span<const RecordedType> types = baseline.typesOf(field);
  if (types.size() != 1) return {};
  const RecordedType& type = types.front();
  // Only the marshaler stores a class, or the elements of an array, inside the holder.
  const bool isValue = (type.shape == Shape::Struct || type.shape == Shape::Enum) && type.name == field.type;
  if (view == LayoutView::Managed && !isValue) return {};
  return {&type, type.on(platform)};
}

}  // namespace

PlatformComparison::PlatformComparison(const Baseline& before, const Baseline& after, Platform oldPlatform,
                                       Platform newPlatform)
    : before_(before),
      after_(after),
      oldPlatform_(oldPlatform),
      newPlatform_(newPlatform),
      identity_(before, after, [this](const std::string& old, const std::string& now) { return areAlike(old, now); }) {}

std::vector<Change> PlatformComparison::compare(const TypeOnPlatform& old, const TypeOnPlatform& now) {
  if (old.error != now.error) {
    return {{.kind = Change::Kind::Status, .before = {.error = old.error}, .after = {.error = now.error}}};
  }
  std::vector<Change> changes;
  const bool hasLayouts = old.managed && now.managed;
  if (hasLayouts) changes = compareViews(old, now);
  if (old.values && now.values) {
    std::ranges::move(compareMembers(*old.values, *now.values), std::back_inserter(changes));
    // An enum that has a layout shows this as a change to its one field.
    if (!hasLayouts && old.values->underlyingType != now.values->underlyingType) {
      changes.push_back(
          withTexts({.kind = Change::Kind::UnderlyingType}, old.values->underlyingType, now.values->underlyingType));
    }
  }
  if (old.hasFacts && now.hasFacts) compareCalls(old, now, changes);
  const auto isSame = [&](const std::string& a, const std::string& b) { return identity_.isSame(a, b); };
  if (old.hasFacts && now.hasFacts && !std::ranges::equal(old.bases, now.bases, isSame)) {
    changes.push_back(withTexts({.kind = Change::Kind::Bases}, listOfNames(old.bases), listOfNames(now.bases)));
  }
  return changes;
}

std::vector<Change> PlatformComparison::compareViews(const TypeOnPlatform& old, const TypeOnPlatform& now) {
  const bool hasFacts = old.hasFacts && now.hasFacts;
  std::vector<Change> changes = compareLayouts(*old.managed, *now.managed, {LayoutView::Managed, hasFacts});
  if (old.heapSize != now.heapSize && old.heapSize != 0 && now.heapSize != 0) {
    changes.push_back(changeOfAmount(Change::Kind::HeapSize, old.heapSize, now.heapSize));
  }
  if (old.marshaled && now.marshaled) {
    return mergeViews(std::move(changes),
                      compareLayouts(*old.marshaled, *now.marshaled, {LayoutView::Marshaled, hasFacts}));
  }
  if (old.marshaled) changes.push_back({.kind = Change::Kind::BecameUnmarshalable});
  if (now.marshaled) changes.push_back({.kind = Change::Kind::BecameMarshalable});
  return changes;
}

std::vector<Change> PlatformComparison::compareLayouts(const RecordedLayout& old, const RecordedLayout& now,
                                                       Terms terms) {
  std::vector<Change> changes =
      compareFields(old, now, [&](const RecordedField& a, const RecordedField& b, std::vector<Change>& list) {
        compareContents(a, b, terms, list);
      });
  if (terms.hasFacts && old.length != now.length) {
    changes.push_back(changeOfAmount(Change::Kind::Length, old.length, now.length));
  }
  if (old.size != now.size) changes.push_back(changeOfAmount(Change::Kind::Size, old.size, now.size));
  if (old.alignment != now.alignment) {
    changes.push_back(changeOfAmount(Change::Kind::Alignment, old.alignment, now.alignment));
  }
  return changes;
}

/// Reports only the gravest of these, since each implies the later ones: a new size, a change inside, another type.
void PlatformComparison::compareContents(const RecordedField& old, const RecordedField& now, Terms terms,
                                         std::vector<Change>& changes) {
  const ChangedPart part = findChangedPart(old, now, terms.view);
  if (old.size != now.size || !part.name.empty()) {
    Change change = changeTo(now, part.isFieldsOwnEnum ? Change::Kind::FieldValues : Change::Kind::FieldInside);
    change.cause = part.name;
    if (old.size != now.size) {
      change.kind = Change::Kind::FieldResized;
      change.before.amount = old.size;
      change.after.amount = now.size;
    }
    changes.push_back(old.type == now.type ? std::move(change) : withTexts(std::move(change), old.type, now.type));
  } else if (terms.hasFacts ? !identity_.isSame(old.type, now.type) : isRetypedByName(old, now)) {
    changes.push_back(withTexts(changeTo(now, Change::Kind::FieldRetyped), old.type, now.type));
  } else if (terms.hasFacts) {
    compareFacts(old, now, changes);
  }
}

void PlatformComparison::compareFacts(const RecordedField& old, const RecordedField& now,
                                      std::vector<Change>& changes) {
  const FieldFacts& was = old.facts;
  const FieldFacts& is = now.facts;
  if (was == is) return;
  if (was.tupleNames != is.tupleNames && !was.lacksTupleNames && !is.lacksTupleNames) {
    changes.push_back(withTexts(changeTo(now, Change::Kind::TupleRenamed), spellTupleNames(was.tupleNames),
                                spellTupleNames(is.tupleNames)));
  }
  if (was.marshaledAs != is.marshaledAs || was.elementMarshaledAs != is.elementMarshaledAs || changesSubType(was, is)) {
    changes.push_back(
        withTexts(changeTo(now, Change::Kind::FieldMarshaling), spellMarshaling(was), spellMarshaling(is)));
  } else if (!was.callback.empty() && !is.callback.empty() && !identity_.isSame(was.callback, is.callback)) {
    changes.push_back(withTexts(changeTo(now, Change::Kind::CallbackRetyped), was.callback, is.callback));
  }
}

PlatformComparison::ChangedPart PlatformComparison::findChangedPart(const RecordedField& oldField,
                                                                    const RecordedField& newField, LayoutView view) {
  const InlinePart old = findInlinePart(before_, oldField, oldPlatform_, view);
  if (old.variant == nullptr) return {};
  const InlinePart now = findInlinePart(after_, newField, newPlatform_, view);
  if (now.variant == nullptr) return {};

  const auto causeAmong = [&](const std::vector<Change>& changes) -> std::string {
    const auto first = std::ranges::find_if(changes, &Change::changesLayout);
    if (first == changes.end()) return {};
    return first->cause.empty() ? now.type->name : first->cause;
  };
  if (old.variant->values && now.variant->values) {
    // Another enum is another type, whatever its values are.
    if (old.type->name != now.type->name) return {};
    const auto [known, isNew] = causes_.try_emplace({&old.variant->values, &now.variant->values});
    if (isNew) known->second = causeAmong(compareMembers(*old.variant->values, *now.variant->values));
    return {known->second, true};
  }

  const std::optional<RecordedLayout>& oldLayout = old.variant->layoutIn(view);
  const std::optional<RecordedLayout>& newLayout = now.variant->layoutIn(view);
  if (!oldLayout || !newLayout || old.type->shape == Shape::Enum || now.type->shape == Shape::Enum) return {};
  // The entry is made first, so a file in which a struct holds itself does not recurse for ever.
  const auto [known, isNew] = causes_.try_emplace({&oldLayout, &newLayout});
  if (!isNew) return {known->second};
  if (++depth_ > limits::kDependencyDepth) {
    throw InputError(fmt::format("the structs in {} nest more than {} deep", now.type->name, limits::kDependencyDepth));
  }
  known->second =
      causeAmong(compareLayouts(*oldLayout, *newLayout, {view, old.variant->hasFacts && now.variant->hasFacts}));
  --depth_;
  return {known->second};
}

std::optional<bool> PlatformComparison::areAlike(const std::string& old, const std::string& now) {
  std::optional<bool> answer;
  for (const RecordedType& was : before_.named(old)) {
    for (const RecordedType& is : after_.named(now)) {
      const Variant* before = was.on(oldPlatform_);
      const Variant* after = is.on(newPlatform_);
      if (was.program != is.program || before == nullptr || after == nullptr) continue;
      if (!compare(*before, *after).empty()) return false;
      if (!before->error) answer = true;
    }
  }
  return answer;
}

}  // namespace clrlayout::baseline
