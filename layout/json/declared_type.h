#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "layout/io/json_document.h"
#include "layout/model/type_decl.h"

namespace clrlayout::json {

/// What a field's type is, before its names are looked up.
struct WrittenType {
  io::JsonNode type;
  std::optional<io::JsonNode> fixedLength;
  bool isStatic = false;
};

/// An entry of "types", checked against the schema.
struct DeclaredType {
  /// Its name is as written, and its generic parameters are only its own, until it is put in its place.
  TypeDecl decl;
  /// Its fields, static ones too, have no types until `fieldTypes` are resolved.
  TypeDefinition definition;
  std::vector<WrittenType> fieldTypes;
  std::optional<io::JsonNode> base;
  std::optional<io::JsonNode> assembly;
  /// What field types call it, in place of its name.
  std::string_view id;
  bool isReported = true;
  bool isResolved = false;
};

DeclaredType readType(const io::JsonNode& node);
AssemblyInfo readAssembly(const io::JsonNode& node);

}  // namespace clrlayout::json
