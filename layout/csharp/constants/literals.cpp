#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iterator>

#include "layout/csharp/constants/constant.h"
#include "layout/csharp/lexing/characters.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

constexpr std::string_view kMalformedLiteral = "the literal is malformed or too large";

Constant realLiteral(std::string digits) {
  const Primitive type = digits.ends_with('f') ? Primitive::Float : Primitive::Double;
  if (!isDigit(digits.back())) digits.pop_back();
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end != '\0') throw ConstantError{kMalformedLiteral};
  return convertConstant({.type = Primitive::Double, .real = value}, type, Overflow::Fails);
}

Constant numberLiteral(std::string_view written) {
  std::string text = toLower(written);
  std::erase(text, '_');
  int base = 10;
  if (text.starts_with("0x") || text.starts_with("0b")) base = text[1] == 'x' ? 16 : 2;
  if (base == 10 && text.find_first_of(".efdm") != std::string::npos) return realLiteral(std::move(text));

  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + (base == 10 ? 0 : 2), end, value, base);
  const std::string_view suffix(parsed.ptr, end);
  const bool isUnsigned = suffix == "u" || suffix == "ul" || suffix == "lu";
  const bool isLong = suffix == "l" || suffix == "ul" || suffix == "lu";
  if (parsed.ec != std::errc{} || (!suffix.empty() && !isUnsigned && !isLong)) throw ConstantError{kMalformedLiteral};

  Primitive type = isUnsigned || value > INT64_MAX ? Primitive::ULong : Primitive::Long;
  if (!isLong && value <= UINT32_MAX) type = isUnsigned || value > INT32_MAX ? Primitive::UInt : Primitive::Int;
  return {.type = type, .bits = static_cast<std::int64_t>(value)};
}

Constant characterLiteral(std::string_view text) {
  const char* at = text.data() + 1;
  const char* end = text.data() + text.size();
  if (text.size() < 3) throw ConstantError{kMalformedLiteral};
  const char32_t c = *at == '\\' ? readEscape(at) : readCharacter(at, end);
  if (c > UINT16_MAX || at + 1 != end) throw ConstantError{kMalformedLiteral};
  return {.type = Primitive::Char, .bits = c};
}

Constant stringLiteral(std::string_view text) {
  const std::size_t quote = text.find('"');
  const std::string_view prefix = text.substr(0, quote);
  const bool isVerbatim = prefix.find('@') != std::string_view::npos;
  const std::size_t quotes =
      !isVerbatim && text.substr(quote).starts_with(R"(""")") ? text.find_first_not_of('"', quote) - quote : 1;
  if (quotes > (text.size() - quote) / 2 ||
      (prefix.find('$') != std::string_view::npos && text.find('{') != std::string_view::npos)) {
    throw ConstantError{"the value of this string cannot be worked out"};
  }
  text = text.substr(quote + quotes, text.size() - quote - (2 * quotes));
  Constant result{.type = Primitive::String};
  for (const char* at = text.data(); at < text.data() + text.size();) {
    if (*at == '\\' && !isVerbatim && quotes == 1) {
      utf8::unchecked::append(readEscape(at), std::back_inserter(result.text));
    } else {
      result.text += *at;
      at += isVerbatim && *at == '"' ? 2 : 1;
    }
  }
  return result;
}

}  // namespace

Constant literalValue(const Token& token) {
  if (token.kind == TokenKind::Number) return numberLiteral(token.text);
  return token.kind == TokenKind::Character ? characterLiteral(token.text) : stringLiteral(token.text);
}

}  // namespace clrlayout::csharp
