#pragma once

#include "layout/engine/coreclr/coreclr.h"

namespace clrlayout::engine {

/// .NET Framework 4.8. It has the algorithms of .NET 6 and an older marshaler, which runs while a type is being loaded
/// and so has a say in the managed layout.
///
/// Its own source is not public, and it cannot be run here. The sources that this folder cites are in src/vm of
/// dotnet/coreclr, and the cases were measured on .NET Core 2.0 and 3.1, which still have that marshaler.
class NetFramework final : public CoreClr {
 public:
  explicit NetFramework(Target target);

  void placeFields(MethodTable& type, ClassLoader& loader) const override;
  HeapLayout heapOf(const TypeLayout& type, Bytes data) const override;

 private:
  CStyleExtent extentOfBase(MethodTable& type, ClassLoader& loader) const override;

  // These are in net_framework_marshaler.cpp.
  NativeField marshalField(const FieldLayout& field, const MethodTable& owner, ClassLoader& loader) const override;
  std::optional<NativeField> replaceBadNestedType(const FieldLayout& field, const NativeField& native) const override;
};

// These are in word_structs.cpp.

/// Aligns each field that is a word struct as an integer, before the type is laid out.
void alignWordStructs(MethodTable& type);

/// Notes whether a type that has been laid out is itself a word struct.
void recogniseWordStruct(MethodTable& type);

}  // namespace clrlayout::engine
