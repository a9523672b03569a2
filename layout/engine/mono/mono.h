#pragma once

#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

/// The Mono runtime, which shares no layout code with CoreCLR. The sources that this folder cites are in mono/metadata
/// of Mono 6.8.
class Mono final : public RuntimeModel {
 public:
  explicit Mono(Target target);

  // These are in mono.cpp.
  HeapLayout heapOf(const TypeLayout& type, Bytes data) const override;
  std::optional<Cause> whyEqualsComparesFields(const TypeLayout& type) const override;

  // These are in mono_layout.cpp.
  void placeFields(MethodTable& type, ClassLoader& loader) const override;
  bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const override;
  SizeRounding sizeRoundingOf(const TypeLayout& type) const override;

  // This is in mono_field_marshaler.cpp.
  std::vector<NativeField> marshalFields(const MethodTable& type, ClassLoader& loader) const override;

  // This is in mono_native_layout.cpp.
  void placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const override;
};

}  // namespace clrlayout::engine
