#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout::optimize {

/// A declaration with its comments, or the text between two of them, and the white space in front.
struct Piece {
  /// The line ends in front of it, and what follows the last of them.
  std::string_view breaks;
  std::string_view indent;
  std::string text;
  /// A declaration's place in the new order.
  std::optional<std::size_t> rank;
  bool moves = false;
  /// It ends in a `//` comment or a directive.
  bool needsLineEnd = false;
};

Piece makePiece(std::string_view space, std::string text);

/// Puts each piece that moves after the declaration that precedes it in rank. Empty lines are neither gained nor
/// lost. The last piece has no text, and some declaration stays.
std::string rearrange(std::vector<Piece> pieces);

}  // namespace clrlayout::optimize
