#include "layout/repair/source/imports.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/lexing/lexer.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::UsingDirective;

bool importsNamespace(const csharp::SourceText& source, const UsingDirective& directive, std::string_view nameSpace) {
  if (!directive.alias.empty() || directive.isStatic) return false;
  const std::string target = csharp::spell(source, directive.target);
  return target == nameSpace || target == fmt::format("global::{}", nameSpace);
}

bool seesNamespace(const Editor& editor, std::string_view nameSpace) {
  const std::string& own = editor.owner().nameSpace;
  if (own == nameSpace || own.starts_with(fmt::format("{}.", nameSpace))) return true;
  for (const csharp::Scope* scope = editor.part().scope; scope != nullptr; scope = scope->parent) {
    for (const UsingDirective& each : scope->syntax->usings) {
      if (importsNamespace(editor.source(), each, nameSpace)) return true;
    }
  }
  return std::ranges::any_of(csharp::syntaxTreesOf(*editor.owner().module), [&](const auto& tree) {
    return !tree->scopes.empty() && std::ranges::any_of(tree->scopes.front().usings, [&](const UsingDirective& each) {
      return each.isGlobal && importsNamespace(tree->source, each, nameSpace);
    });
  });
}

/// Finds the line of the outermost `#if` that is open at an offset.
std::optional<std::uint32_t> openConditionAt(std::string_view text, std::uint32_t offset) {
  std::vector<std::uint32_t> open;
  const std::string_view head = text.substr(0, offset);
  for (auto at = head.find('#'); at != std::string_view::npos; at = head.find('#', at + 1)) {
    if (!beginsLine(text, static_cast<std::uint32_t>(at))) continue;
    const std::string_view directive = trim(head.substr(at + 1));
    if (directive.starts_with("if")) open.push_back(startOfLine(text, static_cast<std::uint32_t>(at)));
    if (directive.starts_with("endif") && !open.empty()) open.pop_back();
  }
  return open.empty() ? std::nullopt : std::optional(open.front());
}

/// Gives the start of the first declaration with the comments that touch it, which is after any heading of the file.
std::uint32_t startOfCode(const csharp::SourceText& source) {
  const std::string_view text = source.file->text;
  csharp::Lexer lexer(source, {0, source.size()});
  while (lexer.token.isAnyOf({"extern", "global"}) && lexer.peek().isAnyOf({"alias", "using"})) {
    while (!lexer.token.isEnd() && !lexer.take().is(';')) continue;
  }
  std::uint32_t start = lexer.token.span.begin;
  if (!beginsLine(text, start)) return start;
  for (start = startOfLine(text, start); start > 0;) {
    const std::uint32_t above = startOfLine(text, start - (text.substr(0, start).ends_with("\r\n") ? 2 : 1));
    if (!trim(text.substr(above, start - above)).starts_with("///")) break;
    start = above;
  }
  return openConditionAt(text, start).value_or(start);
}

/// The namespaces of System come first, and then the others by their names.
bool isSortedBefore(std::string_view a, std::string_view b) {
  return std::pair(!a.starts_with("System"), a) < std::pair(!b.starts_with("System"), b);
}

/// Finds a place among the directives of a scope that holds whichever way `#if` goes for the declaration.
std::optional<TextEdit> placeAmongUsings(const Editor& editor, const csharp::Scope& scope, std::string_view nameSpace) {
  const std::string_view text = editor.text();
  const std::optional<std::uint32_t> condition = openConditionAt(text, editor.part().syntax->nameOffset);
  const std::string directive = fmt::format("using {};", nameSpace);
  std::optional<TextEdit> edit;
  for (const UsingDirective& each : scope.syntax->usings) {
    const auto begin = static_cast<std::uint32_t>(text.rfind("using", each.target.begin - 1));
    const std::optional<std::uint32_t> own = openConditionAt(text, begin);
    if (each.isGlobal || (own && own != condition)) continue;
    if (each.isStatic || !each.alias.empty() || isSortedBefore(nameSpace, editor.source().textOf(each.target))) {
      return edit ? edit : TextEdit{begin, begin, directive + editor.separatorAt(begin)};
    }
    const std::size_t end = text.find(';', each.target.end) + 1;
    const std::size_t lineEnd = std::min(text.find_first_of("\r\n", end), text.size());
    const std::string_view rest = trim(text.substr(end, lineEnd - end));
    const bool hasOwnLine = beginsLine(text, begin) && (rest.empty() || rest.starts_with("//"));
    edit = hasOwnLine ? TextEdit{lineEnd, lineEnd, editor.separatorAt(begin) + directive}
                      : TextEdit{end, end, ' ' + directive};
  }
  return edit;
}

TextEdit placeImport(const Editor& editor, std::string_view nameSpace) {
  for (const csharp::Scope* scope = editor.part().scope; scope != nullptr; scope = scope->parent) {
    if (std::optional<TextEdit> edit = placeAmongUsings(editor, *scope, nameSpace)) return std::move(*edit);
  }
  const std::uint32_t start = startOfCode(editor.source());
  return {start, start, fmt::format("using {};{}", nameSpace, editor.style().lineBreak)};
}

}  // namespace

void needImport(Editor& editor, std::string_view nameSpace) {
  if (seesNamespace(editor, nameSpace)) return;
  FileEdit import{editor.source().file, placeImport(editor, nameSpace)};
  const auto isSame = [&](const FileEdit& each) {
    return each.file == import.file && each.edit.text == import.edit.text;
  };
  if (std::ranges::none_of(editor.change().imports, isSame)) editor.change().imports.push_back(std::move(import));
}

}  // namespace clrlayout::repair
