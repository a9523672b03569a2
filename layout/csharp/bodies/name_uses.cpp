// Finds the uses of one name in a body, in a single pass. In C# a local hides an outer name in its whole scope, even
// before its declaration, so uses are collected as they come and dropped when a scope that declares the name closes:
//
//     { F(x); { G(x); int x; } }   gives the use in F. The one in G is dropped at the inner closing brace.

#include "layout/csharp/bodies/name_uses.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/csharp/bodies/body_reader.h"
#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

/// Searches the raw text for the word, which spares most bodies from being read at all. An escape could spell the name
/// in another way, so any `\u` counts too.
bool mayMention(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    const bool startsWord = at == 0 || !isAsciiWordCharacter(text[at - 1]);
    if (startsWord && (end == text.size() || !isAsciiWordCharacter(text[end]))) return true;
  }
  return text.find("\\u") != std::string_view::npos;
}

bool hasTypeParameter(const SourceText& source, const Member& member, std::string_view name) {
  if (member.kind != Member::Kind::Method) return false;
  Lexer lexer(source, {member.nameOffset, member.parameters.begin});
  for (lexer.advance(); !lexer.token.isEnd(); lexer.advance()) {
    if (lexer.token.text == name) return true;
  }
  return false;
}

}  // namespace

std::vector<NameUse> BodyReader::read(bool hasAccessors) {
  const Outer outer = openScope();
  if (hasAccessors && token_.is('{')) {
    accessors();
  } else {
    functionBody();
  }
  closeScope(outer);
  return std::move(uses_);
}

DepthGuard BodyReader::nest() {
  return {depth_, limits::kSyntaxDepth, "a body is nested", lexer_.source().locate(token_.span.begin)};
}

BodyReader::Outer BodyReader::openScope(bool isHidden) {
  return {uses_.size(), std::exchange(isHidden_, isHidden)};
}

void BodyReader::closeScope(Outer outer) {
  if (std::exchange(isHidden_, outer.isHidden)) uses_.resize(outer.useCount);
}

void BodyReader::declare(const Token& local) {
  if (local.text == "nameof") throw ReadFailure{"a local is named 'nameof'", lexer_.source().locate(local.span.begin)};
  if (local.text == name_) isHidden_ = true;
}

/// Records a use. The lexer has just passed `token`, and so is at what follows it.
void BodyReader::use(const Token& token) {
  if (token.text != name_) return;
  uses_.push_back({token.span.begin, token.isEscaped, token_.is('('), token_.is('.') ? lexer_.peek().text : ""});
}

std::vector<NameUse> findOuterUses(const SourceText& source, const Member& member, std::string_view name,
                                   Nameof nameof) {
  if (!mayMention(source.textOf(member.body), name) || hasTypeParameter(source, member, name)) return {};
  const std::vector<Parameter> parameters = parseParameters(source, member.parameters);
  if (std::ranges::find(parameters, name, &Parameter::name) != parameters.end()) return {};
  try {
    return BodyReader(source, member.body, name, nameof).read(member.kind != Member::Kind::Method);
  } catch (const ReadFailure& failure) {
    if (failure.isOverLimit) throw;
    throw ReadFailure{
        fmt::format("a body may use '{}', which would add a field, but cannot be read: {}", name, failure.message),
        failure.location, "if it compiles, give the built assembly as the input"};
  }
}

}  // namespace clrlayout::csharp
