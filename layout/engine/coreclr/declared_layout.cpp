// CoreCLR's managed layout of a type that is not declared Auto. Sequential promises an order only in native memory. In
// managed memory the runtime keeps it where that costs nothing, and otherwise uses auto layout:
//
//     struct { byte a; long b; int i; }       keeps its order    a@0 b@8 i@16
//     struct { byte a; object o; int i; }     is reordered       o@0 i@8 a@12
//
// A type that keeps its order goes through the C-style calculation. So does an Explicit one, which explicit_check.cpp
// and explicit_layout.cpp then take further.
//
// Source: PlaceInstanceFields in methodtablebuilder.cpp. pin:SequentialWithReference

#include <algorithm>
#include <bit>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/model/type_name.h"
#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

/// Tells why a Sequential type is not what the runtime calls "managed sequential".
/// pin:SequentialOverExplicitBase pin:SequentialNotBlittable
std::optional<Cause> whyNotManagedSequential(const MethodTable& type, const Quirks& quirks) {
  if (type.hasReferences) return pathToReference(type);
  if (quirks.keptInOrder != KeptInOrder::BlittableOrPlainStruct) {
    if (type.base == nullptr || type.parent()->info.isManagedSequential) return std::nullopt;
    return Cause{Cause::Reason::ExplicitBase, {}};
  }
  if (!type.isValueType()) return Cause{Cause::Reason::NonBlittableClass, {}};
  for (const FieldLayout& field : type.ownFields()) {
    if (field.type->kind == TypeRef::Kind::FunctionPointer) return Cause{Cause::Reason::FunctionPointer, {field.decl}};
    if (field.nested != nullptr && !nestedIn(field).info.isManagedSequential && !nestedIn(field).info.isWord) {
      return Cause{Cause::Reason::NotSequentialThroughout, {field.decl}};
    }
  }
  return std::nullopt;
}

/// Source: InitializeLayoutFieldInfoArray in classlayoutinfo.cpp. pin:AutoInlineArrayAlignment
void checkFieldAlignments(MethodTable& type, const CStyleRequest& request) {
  for (const FieldLayout& field : type.ownFields()) {
    if (std::has_single_bit(static_cast<std::uint64_t>(request.packed(field.alignment)))) continue;
    fail(type, Failure::InvalidAlignment, field.decl, describeField(*field.decl), field.alignment);
  }
}

}  // namespace

Cause pathToReference(const MethodTable& type) {
  Cause cause{Cause::Reason::Reference, {}};
  for (const TypeLayout* holder = &type; holder != nullptr && !holder->error;) {
    const auto field = std::ranges::find_if(holder->managed->fields, holdsReferences);
    invariant(field != holder->managed->fields.end(), "a type with references has a field that holds one");
    cause.path.push_back(field->decl);
    holder = field->nested;
  }
  return cause;
}

// The base counts as a first field. Its alignment is inherited only if its own layout came from the C-style
// calculation. Source: TryGetParentLayoutInfo in classlayoutinfo.cpp. pin:SequentialBase pin:BlittableBaseAlignment
CStyleExtent CoreClr::extentOfBase(MethodTable& type, ClassLoader& /*loader*/) const {
  const MethodTable& base = *type.parent();
  const bool isBlittableExplicit = base.definition->layout == LayoutKind::Explicit && base.isBlittable();
  return {.size = base.info.isZeroSized ? 0 : base.managed->size,
          .alignment = base.info.isManagedSequential || isBlittableExplicit ? base.info.managedExtent.alignment : 1};
}

void CoreClr::runCStyleCalculation(MethodTable& type, ClassLoader& loader) const {
  const TypeDefinition& definition = *type.definition;
  CStyleRequest request{.kind = definition.layout};
  // The extended layouts ignore Pack and Size.
  if (definition.layout == LayoutKind::Sequential || definition.layout == LayoutKind::Explicit) {
    request.pack = definition.pack;
    request.declaredSize = definition.size;
  }
  if (type.base != nullptr) {
    const CStyleExtent base = extentOfBase(type, loader);
    request.start = base.size;
    request.baseAlignment = base.alignment;
  }
  checkFieldAlignments(type, request);
  const CStyleExtent extent = placeCStyle(type.ownFields(), request);
  type.info.isZeroSized = extent.size == 0;
  type.info.managedExtent = {std::max<Bytes>(extent.size, 1), extent.alignment};
}

void CoreClr::layOutDeclared(MethodTable& type, ClassLoader& loader) const {
  const TypeDefinition& definition = *type.definition;
  // Source: HasLayoutMetadata in methodtablebuilder.cpp. pin:LayoutOverAutoBase
  if (type.base != nullptr && !type.parent()->hasLayout()) {
    fail(type, Failure::AutoBase, nullptr, nameOf(definition.layout), shortName(*type.base->type));
    return;
  }
  if (definition.layout == LayoutKind::Sequential) {
    type.reordered = whyNotManagedSequential(type, quirks_);
    type.info.isManagedSequential = !type.reordered;
    if (type.isBlittable() && quirks_.keptInOrder != KeptInOrder::SequentialBases) type.reordered.reset();
  } else if (definition.layout != LayoutKind::Explicit && (type.hasReferences || type.info.isOrHoldsAutoLayout)) {
    fail(type, Failure::ExtendedLayoutContent);  // pin:ExtendedLayouts
  }

  if (type.reordered) {
    if (quirks_.alwaysRunsCStyle) {
      // Auto layout ignores Pack, so it must see the alignments as they were.
      std::vector<FieldLayout> natural = type.managed->fields;
      runCStyleCalculation(type, loader);
      type.managed->fields = std::move(natural);
    }
    layOutAuto(type, quirks_);
    return;
  }
  runCStyleCalculation(type, loader);
  Layout& layout = *type.managed;
  layout.algorithm = definition.layout;
  layout.size = type.info.managedExtent.size;
  layout.alignment = type.info.managedExtent.alignment;
  // A C compiler would drop the alignment too. pin:EightByteAlignment
  if (definition.pack != 0 && definition.pack < 8) type.info.requiresAlign8 = false;
  if (definition.layout != LayoutKind::Explicit) return;
  checkExplicitReferences(type, quirks_);
  if (!type.isBlittable() || !quirks_.blittableExplicitIsNative) finishExplicitLayout(type, quirks_);
}

}  // namespace clrlayout::engine
