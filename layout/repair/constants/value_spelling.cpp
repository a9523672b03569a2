#include "layout/repair/constants/value_spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "layout/csharp/lexing/lexer.h"
#include "layout/native/constants/constant_values.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

native::NumberStyle styleOfNumber(std::string_view literal) {
  const std::size_t suffix = literal.find_last_not_of("uUlL") + 1;
  native::NumberStyle style{.radix = 10, .suffix = std::string(literal.substr(suffix))};
  const std::string prefix = toLower(literal.substr(0, 2));
  if (prefix != "0x" && prefix != "0b") return style;
  const std::string_view digits = literal.substr(2, suffix - 2);
  style.radix = prefix == "0x" ? 16 : 2;
  style.digits = digits.size() - static_cast<std::size_t>(std::ranges::count(digits, '_'));
  style.isLowerCase = digits.find_first_of("abcdef") != std::string_view::npos;
  return style;
}

/// Keeps `1 << n`, with any brackets around it, if the value is one bit that the shifted type has below its sign.
std::string asShift(const csharp::SourceText& source, csharp::Span example, std::span<const csharp::Token> tokens,
                    ConstantValue value) {
  const auto bits = static_cast<std::uint64_t>(value.value);
  if (tokens.size() != 4 || !tokens[1].is('<') || !tokens[2].is('<') || !std::has_single_bit(bits)) return {};
  const std::string one = toLower(tokens[0].text);
  const int highest = one == "1" ? 30 : one == "1u" ? 31 : one == "1l" ? 62 : one == "1ul" ? 63 : -1;
  if (std::countr_zero(bits) > highest || tokens[3].kind != csharp::TokenKind::Number) return {};
  return fmt::format("{}{}{}", source.textOf({example.begin, tokens[3].span.begin}), std::countr_zero(bits),
                     source.textOf({tokens[3].span.end, example.end}));
}

/// A `char` converts to these without a cast.
bool takesCharacters(Primitive type) {
  return type != Primitive::SByte && type != Primitive::Byte && type != Primitive::Short && type != Primitive::Bool;
}

}  // namespace

std::string spellValueLike(const csharp::SourceText& source, csharp::Span example, ConstantValue value) {
  std::vector<csharp::Token> tokens;
  for (csharp::Lexer lexer(source, example); !lexer.token.isEnd(); lexer.advance()) {
    if (!lexer.token.isAnyOf({"(", ")"})) tokens.push_back(lexer.token);
  }
  if (std::string shift = asShift(source, example, tokens, value); !shift.empty()) return shift;
  const bool isPrintable = value.value >= ' ' && value.value <= '~' && value.value != '\'' && value.value != '\\';
  if (tokens.size() == 1 && tokens[0].kind == csharp::TokenKind::Character && isPrintable &&
      takesCharacters(value.type))
    return fmt::format("'{}'", static_cast<char>(value.value));
  const auto isNumber = [](const csharp::Token& token) { return token.kind == csharp::TokenKind::Number; };
  if (std::ranges::count_if(tokens, isNumber) != 1) return native::literalOf(value);
  return native::literalOf(value, styleOfNumber(std::ranges::find_if(tokens, isNumber)->text));
}

bool isLargestOfItsType(ConstantValue value) {
  switch (value.type) {
    case Primitive::SByte: return value.value == INT8_MAX;
    case Primitive::Byte: return value.value == UINT8_MAX;
    case Primitive::Short: return value.value == INT16_MAX;
    case Primitive::UShort: return value.value == UINT16_MAX;
    case Primitive::Int: return value.value == INT32_MAX;
    case Primitive::UInt: return value.value == UINT32_MAX;
    case Primitive::ULong: return value.value == -1;
    default: return value.value == INT64_MAX;
  }
}

}  // namespace clrlayout::repair
