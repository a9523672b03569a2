#include "layout/csharp/edit/signature_text.h"

#include <algorithm>

#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {
namespace {

/// Reads a parameter up to the end of its type.
ValueText readValueText(Lexer& lexer) {
  const std::uint32_t begin = lexer.token.span.begin;
  ValueText value{.attributes = skipAttributes(lexer)};
  value.isThis = lexer.accept("this");
  const std::uint32_t keywords = lexer.token.span.begin;
  while (lexer.token.isAnyOf({"ref", "in", "out", "params", "this", "scoped"})) {
    value.isParams |= lexer.token.is("params");
    value.isThis |= lexer.token.is("this");
    const RefKind kind = parseRefKind(lexer);
    if (kind == RefKind::None) lexer.advance();
    if (kind != RefKind::None) value.refKind = kind;
  }
  value.keywords = {keywords, lexer.token.span.begin};
  value.type = skipType(lexer);
  value.whole = lexer.since(begin);
  return value;
}

std::vector<ValueText> readParameterTexts(const SourceText& source, Span list) {
  std::vector<ValueText> parameters;
  for (Lexer lexer(source, list); !lexer.token.isEnd() && !lexer.token.is("__arglist"); lexer.accept(',')) {
    ValueText& value = parameters.emplace_back(readValueText(lexer));
    value.name = lexer.expectIdentifier().text;
    if (lexer.accept('=')) value.defaultValue = skipExpression(lexer);
    value.whole = lexer.since(value.whole.begin);
  }
  return parameters;
}

/// The tree does not say where a member's modifiers begin, so the text is read from `from`, which lies before it.
void findExtent(SignatureText& text, std::uint32_t from) {
  const Member& member = *text.member;
  const std::uint32_t inside = member.type.empty() ? member.nameOffset : member.type.begin;
  Lexer lexer(*text.source, {from, text.source->size()});
  text.previousEnd = from;
  text.code.begin = text.afterAttributes = lexer.token.span.begin;
  while (lexer.token.span.begin < inside && !lexer.token.isEnd()) {
    if (lexer.token.is('[')) {
      lexer.skipGroup('[');
      text.afterAttributes = lexer.token.span.begin;
    } else if (const Token token = lexer.take(); token.isAnyOf({";", "{", "}"})) {
      text.previousEnd = token.span.end;
      text.code.begin = text.afterAttributes = lexer.token.span.begin;
    }
  }
  if (!member.attributes.empty()) text.code.begin = member.attributes.begin;
  text.code.end = member.body.end;
  if (member.kind != Member::Kind::Field && !member.body.empty()) return;
  while (!lexer.token.isEnd() && !lexer.take().is(';')) {
  }
  text.code.end = lexer.since(inside).end;
}

SignatureText readSignatureText(const SourceText& source, const TypeDeclaration* type, const Member& member,
                                std::uint32_t from) {
  SignatureText text{.source = &source, .type = type, .member = member};
  text.result = {.whole = member.type,
                 .attributes = member.attributes,
                 .keywords = {member.type.begin, member.type.begin},
                 .type = member.type,
                 .refKind = member.has(modifier::kRef) ? RefKind::Ref : RefKind::None,
                 .isResult = true};
  if (member.kind == Member::Kind::Method) text.parameters = readParameterTexts(source, member.parameters);
  findExtent(text, from);
  return text;
}

std::optional<SignatureText> findLocalFunction(const SourceText& source, Span body, std::uint32_t offset) {
  if (!body.contains({offset, offset})) return std::nullopt;
  for (const Member& local : localExterns(source, body)) {
    if (local.nameOffset == offset) return readSignatureText(source, nullptr, local, local.attributes.begin);
  }
  return std::nullopt;
}

std::optional<SignatureText> findInType(const SourceText& source, const TypeDeclaration& type, std::uint32_t offset) {
  if (type.kind == TypeKind::Delegate) {
    if (type.nameOffset != offset) return std::nullopt;
    return readSignatureText(source, &type, type.members.front(), type.span.begin);
  }
  const auto next = std::ranges::upper_bound(type.members, offset, {}, &Member::nameOffset);
  if (next == type.members.begin()) return std::nullopt;
  const Member& member = next[-1];
  if (member.nameOffset != offset) return findLocalFunction(source, member.body, offset);
  auto first = next - 1;
  while (first != type.members.begin() && first[-1].type.begin == member.type.begin) --first;
  return readSignatureText(source, &type, member,
                           (first == type.members.begin() ? type.nameOffset : first[-1].nameOffset));
}

/// Gives what a pointer, an array, a span or a `?` is made of, and null for any other type.
const TypeSyntax* elementSyntaxOf(const TypeSyntax& type) {
  using enum TypeSyntax::Kind;
  if (type.kind == Pointer || type.kind == Array || type.kind == Nullable) return &type.elements.front();
  if (type.kind != Name || type.segments.back().arguments.size() != 1) return nullptr;
  const NameSegment& last = type.segments.back();
  return last.name == "Span" || last.name == "ReadOnlySpan" ? &last.arguments.front() : nullptr;
}

}  // namespace

std::optional<SignatureText> findSignatureText(const SyntaxTree& tree, std::uint32_t offset) {
  for (const TypeDeclaration& type : tree.types) {
    if (!type.span.contains({offset, offset})) continue;
    if (auto text = findInType(tree.source, type, offset)) return text;
  }
  return findLocalFunction(tree.source, tree.statements, offset);
}

std::optional<SignatureText> functionPointerIn(const SourceText& source, Span type) {
  Lexer lexer(source, partOfType(source, type));
  if (!lexer.accept("delegate")) return std::nullopt;
  SignatureText text{.source = &source};
  const std::uint32_t afterStar = lexer.take().span.end;
  while (!lexer.token.is('<')) lexer.advance();
  text.convention = lexer.since(afterStar);
  do {
    lexer.advance();
    text.parameters.push_back(readValueText(lexer));
  } while (lexer.token.is(','));
  text.result = text.parameters.back();
  text.result.isResult = true;
  text.parameters.pop_back();
  return text;
}

Span partOfType(const SourceText& source, Span type, int layers) {
  Lexer lexer(source, type);
  const TypeSyntax whole = parseType(lexer);
  const TypeSyntax* part = &whole;
  for (; layers > 0 && elementSyntaxOf(*part) != nullptr; part = elementSyntaxOf(*part)) {
    if (part->kind != TypeSyntax::Kind::Nullable) --layers;
  }
  // The span of a type leaves out the `*`, `?` and `[]` after it.
  Lexer rest(source, {part->span.end, type.end});
  using enum TypeSyntax::Kind;
  const std::uint32_t begin = part->span.begin;
  for (; part->kind == Pointer || part->kind == Array || part->kind == Nullable; part = &part->elements.front()) {
    if (rest.token.is('[')) {
      rest.skipGroup('[');
    } else {
      rest.advance();
    }
  }
  return {begin, rest.since(part->span.end).end};
}

}  // namespace clrlayout::csharp
