#include "layout/csharp/edit/field_extents.h"

#include <algorithm>
#include <map>

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {
namespace {

/// Reads a type's body without evaluating directives, so that it sees every branch.
class ExtentReader {
 public:
  ExtentReader(const SourceText& source, std::uint32_t nameOffset, const TypeDefinition& definition)
      : source_(source), text_(source.file->text), lexer_(source, {nameOffset, source.size()}) {
    for (const FieldDecl& field : definition.fields) {
      if (field.location.file == source.file) fields_[field.location.offset] = &field;
    }
  }

  /// Gives nothing if the offset `wanted` lies beyond this part of the type. Throws ReadFailure.
  std::optional<TypeExtents> read(std::uint32_t wanted) {
    const std::string_view name = lexer_.expectIdentifier().text;
    skipHeader();
    TypeExtents extents{.isPositional = !fields_.empty() && fields_.begin()->first < lexer_.token.span.begin};
    if (extents.isPositional) return extents;
    lexer_.expect('{');
    while (!lexer_.token.is('}')) {
      if (!lexer_.accept(';')) readMember(name, extents.declarations);
    }
    return wanted < lexer_.token.span.begin ? std::optional(std::move(extents)) : std::nullopt;
  }

 private:
  /// Passes type parameters, bases and constraints, and stops at the type's brace or semicolon.
  void skipHeader() {
    while (!lexer_.token.is('{') && !lexer_.token.is(';')) {
      if (lexer_.token.isEnd()) lexer_.failExpecting("'{'");
      if (!lexer_.token.opensGroup()) {
        lexer_.advance();
      } else if (!lexer_.trySkipGroup()) {
        lexer_.failExpecting("a closing bracket");
      }
    }
  }

  void readMember(std::string_view typeName, std::vector<FieldExtent>& declarations) {
    const std::uint32_t begin = lexer_.token.span.begin;
    const std::uint32_t previousEnd = lexer_.since(0).end;
    Member start;
    skipAttributes(lexer_);
    start.modifiers = parseModifiers(lexer_);
    if (lexer_.token.isAnyOf({"struct", "class", "enum", "interface", "record"}) ||
        (lexer_.token.is("delegate") && !lexer_.peek().is('*'))) {
      skipHeader();
      if (!lexer_.accept(';')) lexer_.skipGroup('{');
      return;
    }
    std::vector<Member> members;
    parseMember(lexer_, start, typeName, members);
    if (!makesField(members.front())) return;

    FieldExtent& extent = declarations.emplace_back();
    extent.whole = extent.code = lexer_.since(begin);
    for (const Member& member : members) {
      if (!extent.declarators.empty()) extent.declarators.back().span.end = member.nameOffset - 1;
      const auto found = fields_.find(member.nameOffset);
      const FieldDecl* field = found != fields_.end() ? found->second : nullptr;
      const Span initializer =
          member.kind == Member::Kind::Property ? Span{member.body.end, extent.code.end} : member.body;
      extent.declarators.push_back(
          {field, {member.nameOffset, extent.code.end - 1}, field != nullptr && runsCode(initializer, *field->type)});
    }
    for (FieldExtent::Declarator& declarator : extent.declarators) declarator.span.end = endOfCode(declarator.span);
    takeCommentsBefore(extent, afterComments(previousEnd).first);
    std::tie(extent.whole.end, extent.endsInLineComment) = afterComments(extent.code.end);
  }

  bool makesField(const Member& member) const {
    return fields_.contains(member.nameOffset) || mayHoldInstanceField(member);
  }

  /// Only `default`, and literals for a built-in type or an enum, are sure to run none of the user's code. For any
  /// other type, even `= 1` or `= null` may call an implicit conversion.
  bool runsCode(Span initializer, const TypeRef& type) const {
    const bool takesLiterals =
        type.kind == TypeRef::Kind::Primitive || (type.decl != nullptr && type.decl->kind == TypeKind::Enum);
    for (Lexer lexer(source_, initializer); !lexer.token.isEnd(); lexer.advance()) {
      const Token& token = lexer.token;
      if (token.isAnyOf({"=", ";", "!", "default"})) continue;
      const bool isName = token.kind == TokenKind::Word && !token.isAnyOf({"null", "true", "false"});
      const bool isInterpolated =
          token.kind == TokenKind::String && token.text.substr(0, 2).find('$') != std::string_view::npos;
      if (!takesLiterals || isName || isInterpolated) return true;
    }
    return false;
  }

  /// Gives the end of the last token that is not a comma, which leaves out the comments after a declarator.
  std::uint32_t endOfCode(Span span) const {
    std::uint32_t end = span.end;
    for (Lexer lexer(source_, span); !lexer.token.isEnd(); lexer.advance()) {
      if (!lexer.token.is(',')) end = lexer.token.span.end;
    }
    return end;
  }

  bool startsWith(std::uint32_t at, std::string_view wanted) const { return text_.substr(at).starts_with(wanted); }
  std::uint32_t endOfLine(std::uint32_t at) const { return source_.offsetOf(source_.endOfLine(source_.begin() + at)); }
  std::uint32_t afterBlanks(std::uint32_t at) const {
    return static_cast<std::uint32_t>(std::min(text_.find_first_not_of(" \t", at), text_.size()));
  }
  std::uint32_t afterBlockComment(std::uint32_t at) const {
    return static_cast<std::uint32_t>(std::min(text_.find("*/", at + 2), text_.size() - 2) + 2);
  }

  /// Gives the end of the comments that close the line after `codeEnd`, and whether the last is a `//` comment. Such a
  /// comment goes on for as long as the next lines have `//` in the same column:
  ///
  ///     byte a; // This comment
  ///             // moves as one.
  std::pair<std::uint32_t, bool> afterComments(std::uint32_t codeEnd) const {
    std::uint32_t end = codeEnd;
    while (startsWith(afterBlanks(end), "/*")) end = afterBlockComment(afterBlanks(end));
    const std::uint32_t next = afterBlanks(end);
    if (!startsWith(next, "//")) {
      return {next == text_.size() || text_[next] == '}' || isLineBreak(text_[next]) ? end : codeEnd, false};
    }
    const std::size_t column = next - (text_.find_last_of("\r\n", next) + 1);
    for (end = endOfLine(next); end < text_.size();) {
      const std::uint32_t line = end + (startsWith(end, "\r\n") ? 2 : 1);
      if (afterBlanks(line) != line + column || !startsWith(afterBlanks(line), "//")) break;
      end = endOfLine(line);
    }
    return {end, true};
  }

  /// Extends `whole` over the comments between `at` and the code. A comment with an empty line under it is a heading
  /// for several fields and stays where it is, unless it is a documentation comment.
  void takeCommentsBefore(FieldExtent& extent, std::uint32_t at) const {
    int breaks = 0;
    while (at < extent.code.begin) {
      const bool isComment = startsWith(at, "//") || startsWith(at, "/*");
      if (isComment) {
        extent.whole.begin = std::min(extent.whole.begin, at);
        extent.hasDocComment |= startsWith(at, "///") || startsWith(at, "/**");
        at = startsWith(at, "//") ? endOfLine(at) : afterBlockComment(at);
        breaks = 0;
      } else if (text_[at] == '#') {
        extent.isCutByDirective |= extent.hasDocComment;
        extent.whole.begin = extent.code.begin;
        at = endOfLine(at);
      } else {
        if (isLineBreak(text_[at]) && !startsWith(at, "\r\n")) ++breaks;
        if (breaks > 1 && !extent.hasDocComment) extent.whole.begin = extent.code.begin;
        ++at;
      }
    }
  }

  const SourceText& source_;
  std::string_view text_;
  Lexer lexer_;
  std::map<std::uint32_t, const FieldDecl*> fields_;
};

std::string_view wordBefore(std::string_view text, std::size_t offset) {
  const std::size_t end = offset == 0 ? 0 : text.find_last_not_of(" \t\r\n", offset - 1) + 1;
  std::size_t begin = end;
  while (begin > 0 && isAsciiWordCharacter(text[begin - 1])) --begin;
  return text.substr(begin, end - begin);
}

}  // namespace

std::optional<TypeExtents> findFieldExtents(const TypeDecl& decl, const TypeDefinition& definition) {
  const SourceLocation first = definition.fields.front().location;
  if (!first.hasLine()) return std::nullopt;
  const SourceText source(*first.file);
  const std::string_view text = first.file->text;
  const auto readAt = [&](std::size_t name) -> std::optional<TypeExtents> {
    const std::string_view keyword = wordBefore(text, name);
    if (keyword != "struct" && keyword != "class" && keyword != "record") return std::nullopt;
    try {
      return ExtentReader(source, static_cast<std::uint32_t>(name), definition).read(first.offset);
    } catch (const ReadFailure&) {
      return std::nullopt;
    }
  };
  if (decl.location.file == first.file && decl.location.offset < first.offset) {
    if (auto extents = readAt(decl.location.offset)) return extents;
  }
  // The type's location is that of its first part. A later part is found by the nearest head above the field.
  const std::string_view name = withoutArity(decl.name);
  for (std::size_t at = first.offset; at > 0 && (at = text.rfind(name, at - 1)) != std::string_view::npos;) {
    if (isAsciiWordCharacter(text[at + name.size()])) continue;
    if (auto extents = readAt(at)) return extents;
  }
  return std::nullopt;
}

}  // namespace clrlayout::csharp
