#include "layout/native/pairing/pairs.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/layouts/nested_walk.h"
#include "layout/native/pairing/type_kinds.h"
#include "layout/support/limits.h"

namespace clrlayout::native {
namespace {

/// Says why the fields of a record cannot be compared, or gives nothing if they can.
std::string whyNotComparable(const Record& record) {
  if (!record.isComplete) return "the headers declare the C type without its fields";
  if (!record.whyUncertain.empty()) return record.whyUncertain;
  return record.depth > limits::kDependencyDepth ? "the C type nests too deeply" : "";
}

}  // namespace

void Pairs::add(const TypeLayout& type, LayoutView view, const Record& record, PairedBy evidence) {
  view = options_.view.value_or(view);
  if (!tried_.emplace(&type, view, &record).second) return;
  std::string whyNot = whyNoLayout(type, view);
  if (whyNot.empty()) {
    const bool isOpaque = isDeclaredEmpty(type) && (!record.isComplete || isOnlyPointedTo(type));
    if (isOpaque || (!record.isComplete && isHandle(type))) {
      return keep(matchWithoutFields(type, view, record, isOpaque ? Leniency::Opaque : Leniency::Handle), evidence);
    }
    whyNot = whyNotComparable(record);
  }
  if (!whyNot.empty()) return keep({&type, view, &record, Verdict::Skipped, std::move(whyNot)}, evidence);
  // The last field of a generic address only holds the place of what each kind of address has there.
  const Outcome& outcome = addresses_.contains({&type, &record})
                               ? comparer_.compareHead(type, view, record, record.fields.back().offset)
                               : comparer_.compare(type, view, record);
  keep(outcome.comparison, evidence);
  follow(outcome);
}

void Pairs::add(const TypeLayout& type, const CName& name, PairedBy evidence) {
  const auto converted = convertedViews_.find(&type);
  const bool isOnlyConverted = converted != convertedViews_.end() && !program_.uses.has(type);
  for (const LayoutView view : isOnlyConverted ? converted->second : viewsOf(type, program_.uses)) {
    add(type, view, recordOf(name, type), evidence);
  }
}

void Pairs::add(const TypeLayout& type, LayoutView view, const CType& element, std::int64_t count, PairedBy evidence) {
  add(type, view, made_->around(element, count), evidence);
}

void Pairs::skip(const TypeLayout& type, std::string reason) {
  keep({&type, defaultViewOf(type), nullptr, Verdict::Skipped, std::move(reason)}, std::nullopt);
}

bool Pairs::crosses(const TypeLayout& type) const {
  return program_.uses.has(type) || convertedViews_.contains(&type);
}

const Record& Pairs::recordOf(const CName& name, const TypeLayout& type) {
  // With `typedef RECT *PRECT`, a C# class called PRECT means the RECT.
  const bool meansPointee = name.type->pointee != nullptr && name.type->pointee->record != nullptr &&
                            (type.shape == Shape::Class || !isHandle(type));
  const CType& meant = meansPointee ? *name.type->pointee : *name.type;
  return meant.record != nullptr && !meant.isArray ? *meant.record : made_->around(meant, 1, name.place);
}

const Record& MadeRecords::around(const CType& type, std::int64_t count, const Place& place) {
  const Record*& record = known_[{&type, count}];
  if (record != nullptr) return *record;
  CType& field = types_.emplace_back(type);
  field.count *= count;
  field.isArray |= count > 1;
  record = &records_.emplace_back(
      Record{.name = count > 1 ? fmt::format("{}[{}]", type.spelling, count) : type.spelling,
             .isComplete = type.elementSize > 0,
             .size = field.size(),
             .alignment = type.alignment,
             .fields = {{"", &field, 0, field.size(), 0, place}},
             .depth = type.record != nullptr ? type.record->depth + 1 : 0,
             .whyUncertain = type.record != nullptr ? type.record->whyUncertain : type.whyUncertain,
             .place = place});
  return *record;
}

/// Tells whether the type crosses only behind pointers, so that native code may be the one to allocate it.
bool Pairs::isOnlyPointedTo(const TypeLayout& type) const {
  return std::ranges::all_of(program_.uses.of(type),
                             [](const NativeUse* use) { return use->passing == NativeUse::Passing::ByPointer; });
}

/// Takes note of the nested structs, the pointers and the callbacks that a comparison met.
void Pairs::follow(const Outcome& outcome) {
  if (!followed_.insert(&outcome).second) return;
  for (const TypeLayout* type : outcome.flattened) {
    NestedWalk(LayoutView::Managed).visit(*type, [&](const TypeLayout& each, FieldPath) {
      return paired.insert(&each).second ? NestedWalk::Next::Descend : NestedWalk::Next::SkipInside;
    });
  }
  pointers.insert(pointers.end(), outcome.pointers.begin(), outcome.pointers.end());
  for (const CallbackField& each : outcome.callbacks) {
    callbacks.emplace_back(each.type, each.nativeField->type);
    callbackFields.push_back(each);
  }
  for (const Outcome* inner : outcome.nested) {
    const Comparison& comparison = inner->comparison;
    paired.insert(comparison.type);
    if (!comparison.record->name.empty() && !comparison.type->type->decl->assembly->isFramework) {
      keep(comparison, PairedBy::Field);
    }
    follow(*inner);
  }
}

/// A pair that crosses in both views is kept once, with the worse verdict and the first evidence.
void Pairs::keep(Comparison comparison, std::optional<PairedBy> evidence) {
  paired.insert(comparison.type);
  compared_.insert(comparison.type);
  if (comparison.record != nullptr) taken.insert(comparison.record);
  const std::string name = comparison.record != nullptr ? comparison.record->name : "";
  const auto [place, isNew] = kept_.try_emplace({comparison.type, name}, comparisons.size());
  comparison.pairedBy = isNew ? evidence : comparisons[place->second].pairedBy;
  if (isNew) return comparisons.push_back(std::move(comparison));
  Comparison& first = comparisons[place->second];
  if (first.verdict != Verdict::Mismatch && comparison.verdict != Verdict::Match) first = std::move(comparison);
}

}  // namespace clrlayout::native
