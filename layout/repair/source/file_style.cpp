#include "layout/repair/source/file_style.h"

#include <algorithm>

#include "layout/csharp/lexing/lexer.h"
#include "layout/model/type_ref.h"

namespace clrlayout::repair {
namespace {

std::uint32_t endOfBlanks(std::string_view text, std::uint32_t offset) {
  return static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t", offset), text.size()));
}

void countTypeNames(const csharp::SourceText& source, FileStyle& style) {
  int leadOfIntPtr = 0;
  int leadOfSystemNames = 0;
  for (csharp::Lexer lexer(source, {0, source.size()}); !lexer.token.isEnd(); lexer.advance()) {
    const csharp::Token& token = lexer.token;
    if (token.kind != csharp::TokenKind::Word) continue;
    if (token.isAnyOf({"IntPtr", "UIntPtr"})) ++leadOfIntPtr;
    if (token.isAnyOf({"nint", "nuint"})) --leadOfIntPtr;
    if (token.isAnyOf({"Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64"})) ++leadOfSystemNames;
    if (token.isAnyOf({"short", "ushort", "int", "uint", "long", "ulong"})) --leadOfSystemNames;
  }
  style.prefersIntPtr = leadOfIntPtr > 0;
  style.prefersSystemNames = leadOfSystemNames > 0;
}

}  // namespace

FileStyle styleOf(const csharp::SyntaxTree& tree) {
  const std::string_view text = tree.source.file->text;
  FileStyle style;
  if (const std::size_t first = text.find_first_of("\r\n"); first != std::string_view::npos && text[first] == '\r') {
    style.lineBreak = text.substr(first).starts_with("\r\n") ? "\r\n" : "\r";
  }
  countTypeNames(tree.source, style);
  for (const csharp::TypeDeclaration& type : tree.types) {
    if (type.members.empty() || type.kind == TypeKind::Delegate) continue;
    const std::string_view outer = indentAt(text, type.nameOffset);
    const std::string_view inner = indentAt(text, type.members.front().nameOffset);
    if (inner.size() <= outer.size() || !inner.starts_with(outer)) continue;
    style.indent = inner.substr(outer.size());
    style.breaksBeforeBrace = beginsLine(text, static_cast<std::uint32_t>(text.find('{', type.nameOffset)));
    break;
  }
  return style;
}

std::uint32_t startOfLine(std::string_view text, std::uint32_t offset) {
  return offset == 0 ? 0 : static_cast<std::uint32_t>(text.find_last_of("\r\n", offset - 1) + 1);
}

std::string_view indentAt(std::string_view text, std::uint32_t offset) {
  const std::uint32_t start = startOfLine(text, offset);
  return text.substr(start, endOfBlanks(text, start) - start);
}

bool beginsLine(std::string_view text, std::uint32_t offset) {
  return offset == 0 || text.find_last_not_of(" \t", offset - 1) == std::string_view::npos ||
         std::string_view("\r\n").find(text[text.find_last_not_of(" \t", offset - 1)]) != std::string_view::npos;
}

csharp::Span withItsSpace(std::string_view text, csharp::Span span) {
  const std::uint32_t next = endOfBlanks(text, span.end);
  const std::string_view rest = text.substr(next);
  if (!rest.empty() && rest.front() != '\r' && rest.front() != '\n') return {span.begin, next};
  if (!beginsLine(text, span.begin)) {
    return {static_cast<std::uint32_t>(text.find_last_not_of(" \t", span.begin - 1) + 1), next};
  }
  const std::uint32_t lineBreak = rest.starts_with("\r\n") ? 2 : 1;
  return {startOfLine(text, span.begin), rest.empty() ? next : next + lineBreak};
}

}  // namespace clrlayout::repair
