// Mono's checks of the references in an Explicit type. They must be at whole words. Classic Mono asks no more. The Mono
// of .NET also refuses overlaps, but unlike CoreCLR it looks only at the bytes that a declared field covers:
//
//     struct Gap { byte a; long b; }          [FieldOffset(0)] Gap g; [FieldOffset(4)] object o;    loads on 32-bit
//     unsafe struct Text { fixed byte b[8]; }  a reference may lie on b[4], since only b[0] is declared
//
// Source: mono_class_layout_fields and validate_struct_fields_overlaps in class-init.c. pin:MonoExplicit
// pin:MonoOverlaps

#include "layout/engine/mono/mono_references.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/content_runs.h"

namespace clrlayout::engine {
namespace {

bool holdsRefField(const FieldLayout& field) {
  return field.category == FieldCategory::ByRef || (field.nested != nullptr && nestedIn(field).info.holdsRefs);
}

/// MONO_TYPE_IS_REFERENCE does not ask whether a type is a `ref`, so `ref string` counts as a string. pin:MonoRefFields
bool holdsRefToReference(const FieldLayout& field) {
  if (field.category == FieldCategory::ByRef) return categoryOf(field.type->element()) == FieldCategory::Reference;
  return field.nested != nullptr && nestedIn(field).info.holdsRefsToReferences;
}

void addDeclaredBytes(const FieldLayout& field, Bytes offset, const FieldLayout& outermost, ContentRuns& runs) {
  if (!runs.takeStep()) return;
  if (field.nested == nullptr) {
    const Content other = field.category == FieldCategory::ByRef ? Content::ByRef : Content::Data;
    runs.add(offset, offset + field.size, holdsReferencesOnMono(field) ? Content::Reference : other, outermost);
    return;
  }
  // A struct deep inside may have failed stage 2 already, and lost its layout. This type will then fail stage 2 too.
  if (field.nested->error) return;
  for (const FieldLayout& inner : field.nested->managed->fields) {
    addDeclaredBytes(inner, offset + inner.offset, outermost, runs);
  }
}

}  // namespace

bool holdsReferencesOnMono(const FieldLayout& field) {
  return holdsReferences(field) || holdsRefToReference(field);
}

void noteRefFields(MethodTable& type) {
  type.info.holdsRefs = std::ranges::any_of(type.ownFields(), holdsRefField);
  type.info.holdsRefsToReferences = std::ranges::any_of(type.ownFields(), holdsRefToReference);
}

void checkReferencesOnMono(MethodTable& type, const MonoQuirks& quirks) {
  for (const FieldLayout& field : type.ownFields()) {
    const bool mustBeAligned = holdsReferencesOnMono(field) || field.category == FieldCategory::ByRef ||
                               (quirks.alignsStructsWithRefs && holdsRefField(field));
    if (!mustBeAligned || field.offset % quirks.pointerSize == 0) continue;
    fail(type, Failure::MisalignedReference, field.decl, describeField(*field.decl), "has a reference", field.offset,
         "", quirks.pointerSize);
    return;
  }
  if (!quirks.checksOverlaps || (!type.hasReferences && !type.info.holdsRefs)) return;
  // The fields of a base class are left out, so a number may still lie on a reference there.
  ContentRuns runs;
  for (const FieldLayout& field : type.ownFields()) addDeclaredBytes(field, field.offset, field, runs);
  runs.refuseClashes(type);
}

}  // namespace clrlayout::engine
