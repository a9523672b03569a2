#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout::optimize {

/// A declaration with its comments, or the text between two of them, and the white space in front.
struct Piece {
  /// The white space in front is split after its last line end.
  std::string_view breaks;
  std::string_view indent;
  std::string text;
  /// A declaration's place in the new order. The text between declarations has none.
  std::optional<std::size_t> rank;
  bool moves = false;
  /// It ends in a `//` comment or a directive, so nothing may follow it on its line.
  bool needsLineEnd = false;
};

Piece makePiece(std::string_view space, std::string text);

/// Joins the pieces, with each one that moves next to the declaration that precedes it in rank. Empty lines are neither
/// gained nor lost. The last piece holds only the white space at the end, and at least one declaration stays.
std::string rearrange(std::vector<Piece> pieces);

}  // namespace clrlayout::optimize
