#include "layout/csharp/lexing/characters.h"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <span>

namespace clrlayout::csharp {
namespace {

struct CharacterRange {
  char32_t first;
  char32_t last;
};

/// The spaces and line breaks outside ASCII, and the byte order mark, which the compiler also takes for a space.
constexpr auto kWideSpaces = std::to_array<CharacterRange>({{0x85, 0x85},
                                                            {0xA0, 0xA0},
                                                            {0x1680, 0x1680},
                                                            {0x2000, 0x200A},
                                                            {0x2028, 0x2029},
                                                            {0x202F, 0x202F},
                                                            {0x205F, 0x205F},
                                                            {0x3000, 0x3000},
                                                            {0xFEFF, 0xFEFF}});

/// These formatting characters are allowed in an identifier, but are no part of its name.
constexpr auto kFormatting = std::to_array<CharacterRange>(
    {{0xAD, 0xAD}, {0x61C, 0x61C}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}});

/// The punctuation and symbols that get into source from editors and web pages. Every other character counts as a
/// letter, which spares us Unicode's tables and is right for all code that compiles.
constexpr auto kNotLetters = std::to_array<CharacterRange>({{0x80, 0xA9},
                                                            {0xAB, 0xB4},
                                                            {0xB6, 0xB9},
                                                            {0xBB, 0xBF},
                                                            {0xD7, 0xD7},
                                                            {0xF7, 0xF7},
                                                            {0x37E, 0x37E},
                                                            {0x1680, 0x1680},
                                                            {0x2000, 0x203E},
                                                            {0x2041, 0x2053},
                                                            {0x2055, 0x206F},
                                                            {0x2190, 0x2BFF},
                                                            {0x3000, 0x3004},
                                                            {0xD800, 0xF8FF},
                                                            {0xFEFF, 0xFF0F},
                                                            {0xFF1A, 0xFF20},
                                                            {0xFF5B, 0xFF65},
                                                            {0xFFFD, 0xFFFF},
                                                            {kNoCharacter, UINT32_MAX}});

bool isInRanges(char32_t c, std::span<const CharacterRange> ranges) {
  return std::ranges::any_of(ranges, [c](CharacterRange range) { return c >= range.first && c <= range.last; });
}

char32_t readHexDigits(const char*& at, int fewest, int most) {
  char32_t value = 0;
  int count = 0;
  for (unsigned digit = 0; count < most && std::from_chars(at, at + 1, digit, 16).ec == std::errc{}; ++count, ++at) {
    value = (value << 4) | digit;
  }
  return count < fewest ? kNoCharacter : std::min(value, kNoCharacter);
}

}  // namespace

char32_t readCharacter(const char*& at, const char* end) {
  constexpr std::ptrdiff_t kLongest = 4;
  if (utf8::find_invalid(at, at + std::min(end - at, kLongest)) != at) return utf8::unchecked::next(at);
  ++at;
  return kNoCharacter;
}

char32_t readEscape(const char*& at) {
  using namespace std::string_view_literals;
  constexpr auto kLetters = R"('"\0abefnrtv)"sv;
  constexpr auto kMeanings = "'\"\\\0\a\b\x1B\f\n\r\t\v"sv;
  const char letter = *++at;
  if (letter == '\0') return kNoCharacter;
  ++at;
  if (letter == 'u') return readHexDigits(at, 4, 4);
  if (letter == 'U') return readHexDigits(at, 8, 8);
  if (letter == 'x') return readHexDigits(at, 1, 4);
  const std::size_t index = kLetters.find(letter);
  return index == std::string_view::npos ? kNoCharacter : static_cast<char32_t>(kMeanings[index]);
}

std::size_t spaceLength(const char* at, const char* end) {
  if (isAscii(*at)) return *at == ' ' || *at == '\t' || *at == '\v' || *at == '\f' || *at == '\x1A' ? 1 : 0;
  const char* next = at;
  return isInRanges(readCharacter(next, end), kWideSpaces) ? static_cast<std::size_t>(next - at) : 0;
}

const char* readIdentifier(const char* at, const char* end, std::string& name) {
  while (at < end) {
    const char* next = at;
    const bool isEscape = *at == '\\' && (at[1] == 'u' || at[1] == 'U');
    const char32_t c = isEscape ? readEscape(next) : readCharacter(next, end);
    if (name.empty() || !isInRanges(c, kFormatting)) {
      if (c < 0x80 ? !isAsciiWordCharacter(static_cast<char>(c)) : isInRanges(c, kNotLetters)) break;
      utf8::unchecked::append(c, std::back_inserter(name));
    }
    at = next;
  }
  return at;
}

}  // namespace clrlayout::csharp
