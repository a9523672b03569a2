// The first reading of a file. It finds the namespaces, using directives, types and members, and keeps the rest as
// spans. For `[A] public List<int> items = new();` it keeps the name, the modifiers, and where `[A]`, `List<int>` and
// `new()` are. Most of those are never read again, which is what makes large inputs quick.
//
// A declaration that cannot be read throws. The parser then goes back to its start, passes it up to a semicolon or over
// a block, records the error with the text that it passed, and goes on. damage.cpp decides which types that affects.

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/csharp.h"
#include "layout/csharp/syntax/damage.h"
#include "layout/csharp/syntax/failures.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/csharp/syntax/member_parser.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

bool startsType(const Lexer& lexer) {
  const Token& token = lexer.token;
  if (token.word == WordKind::OtherKeyword) {
    if (token.is("delegate")) {
      const Token next = lexer.peek();
      if (!next.is('(')) return next.kind == TokenKind::Word;
      // `delegate (` starts a delegate type that returns a tuple, or an anonymous method. Only the first has a name
      // next.
      Lexer ahead = lexer;
      ahead.advance();
      return tryParseType(ahead, nullptr) && ahead.token.isIdentifier();
    }
    return token.isAnyOf({"struct", "class", "enum", "interface"});
  }
  if (!token.is("record")) return false;
  Lexer ahead = lexer;
  ahead.advance();
  if (ahead.token.isAnyOf({"struct", "class"})) return true;
  return ahead.token.isIdentifier() && !ahead.token.is("with") && ahead.peek().isAnyOf({"(", "{", "<", ":", ";"});
}

/// Reads namespaces, using directives and types. A declaration that fails is reported and passed over.
class FileParser {
 public:
  FileParser(SyntaxTree& tree, Preprocessor& preprocessor) : tree_(tree), lexer_(preprocessor), token_(lexer_.token) {}

  Damage parse() {
    tree_.scopes.emplace_back();
    for (declarations({}); token_.is('}'); declarations({.scope = fileScope_})) {
      noteUnbalanced("this '}' closes nothing", token_.span.begin);
      lexer_.advance();
    }
    return std::move(damage_);
  }

 private:
  /// Where a declaration stands.
  struct Place {
    std::uint32_t scope = 0;
    std::uint32_t type = kNoIndex;
    int depth = 0;
  };

  void noteUnbalanced(std::string message, std::uint32_t offset) {
    if (!damage_.unbalancedBrace) damage_.unbalancedBrace = {std::move(message), offset, {offset, offset + 1}, true};
  }

  /// Reads declarations up to a closing brace or the end of the file.
  void declarations(Place place) {
    while (!token_.isEnd() && !token_.is('}') && !tree_.source.hasTooManyErrors()) {
      const Lexer start = lexer_;
      const std::size_t typeCount = tree_.types.size();
      try {
        declaration(place);
      } catch (const ReadFailure& failure) {
        lexer_ = start;
        recover(failure, place, typeCount);
      }
    }
  }

  /// Reads a block of declarations, and returns false if its closing brace is missing.
  bool block(Place place) {
    const std::uint32_t open = lexer_.take().span.begin;
    declarations(place);
    if (lexer_.accept('}')) return true;
    noteUnbalanced("this '{' is never closed", open);
    return false;
  }

  void recover(const ReadFailure& failure, Place place, std::size_t typeCount) {
    const std::uint32_t begin = token_.span.begin;
    const bool isTypeAtFault = tree_.types.size() > typeCount;
    const bool isUsing = token_.isAnyOf({"using", "global"});
    const bool ranIntoType = skipDeclaration(isTypeAtFault ? tree_.types[typeCount].nameOffset : begin);
    // If the skipping ran into a type, what it passed may have been that type's attributes or modifiers.
    const Span affected = ranIntoType ? Span{begin, token_.span.end} : lexer_.since(begin);
    if (isTypeAtFault) {
      tree_.types[typeCount].span.end = affected.end;
    } else if (place.type == kNoIndex) {
      noteStrayMember(place);
    }
    if (isUsing) damage_.fileWide.push_back(affected);
    tree_.source.report(
        {failure.message, failure.location.offset, affected, token_.isEnd() && place.depth > 0, failure.isOverLimit});
  }

  /// A member outside any type suggests that the type before it was closed too early.
  void noteStrayMember(Place place) {
    if (lastOutermostType_ != kNoIndex && tree_.types[lastOutermostType_].scope == place.scope) {
      damage_.illEndedTypes.push_back(lastOutermostType_);
    }
  }

  /// Passes a semicolon or a block. Stops early, and returns true, at a type that starts after `after`.
  bool skipDeclaration(std::uint32_t after) {
    for (bool isInConstraint = false; !token_.isEnd() && !token_.is('}');) {
      if (token_.span.begin > after && !isInConstraint && startsType(lexer_)) return true;
      isInConstraint = token_.isAnyOf({":", ",", "allows"}) || (isInConstraint && token_.is("ref"));
      if (!token_.opensGroup()) {
        if (lexer_.take().is(';')) break;
        continue;
      }
      const Token open = token_;
      const bool isClosed = lexer_.trySkipGroup();
      if (!isClosed && token_.isEnd()) {
        noteUnbalanced(fmt::format("this '{}' is never closed", open.text), open.span.begin);
      }
      if (open.is('{') && !token_.is('=')) break;
    }
    return false;
  }

  void declaration(Place& place) {
    const bool isInType = place.type != kNoIndex;
    if (isInType && tree_.types[place.type].kind == TypeKind::Enum) {
      tree_.types[place.type].members.push_back(parseEnumMember(lexer_));
      return;
    }
    if (lexer_.accept(';') || (!isInType && tryDirective(place))) return;

    const std::uint32_t begin = token_.span.begin;
    Member start;
    start.attributes = skipAttributes(lexer_);
    start.modifiers = parseModifiers(lexer_, &start.isRefReadOnly);
    if (startsType(lexer_)) {
      type(place, begin, start);
    } else if (isInType) {
      parseMember(lexer_, start, tree_.types[place.type].name, tree_.types[place.type].members);
    } else {
      statement(place, begin, start.modifiers);
    }
  }

  /// Passes a top-level statement. Those must come before all types, and so anything later is an error.
  void statement(Place place, std::uint32_t begin, Modifiers modifiers) {
    Lexer ahead = lexer_;
    const bool looksLikeType = ahead.take().isIdentifier() && ahead.take().isIdentifier() && ahead.token.is('{');
    const bool isTooLate = !tree_.types.empty() || place.scope != 0;
    if (isTooLate || looksLikeType || (modifiers & modifier::kAccess) != 0 || token_.isEnd()) {
      lexer_.failExpecting("a type or a namespace");
    }
    const Lexer start = lexer_;
    if (skipDeclaration(begin)) {
      lexer_ = start;
      lexer_.failExpecting("a type or a namespace");
    }
    tree_.statements = lexer_.since(tree_.statements.empty() ? begin : tree_.statements.begin);
  }

  /// Reads what can only stand outside types: a namespace, an extern alias, a global attribute or a using directive.
  bool tryDirective(Place& place) {
    const std::uint32_t begin = token_.span.begin;
    if (lexer_.accept("namespace")) {
      nameSpace(place);
      return true;
    }
    if (token_.is("extern") && lexer_.peek().is("alias")) {
      lexer_.advance();
      lexer_.advance();
      tree_.scopes[place.scope].externAliases.push_back(lexer_.expectIdentifier().text);
      lexer_.expect(';');
    } else if (token_.is('[') && isAtGlobalAttribute()) {
      lexer_.skipGroup('[');
      tree_.globalAttributes.push_back(lexer_.since(begin));
    } else if (!tryUsing(place)) {
      return false;
    }
    damage_.fileWide.push_back(lexer_.since(begin));
    return true;
  }

  bool isAtGlobalAttribute() const {
    Lexer ahead = lexer_;
    ahead.advance();
    return ahead.take().isAnyOf({"assembly", "module"}) && ahead.token.is(':');
  }

  bool tryUsing(Place place) {
    if (!token_.is("using") && !token_.is("global")) return false;
    Lexer ahead = lexer_;
    UsingDirective directive{.isGlobal = ahead.accept("global")};
    if (!ahead.accept("using") || ahead.token.is('(')) return false;
    directive.isStatic = ahead.accept("static");
    ahead.accept("unsafe");
    if (ahead.token.isIdentifier() && ahead.peek().is('=')) {
      directive.alias = ahead.take().text;
      ahead.advance();
    }
    directive.target = skipType(ahead);
    // `using var x = ...` is a statement.
    if (directive.alias.empty() && ahead.token.isIdentifier() && ahead.peek().is('=')) return false;
    ahead.expect(';');
    lexer_ = ahead;
    tree_.scopes[place.scope].usings.push_back(directive);
    return true;
  }

  void checkDepth(int depth) const {
    if (depth <= limits::kSyntaxDepth) return;
    throw overLimit("declarations are nested", limits::kSyntaxDepth, tree_.source.locate(token_.span.begin));
  }

  void nameSpace(Place& place) {
    ScopeDeclaration scope{.parent = place.scope};
    Place inner{.scope = static_cast<std::uint32_t>(tree_.scopes.size()), .depth = place.depth};
    do {
      checkDepth(++inner.depth);
      scope.name.push_back(lexer_.expectIdentifier().text);
    } while (lexer_.accept('.'));
    tree_.scopes.push_back(std::move(scope));
    if (token_.is('{')) {
      block(inner);
      return;
    }
    if (!lexer_.accept(';')) {
      // Every type after it would get the wrong name.
      damage_.fileWide.push_back(lexer_.since(0));
      lexer_.failExpecting("'{' or ';'");
    }
    place = inner;
    fileScope_ = inner.scope;
  }

  TypeKind typeKeyword() {
    if (lexer_.accept("struct")) return TypeKind::Struct;
    if (lexer_.accept("enum")) return TypeKind::Enum;
    if (lexer_.accept("interface")) return TypeKind::Interface;
    if (lexer_.accept("delegate")) return TypeKind::Delegate;
    lexer_.accept("class");
    return TypeKind::Class;
  }

  void type(Place place, std::uint32_t begin, const Member& start) {
    TypeDeclaration declared{.modifiers = start.modifiers, .scope = place.scope, .enclosing = place.type};
    declared.span.begin = begin;
    declared.attributes = start.attributes;
    declared.isRecord = lexer_.accept("record");
    declared.kind = typeKeyword();
    if (declared.kind == TypeKind::Delegate) declared.members.push_back(invokeMethod(start.attributes));
    declared.nameOffset = token_.span.begin;
    declared.name = lexer_.expectIdentifier().text;
    // The type is recorded before the rest is read. If that fails, its name then still binds to it and not to another
    // type.
    const auto index = static_cast<std::uint32_t>(tree_.types.size());
    if (place.type == kNoIndex) lastOutermostType_ = index;
    tree_.types.push_back(std::move(declared));
    checkDepth(place.depth + 1);
    typeHeader(tree_.types.back());

    if (!token_.is('{')) {
      if (!lexer_.accept(';')) lexer_.failExpecting("'{'");
    } else if (!block({place.scope, index, place.depth + 1})) {
      damage_.illEndedTypes.push_back(index);
    }
    tree_.types[index].span = lexer_.since(begin);
    tree_.types[index].members.shrink_to_fit();
  }

  /// Reads a delegate's result. `[return: ...]` stands among the attributes of the delegate itself.
  Member invokeMethod(Span attributes) {
    Member invoke{.name = "Invoke", .attributes = attributes, .kind = Member::Kind::Method};
    const RefKind refKind = parseRefKind(lexer_);
    invoke.modifiers = refKind == RefKind::None ? modifier::kPublic : modifier::kPublic | modifier::kRef;
    invoke.isRefReadOnly = refKind == RefKind::In;
    invoke.type = skipType(lexer_);
    invoke.nameOffset = token_.span.begin;
    return invoke;
  }

  void typeHeader(TypeDeclaration& declared) {
    if (lexer_.accept('<')) {
      do {
        skipAttributes(lexer_);
        if (!lexer_.accept("in")) lexer_.accept("out");
        checkDepth(static_cast<int>(declared.typeParameters.size()));
        declared.typeParameters.push_back({lexer_.expectIdentifier().text});
      } while (lexer_.accept(','));
      lexer_.expect('>');
    }
    if (token_.is('(')) {
      const bool isDelegate = declared.kind == TypeKind::Delegate;
      (isDelegate ? declared.members.front().parameters : declared.parameters) = lexer_.skipGroup('(');
    }
    if (lexer_.accept(':')) {
      do {
        declared.bases.push_back(skipType(lexer_));
        if (token_.is('(')) lexer_.skipGroup('(');
      } while (lexer_.accept(','));
    }
    parseConstraints(lexer_, declared.typeParameters);
  }

  SyntaxTree& tree_;
  Lexer lexer_;
  const Token& token_;
  Damage damage_;
  /// The file-scoped namespace, if there is one.
  std::uint32_t fileScope_ = 0;
  std::uint32_t lastOutermostType_ = kNoIndex;
};

}  // namespace

std::shared_ptr<const SyntaxTree> parse(const SourceFile& file, const Symbols& symbols) {
  auto tree = std::make_shared<SyntaxTree>(file);
  Preprocessor preprocessor(tree->source, symbols, tree->testedSymbols);
  const Damage damage = FileParser(*tree, preprocessor).parse();
  preprocessor.finish();
  assessDamage(*tree, damage);
  return tree;
}

bool holdsFor(const SyntaxTree& tree, const Symbols& symbols) {
  return std::ranges::all_of(tree.testedSymbols,
                             [&](const auto& tested) { return symbols.contains(tested.first) == tested.second; });
}

}  // namespace clrlayout::csharp
