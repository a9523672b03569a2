#pragma once

#include <set>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"
#include "layout/support/text_edit.h"

namespace clrlayout::optimize {

/// Why a type is left as it is.
struct Obstacle {
  /// Stable, for scripts: "native", "raw-bytes", "public"...
  std::string_view kind;
  std::string message;
};

/// An order of a type's fields, by their names in metadata.
struct FieldOrder {
  std::vector<std::string> names;
  std::set<std::string> moved;
};

/// An edit of the file that declares the fields, or else an obstacle with a `kind`.
struct Rewrite {
  TextEdit edit;
  Obstacle obstacle;
};

/// Moves declarations, each with its attributes and comments, and keeps every other byte. The type is C#.
Rewrite rewriteFields(const TypeDecl& decl, const TypeDefinition& definition, const FieldOrder& order);

}  // namespace clrlayout::optimize
