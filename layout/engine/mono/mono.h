#pragma once

#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"
#include "layout/engine/mono/mono_quirks.h"

namespace clrlayout::engine {

/// The limit of an inline array, and in most versions of any struct.
inline constexpr Bytes kLargestMonoValue = 1 << 20;

inline bool isExtended(LayoutKind layout) {
  return layout == LayoutKind::CStruct || layout == LayoutKind::CUnion;
}

/// The Mono runtime, which shares no layout code with CoreCLR. The sources that this folder cites are in mono/metadata
/// of Mono 6.8, or for what that lacks, in src/mono/mono/metadata of dotnet/runtime.
class Mono final : public RuntimeModel {
 public:
  explicit Mono(const MonoQuirks& quirks);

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

 private:
  MonoQuirks quirks_;
};

}  // namespace clrlayout::engine
