// A signature is a type in prefix form, one byte for each step. The field `List<int[]>` is
//
//     06        a field
//     15 12 t   an instantiation of the class with token t, List`1
//     01        with one argument,
//     1D 08     which is an array of int

#include "layout/metadata/signatures.h"

#include <fmt/core.h>

#include <array>

#include "layout/model/type_name.h"
#include "layout/support/limits.h"

namespace clrlayout::metadata {

std::optional<Primitive> primitiveOfElement(std::uint8_t element) {
  // From void to double, both lists have the same order.
  if (element >= 0x01 && element <= 0x0D) return static_cast<Primitive>(element - 1);
  switch (element) {
    case 0x0E: return Primitive::String;
    case 0x18: return Primitive::NInt;
    case 0x19: return Primitive::NUInt;
    case 0x1C: return Primitive::Object;
    default: return std::nullopt;
  }
}

Token readTypeToken(Cursor& signature) {
  constexpr std::array kTables{Table::TypeDef, Table::TypeRef, Table::TypeSpec, Table::None};
  const std::uint32_t value = signature.compressed();
  return {kTables.at(value & 3), value >> 2};
}

const TypeRef* SignatureReader::field(Row row) {
  constexpr std::uint8_t kFieldSignature = 0x6;
  Cursor signature = module_.image().blob(column::kFieldSignature, row, "a field's signature");
  if ((signature.u8() & 0xF) != kFieldSignature) signature.fail("is of another kind");
  const TypeRef* type = readType(signature, 0);
  if (type->is(Primitive::Void)) signature.fail("says void");
  return type;
}

MethodSignature SignatureReader::method(Row row) {
  Cursor signature = module_.image().blob(column::kMethodSignature, row, "a method's signature");
  return readMethod(signature, 0);
}

const TypeRef* SignatureReader::classIn(Column column, Row row) {
  const Token type = module_.image().token(column, row);
  if (type.table == Table::None || type.row == 0) module_.image().fail("a type is missing", column, row);
  if (type.table != Table::TypeSpec) return use(module_.resolve(type), false, {});
  Cursor signature = module_.image().blob(column::kTypeSpecSignature, type.row, "a type's signature");
  if (Element{signature.peek()} != Element::Instantiation) signature.fail("is not that of a class");
  return readType(signature, 0);
}

const TypeRef* SignatureReader::readType(Cursor& signature, int depth) {
  if (depth > limits::kSyntaxDepth)
    signature.fail(fmt::format("nests deeper than the limit of {}", limits::kSyntaxDepth));
  const std::uint8_t code = signature.u8();
  if (const auto primitive = primitiveOfElement(code)) return types_.primitive(*primitive);
  switch (Element{code}) {
    case Element::Pointer: return types_.pointerTo(readType(signature, depth + 1));
    case Element::ByRef: return types_.byRefTo(readType(signature, depth + 1));
    case Element::Vector: return types_.arrayOf(readType(signature, depth + 1));
    case Element::Array: return readArray(signature, depth);
    case Element::ValueType:
    case Element::Class: return readNamed(signature, Element{code}, false, depth);
    case Element::Instantiation: return readNamed(signature, Element{signature.u8()}, true, depth);
    case Element::TypedReference: return use(module_.resolveSystemType("TypedReference"), true, {});
    case Element::FunctionPointer: return readFunctionPointer(signature, depth);
    case Element::TypeParameter: {
      const std::uint32_t index = signature.compressed();
      if (index >= owner_.genericParameters.size()) signature.fail("uses a generic parameter that its type lacks");
      return types_.parameter(static_cast<int>(index), owner_.genericParameters[index]);
    }
    case Element::MethodParameter:
      return types_.unresolved(fmt::format("!!{}", signature.compressed()), "it is a generic parameter of a method");
    case Element::RequiredModifier:
    case Element::OptionalModifier: readTypeToken(signature); [[fallthrough]];
    case Element::Sentinel: return readType(signature, depth + 1);
    default: signature.fail(fmt::format("holds the unknown element type {:#04x}", code));
  }
}

const TypeRef* SignatureReader::readNamed(Cursor& signature, Element kind, bool isInstantiation, int depth) {
  const Token type = readTypeToken(signature);
  const bool isNamed = type.table == Table::TypeDef || type.table == Table::TypeRef;
  if ((kind != Element::Class && kind != Element::ValueType) || !isNamed || type.row == 0 ||
      type.row > module_.image().count(type.table)) {
    signature.fail("names no type");
  }
  std::vector<const TypeRef*> arguments;
  for (std::uint32_t remaining = isInstantiation ? signature.compressed() : 0; remaining > 0; --remaining) {
    arguments.push_back(readType(signature, depth + 1));
  }
  return use(module_.resolve(type), kind == Element::ValueType, std::move(arguments));
}

const TypeRef* SignatureReader::use(const Resolution& type, bool isValueType, std::vector<const TypeRef*> arguments) {
  if (type.decl == nullptr) return types_.unresolved(type.name, type.hint, !isValueType);
  if (type.decl->isValueType() == isValueType && type.decl->genericParameters.size() == arguments.size()) {
    return types_.named(*type.decl, std::move(arguments));
  }
  return types_.unresolved(
      type.decl->fullName,
      fmt::format("{} expects a {} with {} type arguments: was it built against another version of {}?",
                  module_.assembly().name, isValueType ? "struct" : "class", arguments.size(),
                  type.decl->assembly->name));
}

const TypeRef* SignatureReader::readArray(Cursor& signature, int depth) {
  constexpr std::uint32_t kHighestRank = 32;
  const TypeRef* element = readType(signature, depth + 1);
  const std::uint32_t rank = signature.compressed();
  if (rank == 0 || rank > kHighestRank) signature.fail("has an array of an impossible rank");
  // Two lists follow, the sizes and the lower bounds, and neither is part of the type.
  for (int list = 0; list < 2; ++list) {
    for (std::uint32_t remaining = signature.compressed(); remaining > 0; --remaining) signature.compressed();
  }
  return types_.arrayOf(element, static_cast<int>(rank));
}

const TypeRef* SignatureReader::readFunctionPointer(Cursor& signature, int depth) {
  constexpr std::size_t kLongestSpelling = 4096;
  MethodSignature target = readMethod(signature, depth + 1);
  const bool isManaged = target.convention.kind == CallingConvention::Kind::Managed;
  std::string spelling = isManaged ? "delegate*<" : "delegate* unmanaged<";
  for (const FunctionPointerPart& parameter : std::span(target.parts).subspan(1)) {
    if (spelling.size() < kLongestSpelling) spelling += shortName(*parameter.type) + ", ";
  }
  spelling += shortName(*target.parts.front().type) + '>';
  return types_.functionPointer(std::move(spelling), target.convention, std::move(target.parts));
}

MethodSignature SignatureReader::readMethod(Cursor& signature, int depth) {
  using enum CallingConvention::Kind;
  // The low bits of the first byte give the convention (II.23.2.3). With 9, "unmanaged", any details follow as
  // modifiers of the result.
  constexpr std::array kConventions{Managed, Cdecl, StdCall, ThisCall, FastCall, Managed};
  constexpr unsigned kVarArg = 0x5;
  constexpr unsigned kIsGeneric = 0x10;
  const unsigned flags = signature.u8();
  const unsigned convention = flags & 0xF;
  if ((flags & kIsGeneric) != 0) signature.compressed();
  std::uint32_t remaining = signature.compressed();

  MethodSignature method{.isVarArg = convention == kVarArg};
  const bool isPlain = convention < kConventions.size();
  if (isPlain) method.convention.kind = kConventions.at(convention);
  method.parts.push_back(readPart(signature, depth, isPlain ? nullptr : &method.convention));
  for (; remaining > 0; --remaining) method.parts.push_back(readPart(signature, depth, nullptr));
  return method;
}

/// A function pointer has no rows for attributes, so the compiler writes `in`, `out` and the calling convention as
/// custom modifiers before the type.
FunctionPointerPart SignatureReader::readPart(Cursor& signature, int depth, CallingConvention* convention) {
  RefKind ifByRef = RefKind::Ref;
  while (Element{signature.peek()} == Element::RequiredModifier ||
         Element{signature.peek()} == Element::OptionalModifier) {
    signature.take(1);
    const std::string_view name = nameOfType(module_.image(), readTypeToken(signature)).name;
    if (name == "InAttribute" || name == "RequiresLocationAttribute") ifByRef = RefKind::In;
    if (name == "OutAttribute") ifByRef = RefKind::Out;
    if (convention != nullptr) convention->addModifierType(name);
  }
  const TypeRef* type = readType(signature, depth);
  return {type, type->kind == TypeRef::Kind::ByRef ? ifByRef : RefKind::None};
}

}  // namespace clrlayout::metadata
