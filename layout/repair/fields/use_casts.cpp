// Each use keeps the type that it had, so nothing around it has to change. A cast to a smaller type is checked, so that
// it cannot lose bits in silence. When `int size` becomes `nuint size`:
//
//     p.size = n;            p.size = (nuint)n;
//     p.size = 4;            stays, since the number converts by itself
//     Read(p.size)           Read(checked((int)p.size))
//     Fill(out p.size)       is left to a person

#include "layout/repair/fields/use_casts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <set>
#include <utility>

#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/wrappings.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::Token;
using csharp::TokenKind;

/// Tells whether C# converts one built-in number to another by itself.
bool convertsImplicitly(Primitive from, Primitive to, bool hasNint) {
  if (!hasNint && (groupOf(from) == PrimitiveGroup::NativeInteger || groupOf(to) == PrimitiveGroup::NativeInteger)) {
    return from == to;
  }
  std::string_view wider;
  switch (from) {
    case Primitive::SByte: wider = "short int long nint float double"; break;
    case Primitive::Byte: wider = "short ushort int uint long ulong nint nuint float double"; break;
    case Primitive::Short: wider = "int long nint float double"; break;
    case Primitive::UShort: wider = "int uint long ulong nint nuint float double"; break;
    case Primitive::Int: wider = "long nint float double"; break;
    case Primitive::UInt: wider = "long ulong nuint float double"; break;
    case Primitive::NInt: wider = "long float double"; break;
    case Primitive::NUInt: wider = "ulong float double"; break;
    case Primitive::Long:
    case Primitive::ULong: wider = "float double"; break;
    case Primitive::Float: wider = "double"; break;
    default: break;
  }
  return from == to || contains(split(wider, " "), keywordOf(to));
}

bool isNumberPrimitive(Primitive primitive) {
  return isAnyOf(primitive, {PrimitiveGroup::Integer, PrimitiveGroup::Float, PrimitiveGroup::NativeInteger});
}

/// Gives the least and the most bytes that a number has on any target.
std::pair<int, int> sizesOfNumber(Primitive primitive) {
  switch (primitive) {
    case Primitive::SByte:
    case Primitive::Byte: return {1, 1};
    case Primitive::Short:
    case Primitive::UShort: return {2, 2};
    case Primitive::Int:
    case Primitive::UInt:
    case Primitive::Float: return {4, 4};
    case Primitive::NInt:
    case Primitive::NUInt: return {4, 8};
    default: return {8, 8};
  }
}

bool hasNoSign(Primitive primitive) {
  using enum Primitive;
  return contains(std::array{Byte, UShort, UInt, ULong, NUInt}, primitive);
}

bool mayOverflow(Primitive from, Primitive to) {
  if (groupOf(to) == PrimitiveGroup::Float || groupOf(from) == PrimitiveGroup::Float)
    return groupOf(to) != PrimitiveGroup::Float;
  const bool areWords = groupOf(from) == PrimitiveGroup::NativeInteger && groupOf(to) == PrimitiveGroup::NativeInteger;
  return !areWords && sizesOfNumber(from).second > sizesOfNumber(to).first;
}

/// The tokens from `first` to `last`, by their distances from a mention.
struct TokenRun {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t last = 0;
};

/// Finds where `a.b[i].c().size` begins. Gives nothing for a receiver of any other form.
std::optional<std::ptrdiff_t> startOfAccess(const Mention& at) {
  std::ptrdiff_t first = 0;
  while (at.token(first - 1).isAnyOf({".", "->"})) {
    for (first -= 2; at.token(first).isAnyOf({")", "]"}); --first) first = partnerOfBracket(at, first).value_or(first);
    if (!at.token(first).isIdentifier() && !at.token(first).is("this")) return std::nullopt;
  }
  return at.token(first - 1).isAnyOf({"new", "::"}) ? std::nullopt : std::optional(first);
}

/// Finds the end of the expression that begins at `first`. Gives nothing if a comma may be one between type arguments.
std::optional<std::ptrdiff_t> endOfExpression(const Mention& at, std::ptrdiff_t first) {
  int angles = 0;
  std::ptrdiff_t next = first;
  for (; !at.token(next).isEnd() && !at.token(next).closesGroup() && !at.token(next).isAnyOf({",", ";"}); ++next) {
    const Token& token = at.token(next);
    if (token.kind == TokenKind::String && token.text.front() != '"') return std::nullopt;
    angles += (token.is('<') ? 1 : 0) - (token.is('>') ? 1 : 0);
    if (token.opensGroup()) next = partnerOfBracket(at, next).value_or(next);
  }
  return next == first || (angles > 0 && at.token(next).is(',')) ? std::nullopt : std::optional(next - 1);
}

/// Tells whether a cast before these tokens takes all of them.
bool isPrimary(const Mention& at, TokenRun run) {
  if (at.token(run.first).kind == TokenKind::Punctuation)
    return partnerOfBracket(at, run.first) == run.last && run.first != run.last;
  for (std::ptrdiff_t i = run.first; i <= run.last; ++i) {
    if (at.token(i).opensGroup()) {
      i = partnerOfBracket(at, i).value_or(i);
    } else if (at.token(i).is('<') && at.token(i + 2).is('>') && at.token(i + 3).is('(')) {
      i += 2;
    } else if ((at.token(i).kind == TokenKind::Punctuation) != at.token(i).isAnyOf({".", "->"}) ||
               (i > run.first && at.token(i).kind == TokenKind::Word && !at.token(i - 1).isAnyOf({".", "->"}))) {
      return false;
    }
  }
  return true;
}

/// Tells whether the inputs have members of that name, and none of them is a constant.
bool namesOnlyVariables(const NameIndex& names, std::string_view name) {
  bool isDeclared = false;
  for (const Mention& each : names.mentionsOf(name)) {
    const csharp::Member* member = each.declaredMember();
    if (member == nullptr || member->kind == csharp::Member::Kind::Constructor) continue;
    if (member->has(csharp::modifier::kConst) || member->kind == csharp::Member::Kind::EnumMember) return false;
    isDeclared = true;
  }
  return isDeclared;
}

/// A constant that does not fit the type of a cast is an error. A variable or a call is no constant.
bool mayBeConstant(const NameIndex& names, const Mention& at, TokenRun run) {
  for (std::ptrdiff_t i = run.first; i <= run.last; ++i) {
    const Token& token = at.token(i);
    if (token.isAnyOf({"this", "value"}) || (token.isIdentifier() && isLocalName(at, i))) return false;
    if (token.isIdentifier() && !at.token(i - 1).is('.') && namesOnlyVariables(names, token.text)) return false;
    if (at.token(i + 1).is('(') && (token.is('>') || (token.isIdentifier() && !token.is("nameof")))) return false;
  }
  return true;
}

/// Tells whether nothing takes the value of an assignment that begins at `first`.
bool isAssignmentAlone(const Mention& at, std::ptrdiff_t first) {
  const Token& before = at.token(first - 1);
  if (before.is("=>")) {
    const csharp::Member* member = at.within->members.empty() ? nullptr : &at.within->members.front();
    return at.token(first - 2).isAnyOf({"set", "init"}) ||
           (member != nullptr && member->body.begin == before.span.begin &&
            (member->type.empty() || at.source->textOf(member->type) == "void"));
  }
  return before.isAnyOf({";", "{", "}", ")", "else"}) || (before.is(',') && at.token(bracketAround(at, first)).is('{'));
}

/// In `new { p.id, p.size }`, the name of the field becomes that of a member.
bool namesAnonymousMember(const Mention& at, std::ptrdiff_t first) {
  const std::ptrdiff_t open = bracketAround(at, first);
  return at.token(open).is('{') && at.token(open - 1).is("new") && at.token(first - 1).isAnyOf({"{", ","}) &&
         at.token(1).isAnyOf({",", "}"});
}

/// Finds `size == -1` and `size < 0`.
bool isComparedWithNegative(const Mention& at) {
  if (at.token(1).is('<')) return at.token(2).text == "0";
  return at.token(1).isAnyOf({"==", "!=", "is"}) && at.token(2).is('-');
}

class UseAdapter {
 public:
  UseAdapter(FieldSite& site, std::string_view newType)
      : site_(site), change_(site.editor.change()), old_(*site.field.type), newType_(newType) {
    isCLong_ = newType == "CLong" || newType == "CULong";
    new_ = newType.ends_with("IntPtr") ? findPrimitiveBySystemName(newType) : findPrimitiveByKeyword(newType);
    if (isCLong_) new_ = newType == "CLong" ? Primitive::NInt : Primitive::NUInt;
    const bool isEnum = old_.decl != nullptr && old_.decl->kind == TypeKind::Enum;
    const bool isOldNumber = isEnum || (old_.kind == TypeRef::Kind::Primitive && isNumberPrimitive(old_.primitive));
    areNumbers_ = isOldNumber && new_ && isNumberPrimitive(*new_);
    // Before .NET 7, only the keyword `nint` has the conversions of a number.
    const Dialect& dialect = site.editor.dialect();
    hasNint_ = dialect.hasNint() &&
               ((dialect.dotNet >= 7 && dialect.languageVersion >= 11) || !site.editor.style().prefersIntPtr);
  }

  Wrappings casts;

  void adapt(const FieldUse& use) {
    const Mention& at = *use.mention;
    const std::optional<std::ptrdiff_t> first = startOfAccess(at);
    if (first && at.token(*first - 1).is('(') && at.token(*first - 2).is("nameof")) return;
    if (copied_.contains(&at.token())) return;
    const bool isAdapted =
        areNumbers_ && use.isCertain && first && at.type != nullptr &&
        (at.token(1).is('=') ? isAssignmentAlone(at, *first) && adaptWrite(at) : adaptRead(at, *first));
    if (!isAdapted) markAffected(change_, at.location());
  }

  /// The mention is the field's own name, which an initializer may follow.
  void adaptInitializer(const Mention& at) {
    const bool isAdapted = areNumbers_ && at.token(1).is('=') && adaptWrite(at);
    if (!isAdapted) markAffected(change_, at.location());
  }

  std::set<const Token*> certain;

 private:
  bool converts(bool toNew) const {
    if (old_.kind != TypeRef::Kind::Primitive) return false;
    return toNew ? convertsImplicitly(old_.primitive, *new_, hasNint_)
                 : convertsImplicitly(*new_, old_.primitive, hasNint_);
  }

  Primitive oldNumber() const {
    return old_.decl != nullptr ? old_.decl->definition().fields.front().type->primitive : old_.primitive;
  }

  /// A negative value would then be stored as a huge one, and the checked cast that reads it back would throw.
  bool losesSign() const { return hasNoSign(*new_) && !hasNoSign(oldNumber()); }

  bool fitsNewType(const Token& token) const {
    const std::optional<std::int64_t> number = integerOf(token);
    const int bits = sizesOfNumber(*new_).first * CHAR_BIT - (hasNoSign(*new_) ? 0 : 1);
    return number && std::cmp_less_equal(std::bit_width(static_cast<std::uint64_t>(*number)), bits);
  }

  Editor editorAt(const Mention& at) const { return {site_.editor.bench(), change_, *at.type, at.location()}; }

  bool isSmallLiteral(const Token& token) const {
    constexpr std::int64_t kFitsEveryType = 127;
    const bool takesLiterals = hasNint_ || groupOf(*new_) != PrimitiveGroup::NativeInteger;
    return takesLiterals && token.kind == TokenKind::Number &&
           parseCount(token.text).value_or(INT64_MAX) <= kFitsEveryType;
  }

  bool adaptWrite(const Mention& at) {
    const std::optional<std::ptrdiff_t> last = endOfExpression(at, 2);
    if (!last || at.token(2).is("new") || (losesSign() && at.token(2).is('-'))) return false;
    const TokenRun value{2, *last};
    if (*last == 2 && at.token(2).is("default")) return true;
    // `a.size = b.size` needs no cast, and two would lose bits.
    if (certain.contains(&at.token(*last)) && isPrimary(at, value)) return copied_.insert(&at.token(*last)).second;
    const bool isConverted = converts(true) || (*last == 2 && isSmallLiteral(at.token(2)));
    if (isConverted && !isCLong_) return true;

    Editor editor = editorAt(at);
    std::string before;
    std::string after;
    if (!isConverted) {
      const bool isBare = isPrimary(at, value);
      before = fmt::format("({}){}", editor.spell(keywordOf(*new_)), isBare ? "" : "(");
      after = isBare ? "" : ")";
      const bool fits = *last == 2 && fitsNewType(at.token(2));
      if (!fits && mayBeConstant(site_.editor.bench().names(), at, value)) {
        // A checked cast might not compile, and an unchecked one might lose bits.
        if (mayOverflow(oldNumber(), *new_)) return false;
        before.insert(0, "unchecked(");
        after += ')';
      } else if (!fits && mayOverflow(oldNumber(), *new_)) {
        before.insert(0, "checked(");
        after += ')';
      }
    }
    if (isCLong_) {
      before.insert(0, fmt::format("new {}(", editor.spell(newType_)));
      after += ')';
    }
    casts.add(editor, {at.token(2).span.begin, at.token(*last).span.end}, std::move(before), std::move(after));
    return true;
  }

  /// Tells whether the variable itself is needed, and not only its value.
  static bool isVariableUse(const Mention& at, std::ptrdiff_t first) {
    const Token& before = at.token(first - 1);
    const Token& earlier = at.token(first - 2);
    if (isUsedByReference(at) || (before.isAnyOf({"+", "-"}) && earlier.text == before.text)) return true;
    // The characters of a compound operator are tokens of their own.
    const Token& last = at.token(before.is('(') && at.token(1).is(')') ? 1 : 0);
    const std::string_view rest = trim(std::string_view(at.source->file->text).substr(last.span.end));
    const std::string_view operation = rest.substr(0, rest.find_first_not_of("+-*/%&|^<>?"));
    if (operation == "++" || operation == "--") return true;
    if (!operation.empty() && operation != "<" && operation != ">" && rest.substr(operation.size()).starts_with('='))
      return true;
    // `(a, size) = pair`
    std::ptrdiff_t close = 1;
    while (at.token(close).isIdentifier() || at.token(close).isAnyOf({",", ".", "this"})) ++close;
    return at.token(close).is(')') && at.token(close + 1).is('=');
  }

  bool adaptRead(const Mention& at, std::ptrdiff_t first) {
    if (isVariableUse(at, first)) return false;
    if (at.token(1).is('.') && at.token(2).isAnyOf({"ToString", "GetHashCode"}) && at.token(4).is(')')) return true;
    if (namesAnonymousMember(at, first) || (losesSign() && isComparedWithNegative(at))) return false;
    const bool standsAlone = at.token(first - 1).isAnyOf({"(", "=", "=>", "&&", "||", "return", ","});
    if (!isCLong_ && standsAlone && at.token(1).isAnyOf({"==", "!="})) {
      if (isSmallLiteral(at.token(2)) && at.token(3).isAnyOf({";", ")", "&&", "||", "?"})) return true;
      std::ptrdiff_t other = 2;
      while (at.token(other + 1).is('.')) other += 2;
      if (certain.contains(&at.token(other)) && at.token(other + 1).isAnyOf({";", ")", "&&", "||"})) {
        return copied_.insert(&at.token(other)).second;
      }
    }
    Editor editor = editorAt(at);
    const bool isInHashCode = !at.within->members.empty() && at.within->members.front().name == "GetHashCode";
    std::string_view opening = at.token(1).isAnyOf({".", "!"}) ? "(" : "";
    if (mayOverflow(*new_, oldNumber()) && !isInHashCode) opening = "checked(";
    casts.add(editor, {at.token(first).span.begin, at.token().span.end},
              fmt::format("{}({})", opening, editor.spell(old_)),
              fmt::format("{}{}", isCLong_ ? ".Value" : "", opening.empty() ? "" : ")"));
    return true;
  }

  FieldSite& site_;
  Change& change_;
  const TypeRef& old_;
  std::string_view newType_;
  /// For a CLong, this is the type of its Value.
  std::optional<Primitive> new_;
  bool isCLong_ = false;
  bool areNumbers_ = false;
  bool hasNint_ = false;
  /// The uses that are the other side of one which needed no cast.
  std::set<const Token*> copied_;
};

bool hasInitializer(const Mention& declared) {
  std::ptrdiff_t next = 1;
  if (declared.token(1).is('{')) next = partnerOfBracket(declared, 1).value_or(0) + 1;
  return declared.token(next).is('=');
}

}  // namespace

bool isUsedByReference(const Mention& use) {
  const std::optional<std::ptrdiff_t> first = startOfAccess(use);
  if (!first) return true;
  const Token& earlier = use.token(*first - 2);
  const bool isAddress = use.token(*first - 1).is('&') && earlier.kind != TokenKind::Number && !earlier.isIdentifier();
  return isAddress || use.token(*first - 1).isAnyOf({"ref", "out", "in"});
}

int adaptFieldUses(FieldSite& site, std::string_view newType) {
  UseAdapter adapter(site, newType);
  const std::vector<FieldUse> uses = findFieldUses(site);
  for (const FieldUse& use : uses) {
    if (use.isCertain) adapter.certain.insert(&use.mention->token());
  }
  for (const FieldUse& use : uses) adapter.adapt(use);
  for (const Mention& each : site.editor.bench().names().mentionsOf(site.name)) {
    if (each.source != &site.editor.source() || each.token().span.begin != site.nameSpan.begin) continue;
    if (hasInitializer(each)) adapter.adaptInitializer(each);
  }
  // An accessor's own code and an interface's property both rely on the type.
  const bool isProperty = !site.isPlainField() && !site.isParameter();
  if (isProperty && (site.member->hasWrittenAccessor || !site.editor.part().syntax->bases.empty())) {
    const auto isInInterface = [](const Mention& each) {
      return each.declaredMember() != nullptr && each.type->kind == TypeKind::Interface;
    };
    if (site.member->hasWrittenAccessor ||
        std::ranges::any_of(site.editor.bench().names().mentionsOf(site.name), isInInterface)) {
      markAffected(site.editor.change(), site.field.decl->location);
    }
  }
  if (site.isParameter()) markPositionalUses(site);
  markUnreadUses(site, adapter.casts.size() > 0);
  adapter.casts.apply();
  return adapter.casts.size();
}

}  // namespace clrlayout::repair
