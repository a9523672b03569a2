#include "layout/engine/coreclr/shared_native_layouts.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

/// Only a field of a reference type can make two instantiations of one canonical form differ.
bool mayShareNativeLayout(const Subject& subject) {
  return !subject.type->arguments.empty() && subject.hasLayout() && subject.hasReferences;
}

bool agreeNatively(const Subject& a, const Subject& b) {
  const Layout* first = a.nativeLayout();
  const Layout* second = b.nativeLayout();
  if (first == nullptr || second == nullptr) return first == second;
  // Whether the type is marshalable shows in the classes that derive from it.
  return sameLayout(*first, *second) && (a.isValueType() || a.obstacle.has_value() == b.obstacle.has_value());
}

}  // namespace

void SharedNativeLayouts::settleAfter(const TypeRef* requested) {
  if (!typesInUse_ || subjects_.rules.isMono || subjects_.rules.hasEarlyMarshaler) return;
  const std::vector<Subject*>& finished = subjects_.finished;
  const auto mayShare = [](const Subject* subject) { return mayShareNativeLayout(*subject); };
  if (!hasCensus_ && std::ranges::any_of(std::span(finished).subspan(settled_), mayShare)) takeCensus(requested);
  // Each subject comes after those that it nests, so one pass carries a withdrawal outwards.
  for (; settled_ < finished.size(); ++settled_) {
    if (hasCensus_) withdrawIfDisputed(*finished[settled_]);
  }
}

void SharedNativeLayouts::takeCensus(const TypeRef* requested) {
  hasCensus_ = true;
  const std::vector<const TypeRef*> types = typesInUse_();
  if (!contains(types, requested)) {
    censusSubjects_ = std::make_unique<Subjects>(subjects_.platform, subjects_.types);
    censusSubjects_->rules = subjects_.rules;
  }
  Subjects& census = censusSubjects_ ? *censusSubjects_ : subjects_;
  for (const TypeRef* type : types) {
    census.beginRequest();
    layOutFully(type, census);
  }
  for (const Subject* subject : census.finished) {
    if (!mayShareNativeLayout(*subject)) continue;
    const TypeRef* form = canonicalFormOf(subject->type);
    if (!agreeNatively(*firstOfForm_.try_emplace(form, subject).first->second, *subject)) disputedForms_.insert(form);
  }
}

bool SharedNativeLayouts::isDisputed(const Subject& subject) {
  if (!mayShareNativeLayout(subject)) return false;
  const TypeRef* form = canonicalFormOf(subject.type);
  const auto first = firstOfForm_.find(form);
  return disputedForms_.contains(form) || (first != firstOfForm_.end() && !agreeNatively(*first->second, subject));
}

void SharedNativeLayouts::withdrawIfDisputed(Subject& subject) {
  const Layout* layout = subject.nativeLayout();
  if (layout == nullptr || (withdrawn_.empty() && !isDisputed(subject))) return;
  const auto inlined =
      std::ranges::find_if(layout->fields, [&](const FieldLayout& field) { return withdrawn_.contains(field.nested); });
  Cause cause{Cause::Reason::SharedNativeLayout, {}};
  if (inlined != layout->fields.end()) {
    cause = through(*inlined->decl, withdrawn_.at(inlined->nested));
  } else if (!withdrawn_.contains(subject.base) && !isDisputed(subject)) {
    return;
  }
  // A class that cannot be marshaled because of its base can be, if the base gets the other layout.
  if (subject.marshaled || (withdrawn_.contains(subject.base) && subject.type->arguments.empty())) {
    subject.marshaledUnknown = cause;
    subject.notMarshalable.reset();
  }
  subject.marshaled.reset();
  subject.marshaledAsField.reset();
  subject.obstacle = NativeObstacle{NativeObstacle::Kind::Unknown, cause};
  withdrawn_.emplace(&subject, std::move(cause));
}

/// Puts `object` in place of each reference-type argument, to any depth, as the runtime puts `__Canon`.
const TypeRef* SharedNativeLayouts::canonicalFormOf(const TypeRef* type) {
  if (type->kind != TypeRef::Kind::Named || type->arguments.empty()) return type;
  if (const auto known = canonicalForms_.find(type); known != canonicalForms_.end()) return known->second;
  std::vector<const TypeRef*> arguments = type->arguments;
  for (const TypeRef*& argument : arguments) {
    const bool isReference = categoryOf(*argument) == FieldCategory::Reference;
    argument = isReference ? subjects_.types.primitive(Primitive::Object) : canonicalFormOf(argument);
  }
  return canonicalForms_[type] = subjects_.types.named(*type->decl, std::move(arguments));
}

}  // namespace clrlayout::engine
