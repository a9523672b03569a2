#include "layout/csharp/bind/enum_members.h"

#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {

std::vector<std::string> enumMembersOf(const TypeDecl& decl) {
  if (!decl.location.hasLine()) return {};
  const SourceText source(*decl.location.file);
  Lexer lexer(source, {decl.location.offset, source.size()});
  if (!lexer.token.isIdentifier() || lexer.token.text != decl.name) return {};
  while (!lexer.token.isEnd() && !lexer.token.is('{') && !lexer.token.is(';')) lexer.advance();
  std::vector<std::string> names;
  try {
    lexer.expect('{');
    while (!lexer.token.is('}')) names.emplace_back(parseEnumMember(lexer).name);
  } catch (const ReadFailure&) {
    return {};
  }
  return names;
}

}  // namespace clrlayout::csharp
