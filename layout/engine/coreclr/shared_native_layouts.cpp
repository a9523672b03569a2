#include "layout/engine/coreclr/shared_native_layouts.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

/// Only a field of a reference type can make two instantiations of one canonical form differ.
bool mayShareNativeLayout(const MethodTable& table) {
  return !table.type->arguments.empty() && table.hasLayout() && table.hasReferences;
}

bool agreeNatively(const MethodTable& a, const MethodTable& b) {
  const Layout* first = a.nativeLayout();
  const Layout* second = b.nativeLayout();
  if (first == nullptr || second == nullptr) return first == second;
  // Whether the type is marshalable shows in the classes that derive from it.
  return sameLayout(*first, *second) && (a.isValueType() || a.obstacle.has_value() == b.obstacle.has_value());
}

}  // namespace

void SharedNativeLayouts::reviewAfter(const TypeRef* requested) {
  if (!typesInUse_ || !loader_.traits.sharesNativeLayouts) return;
  const std::vector<MethodTable*>& finished = loader_.finished;
  const auto mayShare = [](const MethodTable* table) { return mayShareNativeLayout(*table); };
  if (!hasCollected_ && std::ranges::any_of(std::span(finished).subspan(reviewed_), mayShare))
    collectInstantiations(requested);
  // Each type comes after those that it nests, so one pass carries a withdrawal outwards.
  for (; reviewed_ < finished.size(); ++reviewed_) {
    if (hasCollected_) withdrawIfConflicting(*finished[reviewed_]);
  }
}

/// Lays out all the program's types, to find the canonical forms on which they disagree.
void SharedNativeLayouts::collectInstantiations(const TypeRef* requested) {
  hasCollected_ = true;
  const std::vector<const TypeRef*> types = typesInUse_();
  // The main loader already holds `requested`. If that is not one of the program's types, it must not be counted.
  if (!contains(types, requested)) collectingLoader_ = loader_.makeEmptyCopy();
  ClassLoader& collector = collectingLoader_ ? *collectingLoader_ : loader_;
  for (const TypeRef* type : types) {
    collector.beginRequest();
    layOutFully(type, collector);
  }
  for (const MethodTable* table : collector.finished) {
    if (!mayShareNativeLayout(*table)) continue;
    const TypeRef* form = canonicalFormOf(table->type);
    if (!agreeNatively(*firstOfForm_.try_emplace(form, table).first->second, *table)) conflictingForms_.insert(form);
  }
}

bool SharedNativeLayouts::hasConflictingLayouts(const MethodTable& table) {
  if (!mayShareNativeLayout(table)) return false;
  const TypeRef* form = canonicalFormOf(table.type);
  const auto first = firstOfForm_.find(form);
  return conflictingForms_.contains(form) || (first != firstOfForm_.end() && !agreeNatively(*first->second, table));
}

void SharedNativeLayouts::withdrawIfConflicting(MethodTable& table) {
  const Layout* layout = table.nativeLayout();
  if (layout == nullptr || (withdrawn_.empty() && !hasConflictingLayouts(table))) return;
  const auto inlined =
      std::ranges::find_if(layout->fields, [&](const FieldLayout& field) { return withdrawn_.contains(field.nested); });
  Cause cause{Cause::Reason::SharedNativeLayout, {}};
  if (inlined != layout->fields.end()) {
    cause = through(*inlined->decl, withdrawn_.at(inlined->nested));
  } else if (!withdrawn_.contains(table.base) && !hasConflictingLayouts(table)) {
    return;
  }
  // A class that cannot be marshaled because of its base can be, if the base gets the other layout.
  if (table.marshaled || (withdrawn_.contains(table.base) && table.type->arguments.empty())) {
    table.marshaledUnknown = cause;
    table.notMarshalable.reset();
  }
  table.marshaled.reset();
  table.marshaledAsField.reset();
  table.obstacle = NativeObstacle{NativeObstacle::Kind::Unknown, cause};
  withdrawn_.emplace(&table, std::move(cause));
}

/// Puts `object` in place of each reference-type argument, to any depth, as the runtime puts `__Canon`.
const TypeRef* SharedNativeLayouts::canonicalFormOf(const TypeRef* type) {
  if (type->kind != TypeRef::Kind::Named || type->arguments.empty()) return type;
  if (const auto known = canonicalForms_.find(type); known != canonicalForms_.end()) return known->second;
  std::vector<const TypeRef*> arguments = type->arguments;
  for (const TypeRef*& argument : arguments) {
    const bool isReference = categoryOf(*argument) == FieldCategory::Reference;
    argument = isReference ? loader_.types.primitive(Primitive::Object) : canonicalFormOf(argument);
  }
  return canonicalForms_[type] = loader_.types.named(*type->decl, std::move(arguments));
}

}  // namespace clrlayout::engine
