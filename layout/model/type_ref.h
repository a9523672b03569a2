#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/calling_convention.h"

namespace clrlayout {

struct TypeDecl;
struct TypeRef;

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

/// The groups of primitives that the layout rules and the readers tell apart. The sizes of the integers and the floats
/// do not depend on the target.
enum class PrimitiveGroup : std::uint8_t { Void, Bool, Char, Integer, Float, NativeInteger, Reference };

PrimitiveGroup groupOf(Primitive primitive);

/// Tells whether a primitive is in one of these groups.
bool isAnyOf(Primitive primitive, std::initializer_list<PrimitiveGroup> groups);

/// Lists every primitive.
std::span<const Primitive> allPrimitives();

/// Gives the name in C#, such as "int".
std::string_view keywordOf(Primitive primitive);
/// Gives the name in the namespace System, such as "Int32".
std::string_view systemNameOf(Primitive primitive);
std::optional<Primitive> findPrimitiveByKeyword(std::string_view keyword);
std::optional<Primitive> findPrimitiveBySystemName(std::string_view name);

/// The result or one parameter of a function pointer.
struct FunctionPointerPart {
  /// The type is a ByRef unless `refKind` is None.
  const TypeRef* type = nullptr;
  RefKind refKind = RefKind::None;

  bool operator==(const FunctionPointerPart&) const = default;
};

/// A use of a type. Only a TypeTable makes them, so equal types are the same object.
struct TypeRef {
  enum class Kind : std::uint8_t {
    Primitive,
    /// The type `decl`, with one of `arguments` for each of its generic parameters.
    Named,
    /// The generic parameter at position `number`, called `name`, of the type whose definition holds this use.
    Parameter,
    /// These three have an `element()`. `number` is an array's rank.
    Pointer,
    ByRef,
    Array,
    /// `parts` and `convention` give its signature, and `name` is how its declaration spells it.
    FunctionPointer,
    /// A type called `name` that is not in the inputs.
    Unresolved,
  };

  Kind kind = Kind::Primitive;
  Primitive primitive = Primitive::Void;
  /// The type is Unresolved, but is certainly a class, interface or delegate, as a signature in metadata can tell.
  bool isKnownReference = false;
  /// The type mentions a generic parameter.
  bool isOpen = false;
  CallingConvention convention;
  /// How deep `arguments` and `parts` nest.
  int depth = 0;
  int number = 0;
  const TypeDecl* decl = nullptr;
  std::vector<const TypeRef*> arguments;
  /// A function pointer's result and then its parameters. The list is empty where only the spelling is known.
  std::vector<FunctionPointerPart> parts;
  std::string name;
  /// Says why a type is Unresolved and how to resolve it, where the reader knows more than "not found".
  std::string hint;

  const TypeRef& element() const { return *arguments.front(); }
  bool is(Primitive wanted) const { return kind == Kind::Primitive && primitive == wanted; }
  bool operator==(const TypeRef&) const = default;
};

}  // namespace clrlayout
