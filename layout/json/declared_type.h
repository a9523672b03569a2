#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "layout/io/json_document.h"
#include "layout/model/type_decl.h"

namespace clrlayout::json {

/// A field's type as the file spells it, before its names are looked up.
struct WrittenType {
  io::JsonNode type;
  std::optional<io::JsonNode> fixedLength;
  bool isStatic = false;
};

/// An entry of "types", checked against the schema.
struct DeclaredType {
  /// Until the module places the type, its name is as written, and its generic parameters are only its own.
  TypeDecl decl;
  /// Its instance and static fields have no types until `fieldTypes`, which is in the file's order, has been resolved.
  TypeDefinition definition;
  std::vector<WrittenType> fieldTypes;
  /// The base of a class, or the underlying type of an enum.
  std::optional<io::JsonNode> base;
  std::optional<io::JsonNode> assembly;
  /// If this is not empty, field types refer to the type by it and not by its name.
  std::string_view id;
  bool isReported = true;
  bool isResolved = false;
};

/// These two throw InputError for an entry that breaks the schema.
DeclaredType readType(const io::JsonNode& node);
AssemblyInfo readAssembly(const io::JsonNode& node);

}  // namespace clrlayout::json
