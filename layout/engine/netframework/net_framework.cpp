#include "layout/engine/netframework/net_framework.h"

#include <ranges>
#include <vector>

#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

Quirks quirksOfNetFramework(Target target) {
  Quirks quirks = quirksOf({6, 0}, target);
  // Its libraries have neither Vector128 nor Int128, and its runtime knows none of them by name.
  quirks.largestVectorAlignment = 0;
  quirks.marshaler.refusesHardwareVectors = false;
  quirks.marshaler.generics = GenericsInCalls::None;
  // It does not know ref structs. These two are known by measurement on .NET Core 2.0 alone; 3.1 no longer has them.
  quirks.alignsWholeRefStructs = false;  // pin:ExplicitRefStruct
  quirks.sizesEmptyAutoStructs = true;   // pin:SizedEmptyAutoStruct
  // Source: ParseNativeType in fieldmarshaler.cpp has no case for them. pin:FunctionPointerField
  quirks.marshalsFunctionPointers = false;
  // A field whose type is a type parameter is refused if that stands for a reference, so there is nothing to dispute.
  // pin:MarshaledGenerics
  quirks.sharesNativeLayouts = false;
  // Source: ValueTypeHelper::CanCompareBits in comutilnative.cpp of .NET Core 2.0. It is not measured.
  quirks.equalsChecksFields = false;
  return quirks;
}

/// Gives the native size of the base of a type that is still in stage 1.
Bytes nativeSizeOfBase(MethodTable& type, ClassLoader& loader) {
  const MethodTable* base = type.parent();
  // Stage 3 cannot run in this loader now, since the base may refer to types that are only half laid out.
  if (ClassLoader* scratch = loader.scratchLoader(); scratch != nullptr && base->marshaledStage != Progress::Done) {
    std::vector<const TypeRef*> bases;
    for (const TypeLayout* level = base; level != nullptr; level = level->base) bases.push_back(level->type);
    scratch->beginRequest();
    // Going from the root down, each class finds its base finished, and needs no further loader.
    for (const TypeRef* level : std::views::reverse(bases)) base = &layOutFully(level, *scratch);
  }
  if (base->nativeLayout() == nullptr) fail(type, Failure::UnknownBaseSize);
  return base->info.nativeExtent.size;
}

}  // namespace

NetFramework::NetFramework(Target target) : CoreClr(quirksOfNetFramework(target)) {}

void NetFramework::placeFields(MethodTable& type, ClassLoader& loader) const {
  const bool hasWordStructs = traits.pointerSize == 4;
  if (hasWordStructs) alignWordStructs(type);
  CoreClr::placeFields(type, loader);
  if (hasWordStructs && !type.error) recogniseWordStruct(type);
}

// A string's size starts from that of a C++ class which ends with the length. On a 64-bit target, that class has 4
// bytes of padding. Source: StringObject::GetSize in object.inl of .NET Core 2.0. pin:HeapSizes
HeapLayout NetFramework::heapOf(const TypeLayout& type, Bytes data) const {
  if (type.shape != Shape::String) return CoreClr::heapOf(type, data);
  return allocate(traits, kLengthSize, data, traits.pointerSize - kLengthSize);
}

// This runtime works out a type's native layout first, and a blittable or Explicit type takes its managed offsets from
// that. So any blittable base passes its alignment on, and explicit offsets count from the base's native size:
//
//     [Sequential] class Base { bool a, b, c; }                       3 bytes, and 12 when it is marshaled
//     [Explicit] class Derived : Base { [FieldOffset(0)] byte d; }    d@15, since the base is then added once more
//
// Source: EEClassLayoutInfo::CollectLayoutFieldMetadataThrowing and SetOffsetsAndSortFields in class.cpp.
// pin:BlittableBaseAlignment pin:ExplicitOverConvertedBase
CStyleExtent NetFramework::extentOfBase(MethodTable& type, ClassLoader& loader) const {
  CStyleExtent extent = CoreClr::extentOfBase(type, loader);
  if (type.parent()->isBlittable()) {
    extent.alignment = type.parent()->info.managedExtent.alignment;
  } else if (type.definition->layout == LayoutKind::Explicit) {
    extent.size = nativeSizeOfBase(type, loader);
  }
  return extent;
}

}  // namespace clrlayout::engine
