#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

struct TypeDecl;

/// The types that metadata signatures spell with one byte. `decimal` is not among them: it is a struct.
enum class Primitive : std::uint8_t {
  Void,
  Bool,
  Char,
  SByte,
  Byte,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  Float,
  Double,
  NInt,
  NUInt,
  Object,
  String,
};

/// "int"
std::string_view keywordOf(Primitive primitive);
/// "Int32", in the namespace System.
std::string_view systemNameOf(Primitive primitive);
std::optional<Primitive> findPrimitiveByKeyword(std::string_view keyword);
std::optional<Primitive> findPrimitiveBySystemName(std::string_view name);

/// A use of a type. Only a TypeTable makes them, so equal types are the same object.
struct TypeRef {
  enum class Kind : std::uint8_t {
    Primitive,
    /// `decl`, over `arguments`: one for each of its generic parameters, those of enclosing types first.
    Named,
    /// Generic parameter `number`, called `name`, of the type whose definition holds this use.
    Parameter,
    /// These three are over `element()`. `number` is an array's rank.
    Pointer,
    ByRef,
    Array,
    /// `name` is its C# spelling.
    FunctionPointer,
    /// `name` is not in the inputs.
    Unresolved,
  };

  Kind kind = Kind::Primitive;
  Primitive primitive = Primitive::Void;
  /// Unresolved, but certainly a class, interface or delegate, as a signature in metadata can tell.
  bool isKnownReference = false;
  /// Mentions a generic parameter.
  bool isOpen = false;
  /// How deep `arguments` nest.
  int depth = 0;
  int number = 0;
  const TypeDecl* decl = nullptr;
  std::vector<const TypeRef*> arguments;
  std::string name;
  /// Unresolved: why, and how to resolve it, where the reader knows more than "not found".
  std::string hint;

  const TypeRef& element() const { return *arguments.front(); }
  bool is(Primitive wanted) const { return kind == Kind::Primitive && primitive == wanted; }
  bool operator==(const TypeRef&) const = default;
};

}  // namespace clrlayout
