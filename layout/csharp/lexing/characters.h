#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// The character classes of C#. Source text always ends in a NUL, so it is safe to look one byte past any other byte.
namespace clrlayout::csharp {

/// Finds the first of the `Wanted` characters in [from, end), or returns `end`.
///
/// This is the scanner's inner loop. Where the compiler has vector types, it compares 16 bytes at once: each byte that
/// matches becomes 0xFF, and the lowest set bit tells the position of the first.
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

/// Gives the length in bytes of the space at `at`, or 0 if there is none. Line breaks outside ASCII count as spaces.
std::size_t spaceLength(const char* at, const char* end);

/// Reads the identifier at `at`, appends the name that it stands for (without escapes and formatting characters) to
/// `name`, and returns its end: `at` itself if there is none.
const char* readIdentifier(const char* at, const char* end, std::string& name);

/// Reads the escape sequence at the backslash `at`, and moves past it. A malformed one gives kNoCharacter.
char32_t readEscape(const char*& at);

/// Reads one UTF-8 character and moves past it. At a malformed one it gives kNoCharacter, and moves one byte on.
char32_t readCharacter(const char*& at, const char* end);

/// One past the last Unicode code point.
inline constexpr char32_t kNoCharacter = 0x110000;

}  // namespace clrlayout::csharp
