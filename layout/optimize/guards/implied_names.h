#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "layout/csharp/lexing/lexer.h"

/// Some members are used without their name being written. The guards go by names, so such a member is given one that
/// no identifier can have, and code that may use it is taken to mention that name.
///
///     w["a"] = s;      mentions kIndexerName, which every indexer declares
///     w += s;          mentions "+", which `operator +`, `operator ++` and `operator +=` declare
///     w = new(s);      mentions kConstructorName, which every constructor declares beside its type's name
///     new W { s }      mentions "Add"
namespace clrlayout::optimize {

inline constexpr std::string_view kIndexerName = "[]";
inline constexpr std::string_view kConstructorName = "new()";
/// A conversion, `operator true` and `operator false` leave no trace where they are used, so all code mentions this.
inline constexpr std::string_view kConversionName = "(T)";

/// `symbol` is the text of the token after `operator`, or is empty for a conversion.
std::string_view nameOfOperator(std::string_view symbol);

/// Lists the names that `code` mentions without spelling them. Some may be listed twice.
std::vector<std::string_view> impliedNamesIn(std::span<const csharp::Token> code);

}  // namespace clrlayout::optimize
