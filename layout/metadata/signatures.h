#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "layout/metadata/assembly_module.h"

namespace clrlayout::metadata {

/// The element types of ECMA-335 II.23.1.16, less the primitives that `primitiveOfElement` knows.
enum class Element : std::uint8_t {
  String = 0x0E,
  Pointer = 0x0F,
  ByRef = 0x10,
  ValueType = 0x11,
  Class = 0x12,
  TypeParameter = 0x13,
  Array = 0x14,
  Instantiation = 0x15,
  TypedReference = 0x16,
  FunctionPointer = 0x1B,
  Object = 0x1C,
  Vector = 0x1D,
  MethodParameter = 0x1E,
  RequiredModifier = 0x1F,
  OptionalModifier = 0x20,
  Sentinel = 0x41,
};

std::optional<Primitive> primitiveOfElement(std::uint8_t element);

/// Reads a TypeDefOrRefOrSpecEncoded (II.23.2.8), whose low two bits give the table.
Token readTypeToken(Cursor& signature);

/// What a method's or function pointer's signature blob says. A method's rows in other tables say the rest.
struct MethodSignature {
  CallingConvention convention;
  bool isVarArg = false;
  /// The result, and then the parameters.
  std::vector<FunctionPointerPart> parts;
};

/// Turns the signatures of one type's members into types (II.23.2).
class SignatureReader {
 public:
  SignatureReader(AssemblyModule& module, const TypeDecl& owner)
      : module_(module), types_(module.typeTable()), owner_(owner) {}

  const TypeRef* field(Row row);
  MethodSignature method(Row row);
  /// Reads the class or interface that a cell names, such as a base.
  const TypeRef* classIn(Column column, Row row);

 private:
  const TypeRef* readType(Cursor& signature, int depth);
  const TypeRef* readNamed(Cursor& signature, Element kind, bool isInstantiation, int depth);
  const TypeRef* readArray(Cursor& signature, int depth);
  const TypeRef* readFunctionPointer(Cursor& signature, int depth);
  MethodSignature readMethod(Cursor& signature, int depth);
  FunctionPointerPart readPart(Cursor& signature, int depth, CallingConvention* convention);
  const TypeRef* use(const Resolution& type, bool isValueType, std::vector<const TypeRef*> arguments);

  AssemblyModule& module_;
  TypeTable& types_;
  const TypeDecl& owner_;
};

}  // namespace clrlayout::metadata
