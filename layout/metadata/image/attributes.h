#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "layout/metadata/image/image.h"
#include "layout/model/type_decl.h"

namespace clrlayout::metadata {

struct TypeName {
  std::string_view nameSpace;
  std::string_view name;

  bool operator==(const TypeName&) const = default;
};

/// Empty unless `type` is a TypeDef or a TypeRef.
TypeName nameOfType(const Image& image, Token type);

/// The attributes that matter here. Like the runtime, we know them by name, whichever assembly declares them.
enum class Attribute : std::uint8_t {
  CompilerGenerated,
  DisableRuntimeMarshalling,
  ExtendedLayout,
  FixedBuffer,
  InlineArray,
  InternalsVisibleTo,
  IsByRefLike,
  LibraryImport,
  MarshalUsing,
  NativeMarshalling,
  ReferenceAssembly,
  SupportedOsPlatform,
  TargetFramework,
};

/// The arguments of each `attribute` on `owner` (ECMA-335 II.23.3), after their prolog.
std::vector<Cursor> findAttributes(const Image& image, Token owner, Attribute attribute);
std::optional<Cursor> findAttribute(const Image& image, Token owner, Attribute attribute);
bool hasAttribute(const Image& image, Token owner, Attribute attribute);

/// Empty for null.
std::string_view readStringArgument(Cursor& arguments);

/// What `[SupportedOSPlatform]` on `owner` itself names.
SupportedSystems readSupportedSystems(const Image& image, Token owner);

/// The marshaling descriptor of a field or parameter (II.23.4).
std::optional<MarshalAs> readMarshalAs(const Image& image, Token owner);

}  // namespace clrlayout::metadata
