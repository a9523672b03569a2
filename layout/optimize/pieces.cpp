#include "layout/optimize/pieces.h"

#include <algorithm>

#include "layout/support/invariant.h"

namespace clrlayout::optimize {
namespace {

void swapSpace(Piece& a, Piece& b) {
  // Each keeps its own indentation, as long as both start a line.
  if (a.breaks.empty() || b.breaks.empty()) std::swap(a.indent, b.indent);
  std::swap(a.breaks, b.breaks);
}

/// An empty line separates groups of fields. If the piece after it moves away, the line stays for the next piece. So
/// does the space after the opening brace.
void leaveSpaceBehind(std::vector<Piece>& pieces) {
  bool isFirst = true;
  for (std::size_t i = 0; i + 2 < pieces.size(); ++i) {
    isFirst = isFirst && pieces[i].moves;
    const bool passesOn = isFirst ? !pieces[i].breaks.empty() : pieces[i].breaks.size() > pieces[i + 1].breaks.size();
    if (pieces[i].moves && passesOn) swapSpace(pieces[i], pieces[i + 1]);
  }
}

/// Gives a line end and an indentation in the file's own style, for a piece that must start a line and would not.
std::string freshLine(const std::vector<Piece>& pieces) {
  const auto model = std::ranges::find_if(pieces, [](const Piece& piece) { return !piece.breaks.empty(); });
  return std::string(model->breaks.ends_with("\r\n") ? "\r\n" : model->breaks.substr(model->breaks.size() - 1))
      .append(model->indent);
}

}  // namespace

Piece makePiece(std::string_view space, std::string text) {
  const std::size_t lineStart = space.find_last_of("\r\n") + 1;
  return {space.substr(0, lineStart), space.substr(lineStart), std::move(text)};
}

std::string rearrange(std::vector<Piece> pieces) {
  const bool hasLines = std::ranges::any_of(pieces, [](const Piece& piece) { return !piece.breaks.empty(); });
  const std::string newLine = hasLines ? freshLine(pieces) : "\n";
  leaveSpaceBehind(pieces);
  std::vector<Piece*> ranked;
  for (Piece& piece : pieces) {
    if (piece.rank) ranked.push_back(&piece);
  }
  std::ranges::sort(ranked, {}, &Piece::rank);
  auto next = ranked.begin();
  const auto firstToStay = std::ranges::find(ranked, false, &Piece::moves);
  invariant(firstToStay != ranked.end(), "some field keeps its place");
  // A piece that moves to the very front takes over the space that was there.
  if (firstToStay != next) swapSpace(**firstToStay, **next);

  std::string text;
  bool isLineOpen = false;
  const auto append = [&](const Piece& piece) {
    if (isLineOpen && piece.breaks.empty()) {
      text += newLine;
    } else {
      text.append(piece.breaks).append(piece.indent);
    }
    text += piece.text;
    isLineOpen = piece.needsLineEnd;
  };
  for (const Piece& piece : pieces) {
    if (!piece.rank) {
      append(piece);
    } else if (!piece.moves) {
      while (next != ranked.end() && ((*next)->moves || *next == &piece)) append(**next++);
    }
  }
  return text;
}

}  // namespace clrlayout::optimize
