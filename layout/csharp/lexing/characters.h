#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// The character classes of C#. Text always ends in a NUL, so looking one byte past any other byte is safe.
namespace clrlayout::csharp {

/// The first of `Wanted` in [from, end), or `end`.
template <char... Wanted>
inline const char* findAnyOf(const char* from, const char* end) {
#if defined(__GNUC__)
  using Block = char __attribute__((vector_size(16)));
  for (; std::endian::native == std::endian::little && end - from >= 16; from += 16) {
    Block block;
    std::memcpy(&block, from, sizeof block);
    const auto hits = std::bit_cast<std::array<std::uint64_t, 2>>(((block == Wanted) | ...));
    if (hits[0] != 0) return from + (std::countr_zero(hits[0]) / 8);
    if (hits[1] != 0) return from + 8 + (std::countr_zero(hits[1]) / 8);
  }
#endif
  while (from < end && ((*from != Wanted) && ...)) ++from;
  return from;
}

constexpr bool isAscii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

constexpr bool isLineBreak(char c) {
  return c == '\n' || c == '\r';
}

inline constexpr auto kAsciiWordCharacters = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = 0; c < table.size(); ++c) {
    table.at(c) = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }
  return table;
}();

constexpr bool isAsciiWordCharacter(char c) {
  return kAsciiWordCharacters[static_cast<unsigned char>(c)];
}

/// The length of the space at `at`, or 0. Line breaks outside ASCII count as spaces.
std::size_t spaceLength(const char* at, const char* end);

/// Reads the identifier at `at`, appends the name that it stands for (without escapes and formatting characters) to
/// `name`, and returns its end: `at` itself if there is none.
const char* readIdentifier(const char* at, const char* end, std::string& name);

/// Reads the escape sequence at the backslash `at`, and moves past it. A malformed one gives kNoCharacter.
char32_t readEscape(const char*& at);

/// Reads one UTF-8 character and moves past it, or past one byte if that gives kNoCharacter.
char32_t readCharacter(const char*& at, const char* end);

inline constexpr char32_t kNoCharacter = 0x110000;

}  // namespace clrlayout::csharp
