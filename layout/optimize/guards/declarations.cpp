#include "layout/optimize/guards/declarations.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "layout/csharp/edit/outline.h"
#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/optimize/guards/implied_names.h"
#include "layout/optimize/guards/related_sources.h"
#include "layout/support/invariant.h"

namespace clrlayout::optimize {
namespace {

using csharp::Member;
using Tokens = std::span<const csharp::Token>;

/// Gives names their numbers, and lists their place in the memory of the file.
class ListMaker {
 public:
  ListMaker(Numbering<std::string_view>& names, std::pmr::memory_resource& memory) : names_(names), memory_(memory) {}

  Name numberOf(std::string_view text) { return names_.add(text); }

  template <typename Item>
  std::span<Item> keep(const std::vector<Item>& items) {
    const std::span<Item> kept = allocate<Item>(items.size());
    std::ranges::uninitialized_copy(items, kept);
    return kept;
  }

  /// Lists the names of `texts`, and then the identifiers among `tokens`.
  std::span<Name> namesOf(std::span<const std::string_view> texts, Tokens tokens = {}) {
    const auto identifiers = static_cast<std::size_t>(std::ranges::count_if(tokens, &csharp::Token::isIdentifier));
    const std::span<Name> kept = allocate<Name>(texts.size() + identifiers);
    auto next = kept.begin();
    for (const std::string_view text : texts) *next++ = numberOf(text);
    for (const csharp::Token& token : tokens) {
      if (token.isIdentifier()) *next++ = numberOf(token.text);
    }
    return kept;
  }

  std::span<Name> identifiersIn(Tokens tokens) { return namesOf({}, tokens); }

 private:
  template <typename Item>
  std::span<Item> allocate(std::size_t count) {
    return {count == 0 ? nullptr : std::pmr::polymorphic_allocator<Item>(&memory_).allocate(count), count};
  }

  Numbering<std::string_view>& names_;
  std::pmr::memory_resource& memory_;
};

Tokens tokensBefore(Tokens tokens, std::uint32_t offset) {
  return {tokens.begin(),
          std::ranges::lower_bound(tokens, offset, {}, [](const auto& each) { return each.span.begin; })};
}

Tokens tokensIn(Tokens tokens, csharp::Span span) {
  return tokensBefore(tokens.subspan(tokensBefore(tokens, span.begin).size()), span.end);
}

bool hasToken(Tokens tokens, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(tokens, [&](const csharp::Token& token) { return token.isAnyOf(wanted); });
}

/// Finds `object`, `Type` and the like, and `ref byte`, which can point at the start of any struct.
bool mayStandForAnyType(Tokens tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool followsRef = i > 0 && tokens[i - 1].isAnyOf({"ref", "in", "readonly"}) &&
                            (!tokens[i - 1].is("readonly") || (i > 1 && tokens[i - 2].is("ref")));
    if (hidesItsType(tokens[i].text) || (followsRef && tokens[i].isTypeKeyword())) return true;
  }
  return false;
}

/// Gives `IEquatable` for `System.IEquatable<S>`.
PlacedName simpleNameOf(Tokens type, ListMaker& lists) {
  PlacedName name;
  for (const csharp::Token& token : type) {
    if (token.is('<')) break;
    if (token.kind == csharp::TokenKind::Word) name = {lists.numberOf(token.text), token.span.begin};
  }
  return name;
}

std::vector<PlacedName> namesInTypeof(Tokens tokens, ListMaker& lists) {
  std::vector<PlacedName> found;
  bool isInside = false;
  for (const csharp::Token& token : tokens) {
    isInside = token.is("typeof") || (isInside && !token.is(')'));
    if (isInside && token.isIdentifier()) found.push_back({lists.numberOf(token.text), token.span.begin});
  }
  return found;
}

/// This also takes the `b` of `a < b`, which does no harm.
std::vector<Name> namesInAngleBrackets(Tokens tokens, ListMaker& lists) {
  std::vector<Name> found;
  int depth = 0;
  for (const csharp::Token& token : tokens) {
    if (token.is('<')) ++depth;
    if (depth == 0) continue;
    if (token.is('>')) --depth;
    if (token.isAnyOf({";", "{", "=", "&&", "||"})) depth = 0;
    if (depth > 0 && token.isIdentifier()) found.push_back(lists.numberOf(token.text));
  }
  return found;
}

/// The parser keeps an extension block as one member, so the members in it are found as a word after a type.
std::vector<std::string_view> namesInExtensionBlock(Tokens tokens) {
  std::vector<std::string_view> names;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const csharp::Token& before = tokens[i - 1];
    const bool followsType =
        before.isIdentifier() || before.isTypeKeyword() || before.isAnyOf({">", "]", "?", "*", ")"});
    if (followsType && tokens[i].isIdentifier() && tokens[i + 1].isAnyOf({"(", "<", "{", "=>"}))
      names.push_back(tokens[i].text);
    if (tokens[i].is("operator")) {
      const bool isChecked = tokens[i + 1].is("checked") && i + 2 < tokens.size();
      names.push_back(nameOfOperator(tokens[i + (isChecked ? 2 : 1)].text));
    }
    if (followsType && tokens[i].is("this") && tokens[i + 1].is('[')) names.push_back(kIndexerName);
  }
  return names;
}

std::string_view nameOfMember(const Member& member) {
  if (member.kind == Member::Kind::Operator) return nameOfOperator(member.name);
  return member.kind == Member::Kind::Indexer ? kIndexerName : member.name;
}

/// Fills in a declaration from one part of an outline. Its `parent` is set already.
class DeclarationReader {
 public:
  DeclarationReader(const csharp::SourceText& source, const csharp::OutlinePart& part, ListMaker& lists,
                    Declaration& result)
      : source_(source), part_(part), lists_(lists), result_(result), head_(part.tokens) {}

  void read() {
    if (result_.parent != nullptr) result_.outermostType = result_.parent->outermostType;
    if (part_.directive != nullptr) {
      readDirective(*part_.directive);
    } else if (!part_.members.empty()) {
      readMember(part_.members.front());
    } else if (part_.type != nullptr) {
      readType(*part_.type);
    } else {
      head_ = {};
      // Top-level statements are the body of a method of this class, and can use its private members.
      result_.outermostType = lists_.numberOf("Program");
    }
    // The heads of an extension block's members are spread over its body.
    result_.headMentions = lists_.identifiersIn(isExtensionBlock_ ? part_.tokens : head_);
    result_.mentions = part_.directive != nullptr ? lists_.identifiersIn(part_.tokens)
                                                  : lists_.namesOf(impliedNamesIn(part_.tokens), part_.tokens);
    result_.typeArguments = lists_.keep(namesInAngleBrackets(part_.tokens, lists_));
    result_.reflectedTypes = lists_.keep(namesInTypeof(part_.tokens, lists_));
    std::vector<Sign> signs = findSigns(part_.tokens, head_.size());
    // `unsafe` on a type only permits pointers. Its members tell whether there are any.
    if (result_.kind == Declaration::Kind::Member) {
      const bool isInUnsafeType = result_.parent != nullptr && result_.parent->isUnsafe;
      if (const auto sign = findUnseenPointer(part_.tokens, isInUnsafeType)) signs.push_back(*sign);
    }
    result_.signs = lists_.keep(signs);
  }

  /// Reads the head of a type as the constructor that it declares. The type's own declaration has the signs.
  void readPrimaryConstructor() {
    const Tokens parameters = tokensIn(head_, part_.type->parameters);
    result_.outermostType = result_.parent->outermostType;
    result_.location.offset = part_.type->nameOffset;
    result_.names = lists_.namesOf(std::array{part_.type->name, kConstructorName});
    result_.headMentions = lists_.identifiersIn(parameters);
    result_.mentions = lists_.namesOf(impliedNamesIn(part_.tokens), part_.tokens);
    result_.takesAnyType = mayStandForAnyType(parameters);
  }

  /// Reads a parameter of a primary constructor as a private field, or in a record as a public one.
  void readPrimaryParameter(const csharp::Parameter& parameter) {
    const Tokens type = tokensIn(head_, parameter.type);
    result_.outermostType = result_.parent->outermostType;
    result_.location.offset = parameter.nameOffset;
    result_.names = lists_.namesOf(std::array{parameter.name});
    result_.isPrivate = !part_.type->isRecord;
    result_.headMentions = lists_.identifiersIn(type);
    result_.mentions = lists_.identifiersIn(type);
    result_.signs = result_.typeSigns = lists_.keep(findSigns(type, type.size()));
    const bool isRefToPrimitive = parameter.refKind != RefKind::None && !type.empty() && type.front().isTypeKeyword();
    result_.takesAnyType = result_.givesAnyType = isRefToPrimitive || mayStandForAnyType(type);
    readAttributes(parameter.attributes);
  }

 private:
  void readDirective(const csharp::UsingDirective& directive) {
    result_.kind = directive.isStatic ? Declaration::Kind::StaticImport : Declaration::Kind::Alias;
    result_.location.offset = directive.target.begin;
    if (!directive.isStatic) {
      result_.names = lists_.namesOf(std::array{directive.alias});
    } else {
      result_.names = lists_.namesOf(everydayHazardMembers());
    }
  }

  void readType(const csharp::TypeDeclaration& type) {
    result_.kind = Declaration::Kind::Type;
    result_.location.offset = type.nameOffset;
    result_.names = lists_.namesOf(std::array{type.name});
    if (result_.parent == nullptr) result_.outermostType = result_.names.front();
    // Another part of a partial type may say that it is public.
    result_.isPrivate = isPrivate(type.modifiers) && !type.has(csharp::modifier::kPartial);
    result_.isGeneric = !type.typeParameters.empty();
    result_.isPartOfHolder = type.kind == TypeKind::Struct || type.kind == TypeKind::Delegate;
    result_.isInterface = type.kind == TypeKind::Interface;
    result_.isRecord = type.isRecord;
    result_.isUnsafe = hasToken(head_, {"unsafe"}) || (result_.parent != nullptr && result_.parent->isUnsafe);
    std::vector<PlacedName> bases;
    bases.reserve(type.bases.size());
    for (const csharp::Span base : type.bases) bases.push_back(simpleNameOf(tokensIn(head_, base), lists_));
    result_.baseTypes = lists_.keep(bases);
    readAttributes(type.attributes);
  }

  void readMember(const Member& member) {
    using namespace csharp::modifier;
    if (!member.body.empty()) head_ = tokensBefore(part_.tokens, member.body.begin);
    // The call of another constructor is code, like the body.
    if (member.kind == Member::Kind::Constructor) head_ = tokensBefore(head_, member.parameters.end);
    result_.location.offset = member.nameOffset;
    const Tokens type = tokensIn(head_, member.type);
    result_.typeSigns = lists_.keep(findSigns(type, type.size()));
    const Tokens parameters = tokensIn(head_, member.parameters);
    isExtensionBlock_ = member.kind == Member::Kind::Method && member.name.empty() && member.has(kStatic);
    result_.names = lists_.namesOf(namesOfMember());

    result_.isExtension = isExtensionBlock_ || hasToken(parameters, {"this"});
    result_.isPrivate = isPrivate(member.modifiers) && member.explicitInterface.empty() && !isExtensionBlock_;
    result_.isCollection = member.kind == Member::Kind::Indexer || hasToken(type, {"[", "<"});
    result_.isPublic = member.has(kPublic);
    result_.isInstanceProperty = member.kind == Member::Kind::Property && !member.has(kStatic);
    result_.holdsData = csharp::mayHoldInstanceField(member) || member.kind == Member::Kind::Indexer ||
                        (result_.isInstanceProperty && hasToken(part_.tokens, {"field"}));
    result_.usesOwnObject = usesOwnObject();

    const Tokens name = tokensIn(head_, {member.nameOffset, member.parameters.begin});
    result_.isGeneric = isExtensionBlock_ || (member.kind == Member::Kind::Method && hasToken(name, {"<"}));
    const Tokens beforeName =
        tokensIn(head_, {member.attributes.empty() ? 0 : member.attributes.end, member.nameOffset});
    result_.givesAnyType = mayStandForAnyType(isExtensionBlock_ ? part_.tokens : beforeName);
    result_.takesAnyType = result_.givesAnyType || result_.isGeneric || mayStandForAnyType(parameters);
    readAttributes(member.attributes);
  }

  std::vector<std::string_view> namesOfMember() const {
    if (isExtensionBlock_) return namesInExtensionBlock(part_.tokens);
    if (part_.members.front().kind == Member::Kind::Constructor) return {part_.type->name, kConstructorName};
    std::vector<std::string_view> names;
    std::ranges::transform(part_.members, std::back_inserter(names), nameOfMember);
    return names;
  }

  bool isPrivate(csharp::Modifiers modifiers) const {
    using namespace csharp::modifier;
    return result_.parent != nullptr && !result_.parent->isInterface &&
           (modifiers & (kPublic | kInternal | kProtected)) == 0;
  }

  /// `this.x` only names a member.
  bool usesOwnObject() const {
    const auto passesItOn = [](const csharp::Token& token, const csharp::Token& next) {
      return (token.is("this") && !next.is('.')) || token.is("GetType");
    };
    return std::ranges::adjacent_find(part_.tokens, passesItOn) != part_.tokens.end();
  }

  void readAttributes(csharp::Span sections) {
    if (sections.empty()) return;
    std::vector<PlacedName> attributes;
    try {
      for (const csharp::AttributeSyntax& each : csharp::parseAttributes(source_, sections)) {
        const bool isAuto = each.simpleName.starts_with("StructLayout") &&
                            csharp::spell(source_, each.arguments).ends_with("LayoutKind.Auto");
        if (!isAuto) attributes.push_back({lists_.numberOf(each.simpleName), each.name.begin});
      }
    } catch (const csharp::ReadFailure&) {
      // An attribute that cannot be read is not known to be harmless.
      attributes.push_back({lists_.numberOf("..."), sections.begin});
    }
    result_.attributes = lists_.keep(attributes);
  }

  const csharp::SourceText& source_;
  const csharp::OutlinePart& part_;
  ListMaker& lists_;
  Declaration& result_;
  /// The tokens before the body or the initializer.
  Tokens head_;
  bool isExtensionBlock_ = false;
};

/// Adds the members that the head of `type` declares: its primary constructor, and a field for each parameter.
void addPrimaryMembers(const csharp::SourceText& source, const csharp::OutlinePart& head, Declaration& type,
                       ListMaker& lists, std::deque<Declaration>& all) {
  if (head.type->parameters.empty()) return;
  const auto add = [&]() -> Declaration& {
    Declaration& member = all.emplace_back(Declaration{.location = type.location, .parent = &type});
    type.children.push_back(&member);
    return member;
  };
  DeclarationReader(source, head, lists, add()).readPrimaryConstructor();
  for (const csharp::Parameter& parameter : csharp::parseParameters(source, head.type->parameters)) {
    DeclarationReader(source, head, lists, add()).readPrimaryParameter(parameter);
  }
}

/// An enum or a plain using directive can neither use a struct nor lead to one.
bool matters(const csharp::OutlinePart& part) {
  if (part.directive != nullptr) return part.directive->isStatic || !part.directive->alias.empty();
  return part.type != nullptr ? part.type->kind != TypeKind::Enum : !part.tokens.empty();
}

}  // namespace

FileDeclarations::FileDeclarations(std::shared_ptr<Document> document) : document_(std::move(document)) {
  // This gives the empty name its number, kNoName.
  names_->add("");
  const SourceFile& file = document_->text();
  if (isMarkupWithCode(file.path)) {
    addUnparsed({0, static_cast<std::uint32_t>(file.text.size())});
    return;
  }
  withEveryBranch_ = csharp::withEveryBranchOn(file);
  if (withEveryBranch_) {
    readEveryBranch(*withEveryBranch_);
    return;
  }
  const std::vector<csharp::SyntaxError>& errors = read(document_->syntaxUnder({})).source.errors;
  if (!errors.empty()) syntaxError = SourceLocation{&file, errors.front().offset};
}

void FileDeclarations::renumber(std::span<const Name> newNames) {
  names_.reset();
  for (Declaration& each : all) {
    each.outermostType = newNames[each.outermostType];
    for (Name& name : each.names) name = newNames[name];
    for (std::span<Name>* list : {&each.headMentions, &each.mentions, &each.typeArguments}) {
      for (Name& name : *list) name = newNames[name];
      std::ranges::sort(*list);
      *list = {list->begin(), std::unique(list->begin(), list->end())};
    }
    for (const std::span<PlacedName> list : {each.attributes, each.baseTypes, each.reflectedTypes}) {
      for (PlacedName& placed : list) placed.name = newNames[placed.name];
    }
  }
}

/// Most files can be parsed with all their branches on at once. One in which two branches each begin the same
/// declaration cannot. It is then also read with no symbol defined and with all of them, and every word in the text
/// that failed counts as a use.
void FileDeclarations::readEveryBranch(const SourceFile& file) {
  const csharp::SourceText& together = read(csharp::parse(file, {})).source;
  if (together.errors.empty()) return;
  const csharp::SyntaxTree& withNone = read(document_->syntaxUnder({}));
  csharp::Symbols symbols;
  for (const auto& [symbol, isDefined] : withNone.testedSymbols) symbols.insert(symbol);
  const csharp::SyntaxTree& withAll = read(document_->syntaxUnder(symbols));
  if (std::ranges::any_of(together.errors, &csharp::SyntaxError::hidesDeclarations)) {
    addUnparsed({0, together.size()});
  } else {
    for (const csharp::SyntaxError& error : together.errors) addUnparsed(error.affected);
  }

  const auto isInAllThree = [&](const csharp::SyntaxError& error) {
    const auto hasIt = [&](const csharp::SourceText& other) {
      return std::ranges::count(other.errors, error.offset, &csharp::SyntaxError::offset) > 0;
    };
    return hasIt(withNone.source) && hasIt(withAll.source);
  };
  if (const auto error = std::ranges::find_if(together.errors, isInAllThree); error != together.errors.end()) {
    syntaxError = SourceLocation{&document_->text(), error->offset};
  }
}

const csharp::SyntaxTree& FileDeclarations::read(std::shared_ptr<const csharp::SyntaxTree> tree) {
  const csharp::Outline outline(*tree);
  ListMaker lists(*names_, lists_);
  std::vector<Declaration*> types(tree->types.size());
  for (const csharp::OutlinePart& part : outline.parts()) {
    if (!matters(part)) continue;
    Declaration& declaration = all.emplace_back(Declaration{.location = {&document_->text(), 0}});
    if (part.type != nullptr) {
      const auto index = static_cast<std::uint32_t>(part.type - tree->types.data());
      const std::uint32_t parent = part.members.empty() ? part.type->enclosing : index;
      if (part.members.empty()) types[index] = &declaration;
      if (parent != csharp::kNoIndex) {
        invariant(types[parent] != nullptr, "a type comes before what stands in it");
        declaration.parent = types[parent];
        types[parent]->children.push_back(&declaration);
      }
    }
    DeclarationReader(tree->source, part, lists, declaration).read();
    if (declaration.kind != Declaration::Kind::Type) continue;
    try {
      addPrimaryMembers(tree->source, part, declaration, lists, all);
    } catch (const csharp::ReadFailure&) {
      addUnparsed(part.type->span);
    }
  }
  return *trees_.emplace_back(std::move(tree));
}

/// Takes the words of comments and strings too, since there is no telling where those begin and end.
void FileDeclarations::addUnparsed(csharp::Span span) {
  const SourceFile& file = document_->text();
  ListMaker lists(*names_, lists_);
  std::set<Name> words;
  const auto isInWord = [](char c) { return csharp::isAsciiWordCharacter(c) || !csharp::isAscii(c); };
  const std::string_view text = std::string_view(file.text).substr(span.begin, span.end - span.begin);
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), isInWord)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), isInWord);
    words.insert(lists.numberOf({at, end}));
    at = end;
  }
  const std::vector<Name> mentions(words.begin(), words.end());
  // Nor is there any telling which of the file's types the text stands in, and so which private names it can use.
  std::set<Name> scopes{kNoName};
  for (const Declaration& each : all) scopes.insert(each.outermostType);
  for (const Name scope : scopes) {
    all.push_back({.kind = Declaration::Kind::Unparsed,
                   .location = {&file, span.begin},
                   .outermostType = scope,
                   .mentions = lists.keep(mentions)});
  }
}

}  // namespace clrlayout::optimize
