// Moves the declarations of fields, and keeps every other byte of the file. The stretch from the first field to the
// last is cut into pieces: one for each declaration with its comments, and one for whatever stands between two.
//
//     struct S {                  piece   rank      struct S {
//       byte a; // first          moves    2          const int K = 1;
//       const int K = 1;          stays    -          long b;
//       long b;                   stays    0          byte c;
//       byte c;                   stays    1          byte a; // first
//     }                                             }
//
// pieces.cpp then puts each piece that moves behind the one of the rank before.

#include "layout/optimize/rewrite.h"

#include <algorithm>
#include <map>

#include "layout/csharp/edit/field_extents.h"
#include "layout/optimize/pieces.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

using csharp::FieldExtent;
using FieldRanks = std::map<std::string_view, std::size_t>;

/// Gives the name of the first directive that would cover other fields after a move, or an empty one.
std::string_view directiveIn(std::string_view text) {
  for (const std::string_view line : split(text, "\r\n")) {
    if (!line.starts_with('#')) continue;
    const std::vector<std::string_view> words = split(line.substr(1), " \t(");
    if (!words.empty() && words.front() != "region" && words.front() != "endregion") return words.front();
  }
  return {};
}

bool initializersKeepTheirOrder(const csharp::TypeExtents& type, const FieldRanks& ranks) {
  std::vector<std::size_t> running;
  for (const FieldExtent& extent : type.declarations) {
    for (const FieldExtent::Declarator& declarator : extent.declarators) {
      if (declarator.runsCode) running.push_back(ranks.at(declarator.field->name));
    }
  }
  return std::ranges::is_sorted(running);
}

std::optional<Obstacle> findTextObstacle(const csharp::TypeExtents& type, std::string_view text,
                                         const FieldRanks& ranks) {
  using enum Obstacle::Reason;
  if (type.isPositional) return Obstacle{Positional};
  std::size_t found = 0;
  for (const FieldExtent& extent : type.declarations) {
    if (extent.isCutByDirective) return Obstacle{DirectiveUnderComment};
    found += static_cast<std::size_t>(
        std::ranges::count_if(extent.declarators, [](const auto& each) { return each.field != nullptr; }));
  }
  if (found != ranks.size()) return Obstacle{SeveralParts};
  const std::size_t begin = type.declarations.front().whole.begin;
  if (const auto name = directiveIn(text.substr(begin, type.declarations.back().whole.end - begin)); !name.empty()) {
    return Obstacle{DirectiveAmongFields, std::string(name)};
  }
  // With no directive in the way, a declaration without a field is the defining half of a partial property.
  for (const FieldExtent& extent : type.declarations) {
    if (extent.declarators.front().field == nullptr) return Obstacle{PartialMember};
  }
  if (!initializersKeepTheirOrder(type, ranks)) return Obstacle{Initializers};
  return std::nullopt;
}

class PieceCutter {
 public:
  PieceCutter(std::string_view text, const FieldRanks& ranks, const FieldOrder& order)
      : text_(text), ranks_(ranks), order_(order) {}

  std::vector<Piece> pieces;

  /// Adds what lies between two declarations. That piece has no rank, so it stays where it is.
  void addBetween(std::size_t begin, std::size_t end) {
    const std::string_view between = slice(begin, end);
    const std::size_t first = between.find_first_not_of(kBlanks);
    const std::size_t last = between.find_last_not_of(kBlanks) + 1;
    if (first != std::string_view::npos) {
      Piece& piece =
          pieces.emplace_back(makePiece(between.substr(0, first), std::string(between.substr(first, last - first))));
      const std::size_t lastLine = piece.text.find_last_of("\r\n") + 1;
      piece.needsLineEnd = between.find_first_of("\r\n", last) != std::string_view::npos &&
                           piece.text.find_first_of("#/", lastLine) != std::string::npos;
    }
    space_ = between.substr(last);
  }

  /// Cuts `[A] int a, b;` into `[A] int a;` and `[A] int b;` if its fields must part. Returns false if a comment
  /// stands at such a cut.
  bool addDeclaration(const FieldExtent& extent) {
    const auto& declarators = extent.declarators;
    const std::string_view head =
        slice(extent.hasDocComment ? extent.whole.begin : extent.code.begin, declarators.front().span.begin);
    std::string lead(slice(extent.whole.begin, declarators.front().span.begin));
    for (std::size_t first = 0, last = 0; last < declarators.size(); ++last) {
      const bool isLast = last + 1 == declarators.size();
      if (!isLast && rankOf(declarators[last + 1]) == rankOf(declarators[last]) + 1 &&
          moves(declarators[last + 1]) == moves(declarators[last])) {
        continue;
      }
      if (!isLast && trim(slice(declarators[last].span.end, declarators[last + 1].span.begin)) != ",") return false;
      lead += slice(declarators[first].span.begin, isLast ? extent.whole.end : declarators[last].span.end);
      Piece& piece = pieces.emplace_back(makePiece(space_, isLast ? lead : lead + ';'));
      piece.rank = rankOf(declarators[first]);
      piece.moves = moves(declarators[first]);
      piece.needsLineEnd = isLast && extent.endsInLineComment;
      lead = head;
      first = last + 1;
    }
    return true;
  }

  void finish() { pieces.push_back(makePiece(space_, "")); }

  static constexpr std::string_view kBlanks = " \t\r\n";

 private:
  std::string_view slice(std::size_t begin, std::size_t end) const { return text_.substr(begin, end - begin); }
  std::size_t rankOf(const FieldExtent::Declarator& declarator) const { return ranks_.at(declarator.field->name); }
  bool moves(const FieldExtent::Declarator& declarator) const { return order_.moved.contains(declarator.field->name); }

  std::string_view text_;
  const FieldRanks& ranks_;
  const FieldOrder& order_;
  /// The white space in front of the next piece.
  std::string_view space_;
};

}  // namespace

FieldOrder::FieldOrder(const analysis::Reordering& reordering) {
  for (const FieldDecl* field : reordering.order) names.push_back(field->name);
  for (const FieldDecl* field : reordering.moved) moved.insert(field->name);
}

Rewrite rewriteFields(const TypeDecl& decl, const TypeDefinition& definition, const FieldOrder& order) {
  invariant(order.names.size() == definition.fields.size(), "an order names every field");
  const SourceLocation location = definition.fields.front().location;
  const std::optional<csharp::TypeExtents> type = csharp::findFieldExtents(decl, definition);
  if (!type) return Obstacle{Obstacle::Reason::UnreadableBody};
  FieldRanks ranks;
  for (const std::string& name : order.names) ranks.emplace(name, ranks.size());
  const std::string_view text = location.file->text;
  if (std::optional<Obstacle> obstacle = findTextObstacle(*type, text, ranks)) return std::move(*obstacle);

  TextEdit edit{text.find_last_not_of(PieceCutter::kBlanks, type->declarations.front().whole.begin - 1) + 1,
                text.find_first_not_of(PieceCutter::kBlanks, type->declarations.back().whole.end)};
  PieceCutter cutter(text, ranks, order);
  std::size_t done = edit.begin;
  for (const FieldExtent& extent : type->declarations) {
    cutter.addBetween(done, extent.whole.begin);
    if (!cutter.addDeclaration(extent)) return Obstacle{Obstacle::Reason::CommentInDeclaration};
    done = extent.whole.end;
  }
  cutter.addBetween(done, edit.end);
  cutter.finish();
  edit.text = rearrange(std::move(cutter.pieces));
  return edit;
}

}  // namespace clrlayout::optimize
