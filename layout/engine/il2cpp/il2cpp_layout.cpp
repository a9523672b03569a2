// IL2CPP's managed layout. A class is a C++ struct that derives from its base's, so unlike on Mono its references do
// not move to the front, and the C++ ABI decides whether it fills the tail of its base. On a 64-bit target:
//
//     class Base { long a; byte b; }
//     class Derived : Base { byte c; object d; }     c@9 d@16; on Windows c@16 d@24

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/il2cpp/cpp_struct.h"
#include "layout/engine/il2cpp/il2cpp.h"

namespace clrlayout::engine {
namespace {

/// Names what makes the type one of a shape that no known project has, whatever its fields come to. The name is empty
/// for any other type.
std::string_view unknownShapeOf(const MethodTable& type, Bytes pointerSize) {
  const TypeDefinition& definition = *type.definition;
  const bool isExplicit = definition.layout == LayoutKind::Explicit;
  if (!type.isValueType()) {
    if (isExplicit) return "an Explicit class";
    return definition.size != 0 ? "a class with a Size" : "";
  }
  if (!isExplicit || !type.hasReferences) return {};
  if (definition.size != 0) return "an Explicit struct with a Size and references";
  const auto isMisaligned = [&](const FieldLayout& field) {
    return holdsReferences(field) && *field.decl->offset % pointerSize != 0;
  };
  return std::ranges::any_of(type.ownFields(), isMisaligned) ? "a reference that is not at a whole word" : "";
}

CppStruct managedStructOf(const MethodTable& type, Bytes pointerSize) {
  const TypeDefinition& definition = *type.definition;
  const bool isSequential = definition.layout == LayoutKind::Sequential;
  const bool isOrdinaryStruct = type.isValueType() && type.hasLayout() && !type.decl().isGeneric();
  CppStruct written{
      // The collector needs references at whole words, so a struct with one is packed only when it is marshaled.
      .pack = type.hasReferences && isSequential && isOrdinaryStruct ? 0 : definition.pack,
      .size = definition.size,
      .mayIgnorePack = !isOrdinaryStruct || type.hasReferences,
      .mayIgnoreSize = (!isOrdinaryStruct && !definition.fields.empty()) || type.hasReferences ||
                       (isSequential && definition.pack != 0 && !definition.fields.empty())};
  if (type.base != nullptr) {
    // Every class derives from the object's header, and so is never plain old data.
    written.start = startAfterBase(*type.base->managed, false, type.platform.target);
    written.baseAlignment = type.base->managed->alignment;
  } else if (!type.isValueType()) {
    written.baseAlignment = pointerSize;
  }
  return written;
}

std::string_view describeUnsettledShape(const CppStruct& written) {
  if (written.mayIgnoreSize && written.size != 0) return "a Size on this kind of type";
  if (written.mayIgnorePack && written.pack != 0) return "a Pack on this kind of type";
  return "this use of an Explicit struct with a Size, over which the releases of Unity differ";
}

}  // namespace

void Il2Cpp::placeFields(MethodTable& type, ClassLoader& /*loader*/) const {
  if (const std::string_view shape = unknownShapeOf(type, traits.pointerSize); !shape.empty()) {
    fail(type, Failure::UnsettledOnIl2Cpp, nullptr, shape);
    return;
  }
  const CppStruct written = managedStructOf(type, traits.pointerSize);
  const std::optional<CStyleExtent> extent = placeCppStruct(type, type.ownFields(), written);
  if (!extent) {
    fail(type, Failure::UnsettledOnIl2Cpp, nullptr, describeUnsettledShape(written));
    return;
  }
  Layout& layout = *type.managed;
  layout.algorithm = type.definition->layout == LayoutKind::Explicit ? LayoutKind::Explicit : LayoutKind::Sequential;
  // No C++ struct is empty.
  layout.size = std::max<Bytes>(extent->size, type.isValueType() ? 1 : 0);
  layout.alignment = extent->alignment;
  if (isSizedExplicit(*type.definition)) {
    type.info.alignmentAsField = static_cast<std::uint8_t>(alignmentOfExplicitFields(type, layout.fields));
  }
  for (const FieldLayout& field : layout.fields) {
    type.info.largestAlignas = std::max(type.info.largestAlignas, static_cast<std::uint8_t>(largestAlignasIn(field)));
  }
  if (layout.size > INT32_MAX) fail(type, Failure::TooLarge, nullptr, layout.size, INT32_MAX);
}

bool Il2Cpp::keepsDeclaredOrder(const FieldLayout& /*field*/, const TypeLayout& /*type*/) const {
  return true;
}

SizeRounding Il2Cpp::sizeRoundingOf(const TypeLayout& type) const {
  return {.least = type.definition->size, .multiple = type.managed->alignment};
}

}  // namespace clrlayout::engine
