#pragma once

#include <set>
#include <string>
#include <variant>
#include <vector>

#include "layout/analysis/reorder.h"
#include "layout/optimize/obstacle.h"
#include "layout/support/text_edit.h"

namespace clrlayout::optimize {

/// An order of a type's fields. It goes by their names in metadata, and so holds in any snapshot of the type.
struct FieldOrder {
  FieldOrder() = default;
  explicit FieldOrder(const analysis::Reordering& reordering);

  std::vector<std::string> names;
  /// The other fields keep their order among themselves.
  std::set<std::string> moved;
};

/// An edit of the file that declares the fields, or the reason why there is none.
using Rewrite = std::variant<TextEdit, Obstacle>;

/// Moves the declarations of a C# type's fields, each with its attributes and comments. This does not ask whether
/// anything depends on the order; GuardedRewriter does.
Rewrite rewriteFields(const TypeDecl& decl, const TypeDefinition& definition, const FieldOrder& order);

}  // namespace clrlayout::optimize
