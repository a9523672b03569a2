#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "layout/metadata/image/image.h"
#include "layout/model/type_decl.h"

namespace clrlayout::metadata {

struct TypeName {
  std::string_view nameSpace;
  std::string_view name;

  bool operator==(const TypeName&) const = default;
};

/// Gives an empty name unless `type` is a TypeDef or a TypeRef.
TypeName nameOfType(const Image& image, Token type);

/// The attributes that matter here. Like the runtime, we know them by name, whichever assembly declares them.
enum class Attribute : std::uint8_t {
  CompilerGenerated,
  DecimalConstant,
  DisableRuntimeMarshalling,
  ExtendedLayout,
  FixedBuffer,
  GeneratedComInterface,
  Generator,
  InlineArray,
  InterfaceType,
  InternalsVisibleTo,
  IsByRefLike,
  IsReadOnly,
  LibraryImport,
  MarshalUsing,
  NativeMarshalling,
  ReferenceAssembly,
  RequiresLocation,
  SupportedOsPlatform,
  TargetFramework,
  TupleElementNames,
  UnmanagedCallConv,
  UnmanagedFunctionPointer,
  UnsupportedOsPlatform,
};

/// The custom attributes of one owner. Finding them takes longer than asking several questions of them.
class Attributes {
 public:
  Attributes(const Image& image, Token owner);

  /// Gives the arguments of each one of this type.
  std::vector<Cursor> find(Attribute attribute) const;

 private:
  const Image& image_;
  std::vector<std::pair<Row, TypeName>> rows_;
};

/// Gives a cursor at the arguments of each `attribute` on `owner` (ECMA-335 II.23.3), after their prolog.
std::vector<Cursor> findAttributes(const Image& image, Token owner, Attribute attribute);
std::optional<Cursor> findAttribute(const Image& image, Token owner, Attribute attribute);
bool hasAttribute(const Image& image, Token owner, Attribute attribute);

/// Reads a string, and gives an empty one for null.
std::string_view readStringArgument(Cursor& arguments);

/// The value of a property or field that an attribute sets by name.
struct NamedArgument {
  /// A bool, an int or an enum.
  std::uint32_t number = 0;
  /// A string or the name of a type, or the elements of an array of either.
  std::vector<std::string_view> texts;
};
using NamedArguments = std::map<std::string_view, NamedArgument>;

/// Reads what follows an attribute's positional arguments. Only the types that the interop attributes use are known.
NamedArguments readNamedArguments(Cursor& arguments);

/// Reads `[TupleElementNames]` on a field. A null name comes back empty.
std::vector<std::string> readTupleElementNames(const Image& image, Token owner);

/// Gives what `[SupportedOSPlatform]` on `owner` itself names.
SupportedSystems readSupportedSystems(const Attributes& attributes);

/// Reads `[SupportedOSPlatform]` and `[UnsupportedOSPlatform]` on `owner` itself.
std::vector<PlatformAttribute> readPlatformAttributes(const Attributes& attributes);

/// Reads the marshaling descriptor of a field or parameter (II.23.4), which is what `[MarshalAs]` became.
std::optional<MarshalAs> readMarshalAs(const Image& image, Token owner);

}  // namespace clrlayout::metadata
