// Decides which types a syntax error makes untrustworthy, so that the others can still be laid out.
//
//     struct Good { int a; }
//     struct Outer { struct Bad { int a int b; } int c; }
//
// Here the error lies within Bad, so Good and Outer keep their layouts. An error in a using directive reaches every
// type of the file. A brace too many or too few is harder, since the parser cannot know which one is at fault. Then
// only the types whose indentation shows them to be whole are trusted.

#include "layout/csharp/syntax/damage.h"

#include <algorithm>

#include "layout/csharp/lexing/characters.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

/// Gives the width of the space before `offset`, if nothing else is before it on its line.
std::optional<std::size_t> indentationAt(std::string_view text, std::size_t offset) {
  std::size_t start = offset;
  while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t')) --start;
  return start == 0 || isLineBreak(text[start - 1]) ? std::optional(offset - start) : std::nullopt;
}

/// Where braces do not pair up, any of them may be the one at fault. A type is trusted only if it is laid out as
/// whole: its end is under its start, or on the same line as its name.
bool looksWhole(const SyntaxTree& tree, const TypeDeclaration& type) {
  const std::string_view text = tree.source.file->text;
  const auto indentation = indentationAt(text, type.span.begin);
  if (!indentation) return false;
  const std::string_view fromName = tree.source.textOf({type.nameOffset, type.span.end});
  if (fromName.find_first_of("\r\n") == std::string_view::npos) return true;
  if (indentationAt(text, type.span.end - 1) != indentation) return false;
  if (type.members.empty()) return true;
  const std::size_t line = text.find_last_of("\r\n", type.members.front().nameOffset) + 1;
  return line > type.nameOffset && text.find_first_not_of(" \t", line) - line > *indentation;
}

void blameBraces(SyntaxTree& tree, const Damage& damage) {
  SourceText& source = tree.source;
  // An unclosed comment, string, body or #if, or a merge conflict, explains the braces better than they do themselves.
  auto cause = std::ranges::find(source.errors, true, &SyntaxError::hidesDeclarations);
  if (cause == source.errors.end()) {
    source.report(*damage.unbalancedBrace);
    cause = std::ranges::find(source.errors, true, &SyntaxError::hidesDeclarations);
  }
  invariant(cause != source.errors.end(), "an unbalanced brace leaves an error that hides declarations");
  const auto index = static_cast<std::uint32_t>(cause - source.errors.begin());

  std::vector<bool> isSuspect(tree.types.size());
  for (const std::uint32_t type : damage.illEndedTypes) isSuspect[type] = true;
  // After a scope has been closed too early, what follows has the wrong name.
  const bool hasStrayBrace = source.file->text[damage.unbalancedBrace->offset] == '}';
  bool followsSuspect = false;
  for (std::size_t i = 0; i < tree.types.size(); ++i) {
    TypeDeclaration& type = tree.types[i];
    const bool isInSuspect = type.enclosing != kNoIndex && isSuspect[type.enclosing];
    const bool mayHaveLeftScope = followsSuspect && hasStrayBrace && tree.scopes.size() > 1 && type.scope == 0;
    isSuspect[i] = isSuspect[i] || isInSuspect || mayHaveLeftScope || !looksWhole(tree, type);
    followsSuspect = followsSuspect || isSuspect[i];
    if (isSuspect[i] && type.error == kNoIndex) type.error = index;
  }
}

/// Gives the side of a merge conflict that is not read, or nothing for any other error.
std::string_view unreadSideOf(const SourceText& source, Span affected) {
  const std::string_view text = source.textOf(affected);
  return text.starts_with("<<<<<<<") ? trim(text.substr(0, text.find("======="))) : "";
}

/// Marks each type that an error touches, except those that only enclose another type that holds all of the error.
void blameError(SyntaxTree& tree, std::uint32_t index, bool isFileWide) {
  Span affected = tree.source.errors[index].affected;
  const std::string_view unread = unreadSideOf(tree.source, affected);
  const TypeDeclaration* holder = nullptr;
  for (const TypeDeclaration& type : tree.types) {
    if (type.span.contains(affected)) holder = &type;
  }
  for (const std::string_view directive : {"using ", "namespace ", "module:"}) {
    isFileWide = isFileWide || (holder == nullptr && unread.find(directive) != std::string_view::npos);
  }
  // If the unread side ends in an attribute, that belongs to the next type, which is then affected too.
  const auto next = std::ranges::find_if(tree.types, [&](const auto& type) { return type.span.begin >= affected.end; });
  if (unread.ends_with(']') && next != tree.types.end()) affected.end = next->span.begin + 1;
  for (TypeDeclaration& type : tree.types) {
    const bool onlyEncloses = holder != &type && type.span.contains(affected);
    if (type.error == kNoIndex && (isFileWide || (type.span.overlaps(affected) && !onlyEncloses))) type.error = index;
  }
}

}  // namespace

void assessDamage(SyntaxTree& tree, const Damage& damage) {
  for (std::uint32_t index = 0; index < tree.source.errors.size(); ++index) {
    const Span affected = tree.source.errors[index].affected;
    blameError(tree, index,
               std::ranges::any_of(damage.fileWide, [affected](Span span) { return span.overlaps(affected); }));
  }
  if (damage.unbalancedBrace) blameBraces(tree, damage);
}

}  // namespace clrlayout::csharp
