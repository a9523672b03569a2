// On x86, the runtime takes a 4-byte struct that wraps one integer or pointer for that integer, so that the JIT can
// keep it in a register. We call it a word struct. The type that holds one sees an integer, whatever the struct
// declares:
//
//     [Pack = 1] struct Packed { int n; }
//     struct Holder { byte b; Packed p; }      p@4 here, and p@1 on .NET 6
//
// An Auto word struct likewise keeps its holder Sequential and blittable.
//
// Source: EEClass::ComputeInternalCorElementTypeForValueType in class.cpp, and NextArgNormalized in ParseNativeType, in
// fieldmarshaler.cpp. That the marshaler makes exceptions for generics and for MarshalAs is known by measurement alone.
// pin:WordStructs

#include "layout/engine/field_types.h"
#include "layout/engine/netframework/net_framework.h"

namespace clrlayout::engine {

void alignWordStructs(MethodTable& type) {
  for (FieldLayout& field : type.ownFields()) {
    if (field.nested == nullptr) continue;
    // A blittable type takes its layout from the marshaler, which unwraps fewer structs.
    const LayoutInfo& nested = nestedIn(field).info;
    if (type.isBlittable() ? nested.isMarshaledAsWord : nested.isWord) field.alignment = field.size;
  }
}

void recogniseWordStruct(MethodTable& type) {
  constexpr Bytes kWordSize = 4;
  if (type.shape != Shape::Struct || type.managed->size != kWordSize || type.ownFields().size() != 1) return;
  const FieldLayout& field = type.ownFields().front();
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  LayoutInfo& info = type.info;
  if (field.nested != nullptr) {
    info.isWord = nestedIn(field).info.isWord;
    info.isMarshaledAsWord = nestedIn(field).info.isMarshaledAsWord && (!as || as->type == UnmanagedType::Struct);
  } else if (field.category == FieldCategory::Scalar && field.size == kWordSize) {
    info.isWord = !isFloat(*field.type) && field.type->kind != TypeRef::Kind::FunctionPointer;
    info.isMarshaledAsWord = info.isWord && !as;
  }
  if (type.decl().isGeneric()) info.isMarshaledAsWord = false;
}

}  // namespace clrlayout::engine
