#pragma once

#include <span>
#include <unordered_set>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::built {

/// Finds the files that an edit may bear on: the `edited` ones, those that mention a type of theirs, those that mention
/// a type of one of those, and so on. It goes by words and binds nothing, so it may find too many, but never too few.
std::unordered_set<const csharp::SyntaxTree*> reachOfEdits(std::span<const csharp::SyntaxTree* const> all,
                                                           std::span<const csharp::SyntaxTree* const> edited);

}  // namespace clrlayout::built
