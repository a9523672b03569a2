// A new value breaks no code, but for two kinds of use. If `Mode` becomes 300:
//
//     case Mode: ... case 300:     two labels have one value
//     byte b = Mode;               the value no longer fits

#include "layout/repair/constants/value_uses.h"

#include "layout/csharp/constants/constant.h"
#include "layout/support/lists.h"

namespace clrlayout::repair {
namespace {

/// Tells whether the token at `index` ends a label of a switch.
bool endsLabel(std::span<const csharp::Token> tokens, std::size_t index) {
  if (index + 1 == tokens.size()) return false;
  if (tokens[index + 1].isAnyOf({"=>", "or"})) return true;
  std::size_t first = index;
  while (first >= 2 && tokens[first - 1].is('.')) first -= 2;
  return first > 0 && tokens[first - 1].isAnyOf({"case", "or"});
}

std::optional<std::int64_t> valueOfLabel(const csharp::Token& token, const FinalValues& finalValueOf) {
  return token.kind == csharp::TokenKind::Number ? integerOf(token) : finalValueOf(token.text);
}

bool meetsAnotherLabel(const Mention& mention, std::int64_t value, const FinalValues& finalValueOf) {
  const std::span<const csharp::Token> tokens = mention.within->tokens;
  if (!endsLabel(tokens, mention.index)) return false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text != mention.token().text && endsLabel(tokens, i) &&
        valueOfLabel(tokens[i], finalValueOf) == value)
      return true;
  }
  return false;
}

bool convertsTo(ConstantValue value, Primitive type) {
  try {
    csharp::convertConstant({.type = value.type, .bits = value.value}, type, csharp::Overflow::Fails);
    return true;
  } catch (const csharp::ConstantError&) {
    return false;
  }
}

/// Looks for a cast or a variable of a type that is too small, earlier in the statement.
bool outgrowsItsPlace(const Mention& mention, const native::ConstantComparison& constant) {
  bool isOutgrown = false;
  for (std::ptrdiff_t at = -1; !mention.token(at).isEnd() && !mention.token(at).isAnyOf({";", "{", "}"}); --at) {
    const csharp::Token& token = mention.token(at);
    if (token.is("unchecked")) return false;
    const auto type = token.isTypeKeyword() ? findPrimitiveByKeyword(token.text) : std::nullopt;
    isOutgrown |= type && groupOf(*type) == PrimitiveGroup::Integer && convertsTo(*constant.value, *type) &&
                  !convertsTo(*constant.rightValue, *type);
  }
  return isOutgrown;
}

}  // namespace

void noteUsesOfValue(Workbench& bench, Change& change, const native::ConstantComparison& constant,
                     const FinalValues& finalValueOf) {
  if (constant.value->type == Primitive::Bool) return;
  for (const Mention& each : bench.names().mentionsOf(constant.member)) {
    const bool isInEnum = each.type != nullptr && each.type->kind == TypeKind::Enum;
    if (isInEnum || each.declaredMember() != nullptr) continue;
    if (meetsAnotherLabel(each, constant.rightValue->value, finalValueOf) || outgrowsItsPlace(each, constant))
      addOnce(change.affectedUses, toString(each.location()));
  }
}

}  // namespace clrlayout::repair
