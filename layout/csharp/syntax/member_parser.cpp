// Tells the kinds of member apart by what follows the type and the name: `(` makes a method, `{` or `=>` a property,
// and anything else a field. Bodies and initializers are passed over by their brackets, and only their spans are kept.

#include "layout/csharp/syntax/member_parser.h"

#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {
namespace {

/// Passes a block, `=> value;` or a lone semicolon. It returns false for the last, which is no body.
bool skipBody(Lexer& lexer) {
  if (lexer.accept(';')) return false;
  if (lexer.accept("=>")) {
    skipExpression(lexer);
    lexer.expect(';');
  } else {
    if (!lexer.token.is('{')) lexer.failExpecting("a body or ';'");
    lexer.skipGroup('{');
  }
  return true;
}

Accessor parseAccessor(Lexer& lexer) {
  Accessor accessor{.attributes = skipAttributes(lexer)};
  parseModifiers(lexer);
  if (!lexer.token.isAnyOf({"get", "set", "init", "add", "remove"})) lexer.failExpecting("an accessor");
  accessor.keyword = lexer.take();
  accessor.hasBody = skipBody(lexer);
  return accessor;
}

class MemberParser {
 public:
  MemberParser(Lexer& lexer, const Member& start, std::vector<Member>& members)
      : lexer_(lexer), token_(lexer.token), member_(start), members_(members) {}

  void parse(std::string_view typeName) {
    member_.nameOffset = token_.span.begin;
    if (lexer_.accept('~')) {
      lexer_.expectIdentifier();
      method(Member::Kind::Method);
    } else if (lexer_.accept("event")) {
      event();
    } else if (lexer_.accept("implicit") || lexer_.accept("explicit")) {
      conversion();
    } else if (token_.text == typeName && lexer_.peek().is('(')) {
      lexer_.advance();
      method(Member::Kind::Constructor);
    } else if (!tryExtensionBlock()) {
      typedMember();
    }
  }

 private:
  void add(Member::Kind kind) {
    member_.kind = kind;
    members_.push_back(member_);
  }

  void typedMember() {
    member_.type = skipType(lexer_);
    name();
    if (lexer_.accept("operator")) {
      operatorSymbol();
      method(Member::Kind::Operator);
    } else if (lexer_.accept("this")) {
      member_.parameters = lexer_.skipGroup('[');
      property(Member::Kind::Indexer);
    } else if (token_.is('(')) {
      method(Member::Kind::Method);
    } else if (token_.is('{') || token_.is("=>")) {
      property(Member::Kind::Property);
    } else {
      declarators(Member::Kind::Field);
    }
  }

  /// Reads a name, with any interface before it and any type parameters after it. It stops at `this` and `operator`.
  void name() {
    const std::uint32_t begin = token_.span.begin;
    for (;;) {
      member_.name = {};
      member_.nameOffset = token_.span.begin;
      if (token_.is("this") || token_.is("operator")) return;
      member_.name = lexer_.expectIdentifier().text;
      const bool isGeneric = token_.is('<');
      if (isGeneric) skipAngleBrackets(lexer_);
      if (isGeneric && !token_.is('.') && !token_.is('(')) lexer_.failExpecting("'('");
      if (!token_.is('.') && !token_.is("::")) return;
      member_.explicitInterface = lexer_.since(begin);
      lexer_.advance();
    }
  }

  /// Passes type arguments, or type parameters, which can have attributes.
  static void skipAngleBrackets(Lexer& lexer) {
    do {
      lexer.advance();
      skipAttributes(lexer);
      skipType(lexer);
    } while (lexer.token.is(','));
    lexer.expect('>');
  }

  void operatorSymbol() {
    lexer_.accept("checked");
    member_.name = token_.text;
    if (lexer_.accept("true") || lexer_.accept("false")) return;
    while (token_.kind == TokenKind::Punctuation && !token_.opensGroup() && !token_.closesGroup()) lexer_.advance();
  }

  void conversion() {
    name();
    if (!lexer_.accept("operator")) lexer_.failExpecting("'operator'");
    lexer_.accept("checked");
    member_.type = skipType(lexer_);
    method(Member::Kind::Operator);
  }

  /// Reads an `extension(...) { }` block. It can declare no fields, so it is kept as the body of one static method.
  bool tryExtensionBlock() {
    if (!token_.is("extension")) return false;
    Lexer ahead = lexer_;
    ahead.advance();
    if (ahead.token.is('<')) skipAngleBrackets(ahead);
    if (!ahead.token.is('(')) return false;
    lexer_ = ahead;
    member_.modifiers |= modifier::kStatic;
    method(Member::Kind::Method);
    return true;
  }

  void method(Member::Kind kind) {
    member_.parameters = lexer_.skipGroup('(');
    if (kind == Member::Kind::Constructor && lexer_.accept(':')) {
      if (!lexer_.accept("base") && !lexer_.accept("this")) lexer_.failExpecting("'base' or 'this'");
      lexer_.skipGroup('(');
    }
    std::vector<TypeParameter> unused;
    parseConstraints(lexer_, unused);
    const std::uint32_t begin = token_.span.begin;
    if (skipBody(lexer_)) member_.body = lexer_.since(begin);
    add(kind);
  }

  void property(Member::Kind kind) {
    const std::uint32_t begin = token_.span.begin;
    const bool hasAccessorList = !token_.is("=>");
    if (hasAccessorList) {
      accessors();
    } else {
      member_.hasWrittenAccessor = skipBody(lexer_);
    }
    member_.body = lexer_.since(begin);
    member_.hasInitializer = hasAccessorList && lexer_.accept('=');
    if (member_.hasInitializer) {
      skipExpression(lexer_);
      lexer_.expect(';');
    }
    add(kind);
  }

  void accessors() {
    lexer_.expect('{');
    do {
      const Accessor accessor = parseAccessor(lexer_);
      if (accessor.keyword.is("set")) member_.hasSetter = true;
      (accessor.hasBody ? member_.hasWrittenAccessor : member_.hasAutoAccessor) = true;
    } while (!lexer_.accept('}'));
  }

  void event() {
    member_.type = skipType(lexer_);
    name();
    if (token_.is('{')) {
      property(Member::Kind::Event);
    } else {
      declarators(Member::Kind::EventField);
    }
  }

  void declarators(Member::Kind kind) {
    if (member_.name.empty() || !member_.explicitInterface.empty()) lexer_.failExpecting("a body");
    for (;;) {
      if (member_.has(modifier::kFixed)) member_.parameters = lexer_.skipGroup('[');
      member_.body = lexer_.accept('=') ? skipExpression(lexer_) : Span{};
      add(kind);
      if (!lexer_.accept(',')) break;
      member_.nameOffset = token_.span.begin;
      member_.name = lexer_.expectIdentifier().text;
    }
    lexer_.expect(';');
  }

  Lexer& lexer_;
  const Token& token_;
  Member member_;
  std::vector<Member>& members_;
};

}  // namespace

void parseMember(Lexer& lexer, const Member& start, std::string_view typeName, std::vector<Member>& members) {
  MemberParser(lexer, start, members).parse(typeName);
}

std::vector<Accessor> parseAccessors(const SourceText& source, const Member& member) {
  std::vector<Accessor> accessors;
  Lexer lexer(source, member.body);
  if (!lexer.accept('{')) return accessors;
  while (!lexer.accept('}')) accessors.push_back(parseAccessor(lexer));
  return accessors;
}

std::vector<Member> localExterns(const SourceText& source, Span body) {
  std::vector<Member> found;
  // A search stops at each occurrence of its first letter, and `x` is far rarer than `e`.
  if (source.textOf(body).find("xtern") == std::string_view::npos) return found;
  bool startsStatement = true;
  for (Lexer lexer(source, body); !lexer.token.isEnd();) {
    if (!startsStatement || !lexer.token.is('[')) {
      startsStatement = lexer.take().isAnyOf({"{", "}", ";"});
      continue;
    }
    Member start;
    start.attributes = skipAttributes(lexer);
    start.modifiers = parseModifiers(lexer, &start.isRefReadOnly);
    if (start.has(modifier::kExtern)) parseMember(lexer, start, {}, found);
  }
  return found;
}

Member parseEnumMember(Lexer& lexer) {
  Member member{.modifiers = modifier::kPublic | modifier::kConst, .kind = Member::Kind::EnumMember};
  member.attributes = skipAttributes(lexer);
  member.nameOffset = lexer.token.span.begin;
  member.name = lexer.expectIdentifier().text;
  if (lexer.accept('=')) member.body = skipExpression(lexer);
  if (!lexer.token.is('}') && !lexer.token.isEnd()) lexer.expect(',');
  return member;
}

}  // namespace clrlayout::csharp
