#include "layout/repair/source/editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::repair {
namespace {

/// The modifiers of a declaration, which follow its attributes.
struct ModifierWords {
  bool hasUnsafe = false;
  /// Where `unsafe` belongs: after the others, but before those that must come last.
  std::uint32_t placeForUnsafe = 0;
};

ModifierWords readModifierWords(const csharp::SourceText& source, csharp::Span attributes) {
  ModifierWords words;
  csharp::Lexer lexer(source, {attributes.end, source.size()});
  for (; lexer.token.modifier != 0 && !lexer.token.isAnyOf({"partial", "ref", "fixed"}); lexer.advance()) {
    words.hasUnsafe |= lexer.token.is("unsafe");
  }
  words.placeForUnsafe = lexer.token.span.begin;
  return words;
}

bool holdsDirective(std::string_view text, csharp::Span span) {
  const std::string_view head = text.substr(0, span.end);
  for (auto at = head.find('#', span.begin); at != std::string_view::npos; at = head.find('#', at + 1)) {
    if (beginsLine(text, static_cast<std::uint32_t>(at))) return true;
  }
  return false;
}

}  // namespace

Editor::Editor(Workbench& bench, Change& change, const TypeDecl& owner, SourceLocation place)
    : bench_(bench), change_(change), owner_(owner) {
  for (const csharp::Part& each : csharp::partsOf(owner)) {
    if (each.source().file == place.file && each.syntax->span.contains({place.offset, place.offset})) part_ = &each;
  }
  if (part_ != nullptr) return;
  throw Declined{owner.assembly->isFramework ? fmt::format("{} is a type of the framework", owner.name)
                                             : "its C# source is not among the inputs",
                 Declined::Advice::Stands};
}

void Editor::replace(csharp::Span span, std::string newText) {
  if (holdsDirective(text(), span)) throw Declined{"a directive stands in the code that would change"};
  if (source().textOf(span) == newText) return;
  change_.edits.push_back({source().file, {span.begin, span.end, std::move(newText)}});
}

std::string Editor::separatorAt(std::uint32_t offset) const {
  return beginsLine(text(), offset) ? fmt::format("{}{}", style().lineBreak, indentAt(text(), offset)) : " ";
}

bool Editor::isInUnsafeContext(const csharp::Member* member) const {
  if (member != nullptr && readModifierWords(source(), member->attributes).hasUnsafe) return true;
  const std::vector<csharp::TypeDeclaration>& types = part_->scope->tree->types;
  for (const csharp::TypeDeclaration* type = part_->syntax;; type = &types[type->enclosing]) {
    if (readModifierWords(source(), type->attributes).hasUnsafe) return true;
    if (type->enclosing == csharp::kNoIndex) return false;
  }
}

void Editor::needUnsafe(const csharp::Member* member) {
  if (isInUnsafeContext(member)) return;
  if (!dialect().allowsUnsafe)
    throw Declined{"it needs unsafe code, which the project does not allow", Declined::Advice::Refuted};
  change_.assumesUnsafe |= !dialect().isUnsafeStated;
  const bool marksType =
      member == nullptr || member->kind == csharp::Member::Kind::Field || owner_.kind == TypeKind::Delegate;
  const csharp::Span attributes = marksType ? part_->syntax->attributes : member->attributes;
  const std::uint32_t place = readModifierWords(source(), attributes).placeForUnsafe;
  const auto isMade = [&](const FileEdit& each) {
    return each.file == source().file && each.edit.begin == place && each.edit.text == "unsafe ";
  };
  if (std::ranges::none_of(change_.edits, isMade)) insert(place, "unsafe ");
}

}  // namespace clrlayout::repair
