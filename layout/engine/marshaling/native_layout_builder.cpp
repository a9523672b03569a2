#include "layout/engine/marshaling/native_layout_builder.h"

#include <algorithm>
#include <utility>

#include "layout/support/limits.h"

namespace clrlayout::engine {

NativeLayoutBuilder::NativeLayoutBuilder(MethodTable& type, NativeObstacle::Kind whenUnbounded,
                                         InheritedFields inherited)
    : type_(type), whenUnbounded_(whenUnbounded) {
  layout_.algorithm = type.hasLayout() ? type.definition->layout : LayoutKind::Sequential;
  layout_.fields.reserve(type.managed->fields.size());
  if (type.base != nullptr && inherited == InheritedFields::First) base_ = layoutOfPart(*type.parent(), nullptr);
  if (base_ != nullptr) layout_.fields = base_->fields;
}

void NativeLayoutBuilder::add(const FieldLayout& managed, const NativeField& native) {
  if (native.obstacle) meet(native.obstacle->kind, native.obstacle->cause, managed.decl);
  const Layout* inner = native.inlined != nullptr ? layoutOfPart(*native.inlined, managed.decl) : nullptr;
  if (inner != nullptr) type_.dependsOnVectorWidth |= native.inlined->dependsOnVectorWidth;
  const Bytes elementSize = inner != nullptr ? std::max(inner->size, native.leastInlinedSize) : native.size;

  FieldLayout& field = layout_.fields.emplace_back(managed);
  // The limits keep the arithmetic from overflowing. A field that reaches them makes the type too large anyway.
  field.size = std::min<Bytes>(elementSize * std::clamp<std::int64_t>(native.count, 0, INT32_MAX), INT32_MAX);
  field.alignment = inner != nullptr ? inner->alignment : native.alignment;
  field.nested = inner != nullptr ? native.inlined : nullptr;
  field.nativeForm = native.form;
  field.marshaledAs = native.marshaledAs;
  field.elementMarshaledAs = native.elementMarshaledAs;
  field.elementCount = native.count;
}

std::span<FieldLayout> NativeLayoutBuilder::ownFields() {
  return std::span(layout_.fields).subspan(base_ != nullptr ? base_->fields.size() : 0);
}

Layout NativeLayoutBuilder::finish(CStyleExtent extent, Bytes tooLarge) {
  if (extent.size >= tooLarge) meet(whenUnbounded_, {Cause::Reason::TooLarge, {}}, nullptr);
  layout_.size = extent.size;
  layout_.alignment = extent.alignment;
  return std::move(layout_);
}

/// The type keeps the worst obstacle, and of several that are equally bad, the first.
void NativeLayoutBuilder::meet(NativeObstacle::Kind kind, const Cause& cause, const FieldDecl* field) {
  if (type_.obstacle && type_.obstacle->kind >= kind) return;
  type_.obstacle = NativeObstacle{kind, field != nullptr ? through(*field, cause) : cause};
}

/// Gives the native layout of the type in `field`, or of the base if that is null. Gives null if there is none to go on
/// with.
const Layout* NativeLayoutBuilder::layoutOfPart(const MethodTable& part, const FieldDecl* field) {
  // A class can refer to itself, but it cannot be stored inside itself.
  // Source: InitializeNativeLayoutFieldMetadataThrowing in classlayoutinfo.cpp. pin:InlinedCycle
  if (part.marshaledStage != Progress::Done) {
    meet(whenUnbounded_, {field != nullptr ? Cause::Reason::ContainsHolder : Cause::Reason::ContainedInBase, {}},
         field);
    return nullptr;
  }
  type_.nativeDepth = std::max(type_.nativeDepth, part.nativeDepth + 1);
  if (part.nativeDepth >= limits::kDependencyDepth) {
    meet(NativeObstacle::Kind::Unknown, {Cause::Reason::InlinedTooDeeply, {}}, nullptr);
    return nullptr;
  }
  // To decide whether a type is marshalable, the runtime looks at its base and its own fields, and not inside those.
  // Source: the end of CollectNativeLayoutFieldMetadataThrowing. pin:NestedBadField
  if (part.obstacle && (part.obstacle->kind != NativeObstacle::Kind::BadField || field == nullptr)) {
    meet(part.obstacle->kind, part.obstacle->cause, field);
  }
  // `marshaledAsField` comes first, because on Mono an empty struct takes 0 bytes when it is nested, though
  // Marshal.SizeOf says 1.
  return part.marshaledAsField ? &*part.marshaledAsField : part.nativeLayout();
}

void publishNativeLayout(MethodTable& type, Layout layout) {
  const Boxed<NativeObstacle>& obstacle = type.obstacle;
  if (!type.hasLayout()) {
    type.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
  } else if (obstacle) {
    (obstacle->kind == NativeObstacle::Kind::Unknown ? type.marshaledUnknown : type.notMarshalable) = obstacle->cause;
  } else if (type.decl().isGeneric()) {
    // Marshal.SizeOf(Type) tests for this itself, so the marshaler still nests the type. pin:MarshaledGenerics
    type.notMarshalable = Cause{Cause::Reason::GenericType, {}};
  } else {
    type.marshaled = std::move(layout);
    return;
  }
  if (!obstacle || obstacle->kind == NativeObstacle::Kind::BadField) type.marshaledAsField = std::move(layout);
}

}  // namespace clrlayout::engine
