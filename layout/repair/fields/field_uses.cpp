// Whether `size` means the field Packet.size is read off the declarations of the names before it:
//
//     this.size, or size in a method of Packet        certainly, unless a parameter has that name
//     p.size, with `ref Packet p` or `var p = new Packet()`   certainly
//     new Packet { size = 1 }                         certainly
//     list.size, with `Shelf list`                    not
//     Next().size, with an unknown result             perhaps

#include "layout/repair/fields/field_uses.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/csharp/bind/name_lookup.h"
#include "layout/csharp/lexing/characters.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::Token;

enum class Meaning : std::uint8_t { Other, Perhaps, Certainly };

/// Combines what several declarations of one name say.
void addMeaning(std::optional<Meaning>& known, Meaning more) {
  known = !known || *known == more ? more : Meaning::Perhaps;
}

bool isMemberAccess(const Token& token) {
  return token.isAnyOf({".", "->"});
}

/// Tells whether a contextual keyword takes an expression after it, and is therefore no type.
bool isOperatorWord(const Token& token) {
  return token.isAnyOf(
      {"await", "yield", "select", "where", "orderby", "group", "by", "on", "equals", "when", "and", "or", "not"});
}

/// Tells whether a name stands in a list of type parameters, as that of a generic method does.
bool isListedAsTypeParameter(const Mention& at, std::string_view name) {
  const std::span<const Token> tokens = at.within->tokens;
  return std::ranges::adjacent_find(tokens, [&](const Token& a, const Token& b) {
           return a.text == name && b.isAnyOf({">", ","});
         }) != tokens.end();
}

/// Tells whether the identifier at `distance` follows a type, as in `Packet* p = ` or `out var p)`.
bool isDeclaredAt(const Mention& at, std::ptrdiff_t distance) {
  const Token& before = at.token(distance - 1);
  if (!at.token(distance).isIdentifier() || !at.token(distance + 1).isAnyOf({"=", ";", ",", ")", "in"})) return false;
  if (before.isAnyOf({"*", "?", ">"}))
    return at.token(distance - 2).span.end == before.span.begin && before.span.end < at.token(distance).span.begin;
  if (before.is(']')) return at.token(distance - 2).isAnyOf({"[", ","});
  // The holes of an interpolated string have nothing between them in the list of tokens.
  const bool isAdjacent = before.span.end <= at.token(distance).span.begin &&
                          trim(at.source->textOf({before.span.end, at.token(distance).span.begin})).empty();
  return isAdjacent && (before.isTypeKeyword() || (before.isIdentifier() && !isOperatorWord(before)));
}

std::vector<std::ptrdiff_t> localDeclarationsOf(const Mention& at, std::string_view name) {
  std::vector<std::ptrdiff_t> found;
  const std::span<const csharp::Member> members = at.within->members;
  for (std::ptrdiff_t distance = -static_cast<std::ptrdiff_t>(at.index); !at.token(distance).isEnd(); ++distance) {
    const Token& token = at.token(distance);
    if (token.text != name || !token.isIdentifier() || !isDeclaredAt(at, distance)) continue;
    if (std::ranges::count(members, token.span.begin, &csharp::Member::nameOffset) == 0) found.push_back(distance);
  }
  return found;
}

bool isLambdaParameter(const Mention& at, std::string_view name) {
  for (std::ptrdiff_t distance = -static_cast<std::ptrdiff_t>(at.index); !at.token(distance).isEnd(); ++distance) {
    if (at.token(distance).text != name) continue;
    std::ptrdiff_t next = distance + 1;
    while (at.token(next).is(',') && at.token(next + 1).isIdentifier()) next += 2;
    const bool isListed = at.token(next).is(')') && at.token(distance - 1).isAnyOf({"(", ","});
    if (at.token(isListed ? next + 1 : distance + 1).is("=>")) return true;
  }
  return false;
}

class UseFinder {
 public:
  explicit UseFinder(const FieldSite& site)
      : names_(site.editor.bench().names()), owner_(*site.field.owner), name_(site.name) {}

  Meaning meaningOf(const Mention& at) const {
    if (at.declaredMember() != nullptr || at.within->directive != nullptr || isDeclaredAt(at, 0)) return Meaning::Other;
    if (isMemberAccess(at.token(-1))) return ofExpression(at, -2);
    if (at.token(-1).isAnyOf({"{", ",", "("}) && at.token(1).isAnyOf({"=", ":"})) {
      if (const std::optional<Meaning> listed = ofListItem(at)) return *listed;
    }
    // In `Mode Mode;`, the first is a type.
    if (at.token(-1).isAnyOf({"new", "struct", "class", "enum"}) || isDeclaredAt(at, 1) ||
        std::ranges::any_of(at.within->members,
                            [&](const csharp::Member& each) { return each.type.contains(at.token().span); })) {
      return Meaning::Other;
    }
    const Meaning meaning = at.type != nullptr ? ofType(at.type) : Meaning::Other;
    if (meaning == Meaning::Other) return meaning;
    if (at.token(1).is('.') && csharp::bindNameIn(*at.type, *at.part, name_)->decl != nullptr) return Meaning::Perhaps;
    const std::vector<std::ptrdiff_t> locals = localDeclarationsOf(at, name_);
    if (locals.empty()) return isLambdaParameter(at, name_) ? Meaning::Perhaps : meaning;
    const bool isParameter =
        !at.within->members.empty() && at.within->members.front().parameters.contains(at.token(locals.front()).span);
    return isParameter ? Meaning::Other : Meaning::Perhaps;
  }

 private:
  /// Each platform has a TypeDecl of its own, so names are compared.
  Meaning ofType(const TypeDecl* type) const {
    if (type != nullptr && type->fullName == owner_.fullName) return Meaning::Certainly;
    for (int depth = 0; type != nullptr && owner_.kind == TypeKind::Class && depth < kDeepestBase; ++depth) {
      if (type->fullName == owner_.fullName) return Meaning::Perhaps;
      const TypeRef* base = type->definition().base;
      type = base != nullptr ? base->decl : nullptr;
    }
    return Meaning::Other;
  }

  /// The written type ends at `last`. Pointers and arrays count as their elements.
  Meaning ofWrittenType(const Mention& at, std::ptrdiff_t last) const {
    while (at.token(last).isAnyOf({"*", "?", "[", "]", ","})) --last;
    const Token& token = at.token(last);
    if (token.isTypeKeyword()) return Meaning::Other;
    if (token.is('>')) {
      // A Span<Packet> leads to a Packet only through an index or a further member, which is read by itself.
      std::ptrdiff_t open = last;
      while (!at.token(open).isEnd() && !at.token(open).is('<')) {
        if (at.token(--open).text == withoutArity(owner_.name)) return Meaning::Perhaps;
      }
      return owner_.isGeneric() ? Meaning::Perhaps : Meaning::Other;
    }
    if (!token.isIdentifier() || token.isAnyOf({"var", "dynamic", "from", "join", "let", "into"}))
      return Meaning::Perhaps;
    if (at.type != nullptr && !at.token(last - 1).is('.')) {
      const TypeRef& type = *csharp::bindNameIn(*at.type, *at.part, token.text);
      if (type.kind == TypeRef::Kind::Parameter) return Meaning::Perhaps;
      if (type.decl != nullptr) return ofType(type.decl);
    }
    if (isListedAsTypeParameter(at, token.text)) return Meaning::Perhaps;
    if (token.text != owner_.name) return owner_.kind == TypeKind::Class ? Meaning::Perhaps : Meaning::Other;
    return owner_.module->findBySimpleName(owner_.name).size() == 1 ? Meaning::Certainly : Meaning::Perhaps;
  }

  /// The type after `new` or in `default(...)` begins at `first`.
  Meaning ofTypeFrom(const Mention& at, std::ptrdiff_t first) const {
    while (at.token(first).isIdentifier() && at.token(first + 1).is('.')) first += 2;
    return at.token(first + 1).is('<') || at.token(first).kind != csharp::TokenKind::Word ? Meaning::Perhaps
                                                                                          : ofWrittenType(at, first);
  }

  Meaning ofLocal(const Mention& at, std::ptrdiff_t declared) const {
    if (!at.token(declared - 1).is("var")) return ofWrittenType(at, declared - 1);
    if (!at.token(declared + 1).is('=')) return Meaning::Perhaps;
    const bool isDefault = at.token(declared + 2).is("default") && at.token(declared + 3).is('(');
    if (!isDefault && !at.token(declared + 2).is("new")) return Meaning::Perhaps;
    std::ptrdiff_t end = declared + 3;
    while (at.token(end).isIdentifier() || at.token(end).is('.')) ++end;
    while (at.token(end).opensGroup()) end = partnerOfBracket(at, end).value_or(end) + 1;
    return at.token(end).is(';') ? ofTypeFrom(at, declared + (isDefault ? 4 : 3)) : Meaning::Perhaps;
  }

  /// Looks at every member of that name in the inputs.
  std::optional<Meaning> ofMembersNamed(std::string_view name) const {
    const auto [entry, isNew] = members_.try_emplace(name);
    for (const Mention& each : isNew ? names_.mentionsOf(name) : std::span<const Mention>()) {
      const csharp::Member* member = each.declaredMember();
      if (member == nullptr || member->type.empty()) continue;
      std::ptrdiff_t last = -1;
      while (each.token(last).span.end > member->type.end) --last;
      addMeaning(entry->second, ofWrittenType(each, last));
    }
    return entry->second;
  }

  /// The expression ends at `last`.
  Meaning ofExpression(const Mention& at, std::ptrdiff_t last) const {
    if (at.token(last).isAnyOf({"?", "!"})) --last;
    const Token& token = at.token(last);
    if (token.is("this")) return ofType(at.type);
    if (token.isTypeKeyword()) return Meaning::Other;
    if (token.is(']') || token.is(')')) {
      const std::optional<std::ptrdiff_t> open = partnerOfBracket(at, last);
      if (!open || !at.token(*open - 1).isIdentifier()) return Meaning::Perhaps;
      if (at.token(*open - 2).is("new")) return ofWrittenType(at, *open - 1);
      // An indexer of any type may give a Packet.
      const Meaning meaning = ofExpression(at, *open - 1);
      return token.is(']') && meaning == Meaning::Other ? Meaning::Perhaps : meaning;
    }
    if (!token.isIdentifier()) return Meaning::Perhaps;
    std::optional<Meaning> meaning;
    if (!isMemberAccess(at.token(last - 1))) {
      if (isLambdaParameter(at, token.text)) return Meaning::Perhaps;
      for (const std::ptrdiff_t each : localDeclarationsOf(at, token.text)) addMeaning(meaning, ofLocal(at, each));
    }
    if (!meaning) meaning = ofMembersNamed(token.text);
    if (meaning) return *meaning;
    // A type or a namespace has no instance fields.
    const bool isType =
        at.type != nullptr && csharp::bindNameIn(*at.type, *at.part, token.text)->kind != TypeRef::Kind::Unresolved;
    return isType || token.is("System") ? Meaning::Other : Meaning::Perhaps;
  }

  /// Reads `name =` and `name:` in an initializer, a pattern or a list of arguments. Gives nothing in a block.
  std::optional<Meaning> ofListItem(const Mention& at) const {
    const std::ptrdiff_t open = bracketAround(at, 0);
    if (!at.token(open).is('{')) {
      const bool isInAttribute = at.token(open - 2).isAnyOf({"[", ":"}) || at.token(1).is(':');
      return isInAttribute ? std::optional(Meaning::Other) : std::nullopt;
    }
    std::ptrdiff_t last = open - 1;
    if (at.token(last).is("new")) return Meaning::Other;
    if (at.token(last).is("with")) return ofExpression(at, last - 1);
    if (at.token(last).is('=') || at.token(1).is(':')) return Meaning::Perhaps;
    if (at.token(last).is(')')) last = partnerOfBracket(at, last).value_or(last) - 1;
    if (at.token(last).is("new")) {
      const bool isDeclaration = at.token(last - 1).is('=') && isDeclaredAt(at, last - 2);
      return isDeclaration ? ofWrittenType(at, last - 3) : Meaning::Perhaps;
    }
    std::ptrdiff_t first = last;
    while (at.token(first - 1).is('.')) first -= 2;
    if (at.token(last).is('>') && at.type != nullptr && ofType(at.type) == Meaning::Other)
      return ofWrittenType(at, last);
    return at.token(first - 1).is("new") ? std::optional(ofWrittenType(at, last)) : std::nullopt;
  }

  static constexpr int kDeepestBase = 64;

  const NameIndex& names_;
  const TypeDecl& owner_;
  std::string_view name_;
  mutable std::map<std::string_view, std::optional<Meaning>> members_;
};

bool isWithinType(const Mention& mention, const TypeDecl& type) {
  for (const TypeDecl* each = mention.type; each != nullptr; each = each->enclosing) {
    if (each->fullName == type.fullName) return true;
  }
  return false;
}

}  // namespace

std::optional<std::ptrdiff_t> partnerOfBracket(const Mention& mention, std::ptrdiff_t distance) {
  const std::ptrdiff_t step = mention.token(distance).opensGroup() ? 1 : -1;
  for (int depth = 0; !mention.token(distance).isEnd(); distance += step) {
    depth += (mention.token(distance).opensGroup() ? 1 : 0) - (mention.token(distance).closesGroup() ? 1 : 0);
    if (depth == 0) return distance;
  }
  return std::nullopt;
}

std::ptrdiff_t bracketAround(const Mention& mention, std::ptrdiff_t distance) {
  for (--distance; !mention.token(distance).isEnd() && !mention.token(distance).opensGroup(); --distance) {
    if (mention.token(distance).closesGroup()) distance = partnerOfBracket(mention, distance).value_or(distance);
  }
  return distance;
}

bool isLocalName(const Mention& mention, std::ptrdiff_t distance) {
  const auto isVariable = [&](std::ptrdiff_t declared) { return !mention.token(declared - 2).is("const"); };
  return std::ranges::any_of(localDeclarationsOf(mention, mention.token(distance).text), isVariable);
}

std::vector<FieldUse> findFieldUses(const FieldSite& site) {
  const UseFinder finder(site);
  const bool isPrivate =
      site.member != nullptr && csharp::accessOf(site.member->modifiers, Access::Private) == Access::Private;
  std::vector<FieldUse> uses;
  std::set<std::pair<const SourceFile*, std::uint32_t>> seen;
  for (const Mention& each : site.editor.bench().names().mentionsOf(site.name)) {
    if (isPrivate && !isWithinType(each, *site.field.owner)) continue;
    const Meaning meaning = finder.meaningOf(each);
    if (meaning != Meaning::Other && seen.emplace(each.source->file, each.token().span.begin).second) {
      uses.push_back({&each, meaning == Meaning::Certainly});
    }
  }
  return uses;
}

void markAffected(Change& change, SourceLocation place) {
  change.affectedUses.push_back(toString(place));
}

void markUnreadUses(const FieldSite& site, bool isConverted) {
  for (const SourceLocation place : site.editor.bench().names().disabledMentionsOf(site.name)) {
    const std::string_view text = place.file->text;
    const std::string_view before = trim(text.substr(0, place.offset));
    const bool isInType = place.file == site.editor.source().file &&
                          site.editor.part().syntax->span.contains({place.offset, place.offset});
    // After a type, the name is that of the same field in another branch.
    const bool isDeclared =
        csharp::isAsciiWordCharacter(before.back()) && !before.ends_with("return") && text[place.offset - 1] == ' ';
    const bool mayBeMember = before.ends_with('.') || before.ends_with("->") ||
                             trim(text.substr(place.offset + site.name.size())).starts_with("= ");
    if (isDeclared || before.ends_with('*') || before.ends_with(']')) {
      // The casts are compiled with that field too, and it keeps its type.
      if (isConverted && isInType) markAffected(site.editor.change(), place);
      continue;
    }
    if (isInType || (mayBeMember && text.find(site.field.owner->name) != std::string_view::npos)) {
      markAffected(site.editor.change(), place);
    }
  }
}

void markPositionalUses(const FieldSite& site) {
  for (const Mention& each : site.editor.bench().names().mentionsOf(withoutArity(site.field.owner->name))) {
    if (each.token().span.begin == site.editor.part().syntax->nameOffset &&
        each.source->file == site.editor.source().file)
      continue;
    const auto makesOrSplits = [](const Token& token) { return token.isAnyOf({"new", "var", "this", "is", "switch"}); };
    if (each.token(1).is('(') || std::ranges::any_of(each.within->tokens, makesOrSplits)) {
      markAffected(site.editor.change(), each.location());
    }
  }
}

void noteRemovalOf(const FieldSite& site) {
  Change& change = site.editor.change();
  for (const FieldUse& use : findFieldUses(site)) markAffected(change, use.mention->location());
  markUnreadUses(site, false);
  if (site.isParameter()) markPositionalUses(site);
  change.changedTypes.push_back(fmt::format("{}.{} is gone", withoutArity(site.editor.owner().name), site.name));
}

}  // namespace clrlayout::repair
