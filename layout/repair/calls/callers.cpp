// A call of a P/Invoke is left out where it is sure to compile still:
//
//     f(n)               short becomes int, which every short converts to
//     f(0), f(out _)     the argument suits any number
//     f(n);              the result changes, and is not used
//
// A callback has no such calls, since the methods that are passed for it must have its very types.

#include "layout/repair/calls/callers.h"

#include <algorithm>
#include <array>

#include "layout/csharp/bind/name_lookup.h"
#include "layout/native/calls/fixes/type_uses.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::SignatureChange;
using Arguments = std::vector<std::span<const csharp::Token>>;

/// Tells whether C# converts one number to another without a cast.
bool widensTo(Primitive from, Primitive to, bool hasNint) {
  using enum Primitive;
  if (to == NInt || to == NUInt) {
    return hasNint && (from == Byte || from == UShort ||
                       (to == NInt ? from == SByte || from == Short || from == Int : from == UInt));
  }
  if (from == NInt || from == NUInt) return hasNint && to == (from == NInt ? Long : ULong);
  if (from == Float) return to == Double;
  if (groupOf(from) != PrimitiveGroup::Integer) return false;
  if (to == Float || to == Double) return true;
  // These alternate between signed and unsigned.
  constexpr std::array kBySize{SByte, Byte, Short, UShort, Int, UInt, Long, ULong};
  const auto source = std::ranges::find(kBySize, from) - kBySize.begin();
  const auto target = std::ranges::find(kBySize, to) - kBySize.begin();
  return target < std::ssize(kBySize) && target / 2 > source / 2 && (source % 2 == 1 || target % 2 == 0);
}

/// Gives the arguments of a call, or nothing if the mention is none. A comma between type arguments counts too.
std::optional<Arguments> argumentsAfter(const Mention& mention) {
  if (!mention.token(1).is('(')) return std::nullopt;
  const std::span<const csharp::Token> tokens = mention.within->tokens;
  Arguments arguments;
  std::size_t begin = mention.index + 2;
  int depth = 0;
  for (std::size_t i = begin; i < tokens.size(); ++i) {
    const bool isLast = depth == 0 && tokens[i].closesGroup();
    if ((isLast || (depth == 0 && tokens[i].is(','))) && i > begin) {
      arguments.push_back(tokens.subspan(begin, i - begin));
      begin = i + 1;
    }
    if (isLast) return arguments;
    depth += tokens[i].opensGroup() ? 1 : tokens[i].closesGroup() ? -1 : 0;
  }
  return std::nullopt;
}

/// Gives the distances from a call's name to the tokens before and after the whole call.
std::pair<std::ptrdiff_t, std::ptrdiff_t> aroundCall(const Mention& mention, const Arguments& arguments) {
  std::ptrdiff_t before = -1;
  while (mention.token(before).is('.') && mention.token(before - 1).isIdentifier()) before -= 2;
  return {before, arguments.empty() ? 3 : &arguments.back().back() - &mention.token() + 2};
}

bool isWholeStatement(const Mention& mention, const Arguments& arguments) {
  const auto [before, after] = aroundCall(mention, arguments);
  return mention.token(before).isAnyOf({";", "{", "}"}) && mention.token(after).is(';');
}

/// Tells whether a narrower result means the same there. In `var x = f()`, `f() << 40` and `Write(f())` it may not.
bool takesAnyNumber(const Mention& mention, const Arguments& arguments) {
  const auto [before, after] = aroundCall(mention, arguments);
  const csharp::Token& next = mention.token(after);
  const bool isShift = next.isAnyOf({"<", ">"}) && mention.token(after + 1).text == next.text;
  const bool isInferred = mention.token(before).is('=') && mention.token(before - 2).is("var");
  const bool isOperand = mention.token(before).isAnyOf({"+", "-", "*", "~"});
  return !isShift && !isInferred && !isOperand && next.isAnyOf({";", "==", "!=", "<", ">", "<=", ">="});
}

bool isInNameOf(const Mention& mention) {
  std::ptrdiff_t before = -1;
  while (mention.token(before).is('.')) before -= 2;
  return mention.token(before).is('(') && mention.token(before - 1).is("nameof");
}

bool isOrDerivesFrom(const TypeDecl* type, const TypeDecl& owner) {
  constexpr int kMostBases = 64;
  for (int i = 0; type != nullptr && i < kMostBases; ++i) {
    if (type->fullName == owner.fullName) return true;
    const TypeRef* base = type->kind == TypeKind::Class ? type->definition().base : nullptr;
    type = base != nullptr ? base->decl : nullptr;
  }
  return false;
}

/// Rules out a name that is another type's member, or that of some object.
bool mayMeanStaticMember(const Mention& mention, const TypeDecl& owner) {
  if (mention.type == nullptr) return true;
  const std::string_view name = mention.token().text;
  if (mention.token(-1).is('.')) {
    const csharp::Token& qualifier = mention.token(-2);
    if (!qualifier.isIdentifier()) return false;
    return qualifier.text == owner.name ||
           isOrDerivesFrom(csharp::bindNameIn(*mention.type, *mention.part, qualifier.text)->decl, owner);
  }
  for (const TypeDecl* type = mention.type; type != nullptr; type = type->enclosing) {
    if (isOrDerivesFrom(type, owner)) return true;
    if (dynamic_cast<const csharp::SourceModule&>(*type->module).symbolOf(*type).findMember(name) != nullptr)
      return false;
  }
  return true;
}

class CallerFinder {
 public:
  CallerFinder(SignatureEditor& editor, const SignatureChange& change) : editor_(editor), change_(change) {}

  void run() {
    if (change_.kind == SignatureChange::Kind::Methods) return noteImplementers();
    const csharp::SignatureText& root = editor_.root;
    if (root.isDelegate()) return noteUsesOfDelegate();
    noteUsesOfName(root.member->name, [&](const Mention& each) { return mayBreak(each); });
    if (suitsEveryCall()) return;
    for (const SourceLocation unread : editor_.bench().names().disabledMentionsOf(root.member->name)) note(unread);
  }

 private:
  void noteUsesOfName(std::string_view name, const std::function<bool(const Mention&)>& mayBreakAt) {
    for (const Mention& each : editor_.bench().names().mentionsOf(name)) {
      if (!isInNameOf(each) && mayBreakAt(each)) note(each.location());
    }
  }

  static bool isUse(const Mention& mention) {
    const auto declaresParameter = [&](const csharp::Member& member) {
      return member.parameters.contains(mention.token().span) || member.attributes.contains(mention.token().span);
    };
    const csharp::TypeDeclaration* type = mention.within->type;
    if (type != nullptr && (type->kind == TypeKind::Delegate || type->kind == TypeKind::Enum)) return false;
    return mention.declaredMember() == nullptr && std::ranges::none_of(mention.within->members, declaresParameter);
  }

  void note(SourceLocation location) { addOnce(editor_.change().affectedUses, toString(location)); }

  void noteImplementers() {
    if (std::ranges::all_of(change_.methods, [](const native::NewMethod& each) { return each.kept.file != nullptr; }))
      return;
    noteUsesOfName(editor_.owner().name, [](const Mention& each) {
      return each.type != nullptr && each.within->members.empty() &&
             (each.type->kind == TypeKind::Class || each.type->kind == TypeKind::Struct);
    });
  }

  /// A lambda may be passed for a delegate without naming it, so the members that take one count too.
  void noteUsesOfDelegate() {
    noteUsesOfName(editor_.owner().name, [](const Mention& each) {
      const auto isItsType = [&](const csharp::Member& member) {
        return member.body.empty() && member.type.contains(each.token().span);
      };
      return isUse(each) && std::ranges::none_of(each.within->members, isItsType);
    });
    for (const auto& use : editor_.bench().remembered<native::TypeUses>(editor_.bench().snapshot).of(editor_.owner()))
      noteUsesOfName(use.second, isUse);
  }

  bool mayBreak(const Mention& mention) const {
    const csharp::SignatureText& root = editor_.root;
    const bool isCom = editor_.owner().kind == TypeKind::Interface;
    // A class that implements the interface declares the name too.
    if (!isUse(mention))
      return isCom && mention.declaredMember() != nullptr && mention.type->kind != TypeKind::Interface &&
             !mention.declaredMember()->has(csharp::modifier::kStatic);
    if (root.member->kind != csharp::Member::Kind::Method) return true;
    const bool isExtension = !root.parameters.empty() && root.parameters.front().isThis;
    if (isExtension) return true;
    if (!isCom && !mayMeanStaticMember(mention, editor_.owner())) return false;
    const std::optional<Arguments> arguments = argumentsAfter(mention);
    if (!arguments) return true;
    const auto required = std::ranges::count_if(
        root.parameters, [](const csharp::ValueText& each) { return each.defaultValue.empty() && !each.isParams; });
    if (std::ssize(*arguments) < required) return false;
    if (retypesOwnValue() && change_.slot != native::kResultSlot && hasWrapperOverload()) return true;
    if (change_.slot == native::kResultSlot && suitsEveryCall() && !change_.value().type->is(Primitive::Void))
      return !takesAnyNumber(mention, *arguments);
    return !suitsEveryCall() && !survives(mention, *arguments);
  }

  /// With another parameter type, a call may go to such a wrapper, even the wrapper's own call.
  bool hasWrapperOverload() const {
    return std::ranges::any_of(editor_.bench().names().mentionsOf(editor_.root.member->name), [&](const Mention& each) {
      const csharp::Member* member = each.declaredMember();
      return member != nullptr && !member->body.empty() && each.type->fullName == editor_.owner().fullName &&
             csharp::parseParameters(*each.source, member->parameters).size() == editor_.root.parameters.size();
    });
  }

  bool retypesOwnValue() const {
    return change_.kind == SignatureChange::Kind::Retype && change_.site.pointers.empty();
  }

  /// `IntPtr` is `nint`, with its conversions, only from .NET 7 on.
  bool hasNint() const { return editor_.dialect().dotNet >= 7 && editor_.dialect().languageVersion >= 11; }

  /// Gives the new type if it and the old one are both numbers by value.
  std::optional<Primitive> newNumber() const {
    const native::NewType& type = change_.type;
    const bool isByValue = type.pointers == 0 && type.refKind == RefKind::None;
    if (!isByValue || change_.value().type->kind != TypeRef::Kind::Primitive) return std::nullopt;
    const std::optional<Primitive> number = findPrimitiveByKeyword(type.builtIn);
    return number != Primitive::Bool && number != Primitive::Void ? number : std::nullopt;
  }

  bool suitsEveryCall() const {
    if (!retypesOwnValue()) return false;
    const TypeRef& old = *change_.value().type;
    const std::optional<Primitive> number = newNumber();
    if (change_.slot == native::kResultSlot)
      return old.is(Primitive::Void) || (number && widensTo(*number, old.primitive, hasNint()));
    return (change_.type.refKind == RefKind::In && change_.type.declared == &old) ||
           (number && widensTo(old.primitive, *number, hasNint()));
  }

  bool survives(const Mention& mention, const Arguments& arguments) const {
    if (!retypesOwnValue()) return false;
    if (change_.slot == native::kResultSlot) return isWholeStatement(mention, arguments);
    if (arguments.size() != editor_.root.parameters.size()) return false;
    const std::span<const csharp::Token> argument = arguments[change_.slot];
    if (argument.size() == 2 && argument.back().is('_')) return change_.type.refKind == RefKind::Out;
    const auto count = argument.size() == 1 ? parseCount(argument.front().text) : std::nullopt;
    const std::optional<Primitive> number = newNumber();
    return number && count && *count <= INT8_MAX && (hasNint() || groupOf(*number) != PrimitiveGroup::NativeInteger);
  }

  SignatureEditor& editor_;
  const SignatureChange& change_;
};

}  // namespace

void noteCallers(SignatureEditor& editor, const SignatureChange& change) {
  CallerFinder(editor, change).run();
}

}  // namespace clrlayout::repair
