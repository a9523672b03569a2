#include "layout/optimize/rewrite.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/csharp/edit/field_extents.h"
#include "layout/optimize/pieces.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

using csharp::FieldExtent;
using FieldRanks = std::map<std::string_view, std::size_t>;

/// The first directive that would cover other fields after a move.
std::string_view directiveIn(std::string_view text) {
  for (const std::string_view line : split(text, "\r\n")) {
    if (!line.starts_with('#')) continue;
    const std::vector<std::string_view> words = split(line.substr(1), " \t(");
    if (!words.empty() && words.front() != "region" && words.front() != "endregion") return words.front();
  }
  return {};
}

template <typename Counts>
bool keepsOrderOf(const csharp::TypeExtents& type, const FieldRanks& ranks, Counts counts) {
  std::vector<std::size_t> counted;
  for (const FieldExtent& extent : type.declarations) {
    for (const FieldExtent::Declarator& declarator : extent.declarators) {
      if (counts(extent, declarator)) counted.push_back(ranks.at(declarator.field->name));
    }
  }
  return std::ranges::is_sorted(counted);
}

Obstacle findTextObstacle(const csharp::TypeExtents& type, std::string_view text, const FieldRanks& ranks) {
  if (type.isPositional) return {"positional", "its fields follow the parameters of its primary constructor"};
  std::size_t found = 0;
  for (const FieldExtent& extent : type.declarations) {
    if (extent.isCutByDirective) return {"directive", "a directive stands between a field and its documentation"};
    found += static_cast<std::size_t>(
        std::ranges::count_if(extent.declarators, [](const auto& each) { return each.field != nullptr; }));
  }
  if (found != ranks.size()) return {"partial", "its fields are in more than one part of a partial type"};
  const std::size_t begin = type.declarations.front().whole.begin;
  if (const auto name = directiveIn(text.substr(begin, type.declarations.back().whole.end - begin)); !name.empty()) {
    return {"directive", fmt::format("#{} stands among its fields, and a move could change what it covers", name)};
  }
  for (const FieldExtent& extent : type.declarations) {
    if (extent.declarators.front().field == nullptr) return {"partial", "it has a partial member among its fields"};
  }
  if (!keepsOrderOf(type, ranks, [](const auto& /*extent*/, const auto& declarator) { return declarator.runsCode; })) {
    return {"initializers", "its field initializers would run in another order"};
  }
  if (type.isRecord &&
      !keepsOrderOf(type, ranks, [](const auto& extent, const auto& /*each*/) { return extent.isPublic; })) {
    return {"record", "it is a record, whose ToString prints its members in their order"};
  }
  return {};
}

class PieceCutter {
 public:
  PieceCutter(std::string_view text, const FieldRanks& ranks, const FieldOrder& order)
      : text_(text), ranks_(ranks), order_(order) {}

  std::vector<Piece> pieces;

  /// What lies between two declarations, which stays where it is.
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

  /// `int a, b;` is cut where its fields part. False if a comment is in the way.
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
  std::string_view space_;
};

}  // namespace

Rewrite rewriteFields(const TypeDecl& decl, const TypeDefinition& definition, const FieldOrder& order) {
  const SourceLocation location = definition.fields.front().location;
  const std::optional<csharp::TypeExtents> type = csharp::findFieldExtents(decl, definition);
  if (!type) return {.obstacle = {"directive", "its body cannot be read with every branch of #if at once"}};
  FieldRanks ranks;
  for (const std::string& name : order.names) ranks.emplace(name, ranks.size());
  const std::string_view text = location.file->text;
  if (Obstacle obstacle = findTextObstacle(*type, text, ranks); !obstacle.kind.empty()) {
    return {.obstacle = std::move(obstacle)};
  }

  TextEdit edit{text.find_last_not_of(PieceCutter::kBlanks, type->declarations.front().whole.begin - 1) + 1,
                text.find_first_not_of(PieceCutter::kBlanks, type->declarations.back().whole.end)};
  PieceCutter cutter(text, ranks, order);
  std::size_t done = edit.begin;
  for (const FieldExtent& extent : type->declarations) {
    cutter.addBetween(done, extent.whole.begin);
    if (!cutter.addDeclaration(extent)) {
      return {.obstacle = {"comment", "a declaration of several fields must be split, and has comments between them"}};
    }
    done = extent.whole.end;
  }
  cutter.addBetween(done, edit.end);
  cutter.finish();
  edit.text = rearrange(std::move(cutter.pieces));
  return {.edit = std::move(edit)};
}

}  // namespace clrlayout::optimize
