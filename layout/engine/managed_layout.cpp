// Stage 1: lays out the structs and the base that a type is made of, picks the algorithm, and applies what the runtime
// adds afterwards: limits, repetition, and the types that it knows by name.

#include <fmt/core.h>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

void checkSize(Subject& subject, const Rules& rules) {
  const Layout& layout = *subject.managed;
  for (const FieldLayout& field : subject.ownFields()) {
    if (field.offset <= rules.lastOffset || rules.isMono) continue;
    fail(subject, Failure::OffsetTooLarge, field.decl, describeField(*field.decl), field.offset, rules.lastOffset);
    return;
  }
  const bool isAuto = layout.algorithm == LayoutKind::Auto && !rules.isMono;
  Bytes largest = isAuto ? rules.lastOffset : INT32_MAX;
  if (layout.repeat > 1) largest = isAuto ? rules.largestAutoInlineArray : rules.largestInlineArray;
  if (layout.size > largest) {
    fail(subject, Failure::TooLarge, nullptr, layout.size, largest);
  }
}

void recogniseWord(Subject& subject) {
  if (subject.shape != Shape::Struct || subject.managed->size != 4 || subject.ownFields().size() != 1) return;
  const FieldLayout& field = subject.ownFields().front();
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  if (field.nested != nullptr) {
    subject.isWord = nestedIn(field).isWord;
    subject.isMarshaledAsWord = nestedIn(field).isMarshaledAsWord && (!as || as->type == UnmanagedType::Struct);
  } else if (field.category == FieldCategory::Scalar && field.size == 4) {
    subject.isWord = !isFloat(*field.type) && field.type->kind != TypeRef::Kind::FunctionPointer;
    subject.isMarshaledAsWord = subject.isWord && !as;
  }
  if (subject.decl().isGeneric()) subject.isMarshaledAsWord = false;
}

/// A blittable type takes its layout from the marshaler, which unwraps fewer structs.
void alignWords(Subject& subject) {
  for (FieldLayout& field : subject.ownFields()) {
    if (field.nested == nullptr) continue;
    const Subject& nested = nestedIn(field);
    if (subject.isBlittable() ? nested.isMarshaledAsWord : nested.isWord) field.alignment = field.size;
  }
}

void placeFields(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  if (subject.error || subject.definition == nullptr || !measureFields(subject, rules)) return;
  Layout& layout = *subject.managed;
  layout.repeat = subject.definition->inlineArrayLength.value_or(1);
  subject.isOrHoldsAutoStruct |= !subject.hasLayout();
  subject.notBlittable = whyNotBlittable(subject, rules);
  if (rules.unwrapsWordStructs) alignWords(subject);
  if (rules.isMono) {
    layOutMono(subject, rules);
  } else if (subject.hasLayout()) {
    layOutDeclared(subject, subjects);
  } else {
    layOutAuto(subject, rules);
  }
  if (subject.error) return;
  checkSize(subject, rules);
  if (subject.error) return;

  layout.size *= layout.repeat;
  subject.cStyleSize *= layout.repeat;
  if (layout.repeat > 1) checkSize(subject, rules);
  if (subject.decl().fixedBufferLength > 0) layout.repeat = subject.decl().fixedBufferLength;
  if (rules.unwrapsWordStructs) recogniseWord(subject);
  if (isProcessorVector(*subject.type)) {
    layout.size = subject.cStyleSize = rules.vectorWidth;
    subject.dependsOnVectorWidth = true;
  }
  if (const Bytes forced = forcedAlignment(*subject.type, rules)) layout.alignment = subject.cStyleAlignment = forced;
  if (subject.isValueType() && !rules.isMono) {
    if (subject.hasReferences) layout.alignment = rules.pointerSize;
    if (subject.needsEightByteAlignment) layout.alignment = 8;
  }
}

}  // namespace

void layOutManaged(Subject& subject, Subjects& subjects) {
  inDependencyOrder(
      subject, &Subject::managedProgress, [&](Subject& next) { return gatherParts(next, subjects); },
      [&](Subject& next) { placeFields(next, subjects); });
}

}  // namespace clrlayout::engine
