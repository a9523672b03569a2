#pragma once

#include <cstdint>
#include <span>

#include "layout/engine/loader/c_style_layout.h"
#include "layout/engine/loader/method_table.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

enum class InheritedFields : std::uint8_t { First, LeftOut };

/// Source: MAX_SIZE_FOR_INTEROP, which CollectNativeLayoutFieldMetadataThrowing in CoreCLR's classlayoutinfo.cpp tests.
/// pin:MarshaledSizeLimits
inline constexpr Bytes kTooLargeForInterop = 0x7FFF'FFF0;

/// Gives a type's fields their native sizes, after the fields of its base, and records on the type each obstacle that
/// it meets. The model then chooses the offsets.
class NativeLayoutBuilder {
 public:
  /// `whenUnbounded` is what this runtime does about a type that inlines itself, or that would be too large.
  NativeLayoutBuilder(MethodTable& type, NativeObstacle::Kind whenUnbounded,
                      InheritedFields inherited = InheritedFields::First);

  /// Adds the next of the type's own fields.
  void add(const FieldLayout& managed, const NativeField& native);

  /// Records an obstacle in `field`, or in the type as a whole if that is null.
  void meet(NativeObstacle::Kind kind, const Cause& cause, const FieldDecl* field);

  /// Gives null if there is no base, or if it has no native layout.
  const Layout* baseLayout() const { return base_; }

  std::span<FieldLayout> ownFields();

  /// Gives the layout, once the own fields have their offsets.
  Layout finish(CStyleExtent extent, Bytes tooLarge = kTooLargeForInterop);

 private:
  const Layout* layoutOfPart(const MethodTable& part, const FieldDecl* field);

  MethodTable& type_;
  NativeObstacle::Kind whenUnbounded_;
  const Layout* base_ = nullptr;
  Layout layout_;
};

/// Stores `layout` as the type's `marshaled`, if Marshal.SizeOf would report it. Otherwise it stores the reason, and
/// keeps the layout as `marshaledAsField` if other types can still nest it.
void publishNativeLayout(MethodTable& type, Layout layout);

}  // namespace clrlayout::engine
