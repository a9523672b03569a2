// CoreCLR's managed layout of a type that is not declared Auto: whether it keeps its order, and what its base adds.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "layout/engine/sequential_layout.h"
#include "layout/engine/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

Cause causeOfReferences(const Subject& subject) {
  Cause cause{Cause::Reason::Reference, {}};
  for (const TypeLayout* holder = &subject; holder != nullptr && !holder->error;) {
    const FieldLayout& field = *std::ranges::find_if(holder->managed->fields, holdsReferences);
    cause.path.push_back(field.decl);
    holder = field.nested;
  }
  return cause;
}

/// For a type that is declared Sequential.
std::optional<Cause> whyNotPlainSequential(const Subject& subject, const Rules& rules) {
  if (subject.hasReferences) return causeOfReferences(subject);
  if (rules.sequential != SequentialRule::BlittableOrPlainStruct) {
    if (subject.base == nullptr || subject.baseSubject()->isPlainSequential) return std::nullopt;
    return Cause{Cause::Reason::ExplicitBase, {}};
  }
  if (!subject.isValueType()) return Cause{Cause::Reason::NonBlittableClass, {}};
  for (const FieldLayout& field : subject.ownFields()) {
    if (field.type->kind == TypeRef::Kind::FunctionPointer) return Cause{Cause::Reason::FunctionPointer, {field.decl}};
    if (field.nested != nullptr && !nestedIn(field).isPlainSequential && !nestedIn(field).isWord) {
      return Cause{Cause::Reason::NotSequentialThroughout, {field.decl}};
    }
  }
  return std::nullopt;
}

/// The early marshaler works explicit offsets out once, for native memory, and the managed layout takes them over.
Bytes nativeSizeOfBase(Subject& subject, Subjects& subjects) {
  const Subject* base = subject.baseSubject();
  if (Subjects* deputy = subjects.deputy(); deputy != nullptr && base->nativeProgress != Progress::Done) {
    // From the root down, so that the deputy has each base ready.
    std::vector<const TypeRef*> chain;
    for (const TypeLayout* level = base; level != nullptr; level = level->base) chain.push_back(level->type);
    deputy->beginRequest();
    std::for_each(chain.rbegin(), chain.rend(), [&](const TypeRef* type) { base = &layOutFully(type, *deputy); });
  }
  if (base->nativeLayout() == nullptr) fail(subject, Failure::UnknownBaseSize);
  return base->nativeExtent.size;
}

void runCStyleCalculation(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  const TypeDefinition& definition = *subject.definition;
  CStyleRequest request{.kind = definition.layout, .pack = rules.defaultPack};
  if (definition.layout == LayoutKind::Sequential || definition.layout == LayoutKind::Explicit) {
    request.declaredSize = definition.size;
    if (definition.pack != 0) request.pack = definition.pack;
  }
  if (const Subject* base = subject.baseSubject()) {
    request.start = base->isEmptyLayout ? 0 : base->managed->size;
    if (rules.hasEarlyMarshaler && definition.layout == LayoutKind::Explicit && !base->isBlittable()) {
      request.start = nativeSizeOfBase(subject, subjects);
    }
    const bool isBlittableExplicit = base->definition->layout == LayoutKind::Explicit && base->isBlittable();
    if (base->isPlainSequential || isBlittableExplicit || (rules.hasEarlyMarshaler && base->isBlittable())) {
      request.baseAlignment = base->cStyleAlignment;
    }
  }
  for (const FieldLayout& field : subject.ownFields()) {
    if (std::has_single_bit(static_cast<std::uint64_t>(std::min(field.alignment, request.pack)))) continue;
    fail(subject, Failure::InvalidAlignment, field.decl, describeField(*field.decl), field.alignment);
  }
  const CStyleExtent extent = placeCStyle(subject.ownFields(), request);
  subject.isEmptyLayout = extent.size == 0;
  subject.cStyleSize = std::max<Bytes>(extent.size, 1);
  subject.cStyleAlignment = extent.alignment;
}

}  // namespace

void layOutDeclared(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  const TypeDefinition& definition = *subject.definition;
  if (subject.base != nullptr && !subject.baseSubject()->hasLayout()) {
    fail(subject, Failure::AutoBase, nullptr, nameOf(definition.layout), shortName(*subject.base->type));
    return;
  }
  if (definition.layout == LayoutKind::Sequential) {
    subject.reordered = whyNotPlainSequential(subject, rules);
    subject.isPlainSequential = !subject.reordered;
    if (subject.isBlittable() && rules.sequential != SequentialRule::SequentialBases) subject.reordered.reset();
  } else if (definition.layout != LayoutKind::Explicit && (subject.hasReferences || subject.isOrHoldsAutoStruct)) {
    fail(subject, Failure::ExtendedLayoutContent);
  }

  if (subject.reordered) {
    if (rules.alwaysRunsCStyle) {
      // Auto layout ignores Pack, so it must see the alignments as they were.
      const std::vector<FieldLayout> natural = subject.managed->fields;
      runCStyleCalculation(subject, subjects);
      subject.managed->fields = natural;
    }
    layOutAuto(subject, rules);
    return;
  }
  runCStyleCalculation(subject, subjects);
  Layout& layout = *subject.managed;
  layout.algorithm = definition.layout;
  layout.size = subject.cStyleSize;
  layout.alignment = subject.cStyleAlignment;
  if (definition.pack != 0 && definition.pack < 8) subject.needsEightByteAlignment = false;
  if (definition.layout != LayoutKind::Explicit) return;
  checkExplicitReferences(subject, rules);
  if (!subject.isBlittable() || !rules.blittableExplicitIsNative) layOutExplicit(subject, rules);
}

}  // namespace clrlayout::engine
