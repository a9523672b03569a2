#pragma once

#include <cstdint>
#include <string_view>

namespace clrlayout::csharp {

/// A set of the bits in the namespace `modifier`.
using Modifiers = std::uint32_t;

namespace modifier {

inline constexpr Modifiers kPublic = 1U << 0;
inline constexpr Modifiers kPrivate = 1U << 1;
inline constexpr Modifiers kProtected = 1U << 2;
inline constexpr Modifiers kInternal = 1U << 3;
inline constexpr Modifiers kFile = 1U << 4;
inline constexpr Modifiers kStatic = 1U << 5;
inline constexpr Modifiers kConst = 1U << 6;
inline constexpr Modifiers kReadOnly = 1U << 7;
inline constexpr Modifiers kRef = 1U << 8;
inline constexpr Modifiers kFixed = 1U << 9;
inline constexpr Modifiers kAbstract = 1U << 10;
inline constexpr Modifiers kExtern = 1U << 11;
inline constexpr Modifiers kPartial = 1U << 12;
inline constexpr Modifiers kOverride = 1U << 13;
/// Stands for any modifier that has no bearing on fields.
inline constexpr Modifiers kOther = 1U << 14;

inline constexpr Modifiers kAccess = kPublic | kPrivate | kProtected | kInternal;

}  // namespace modifier

enum class WordKind : std::uint8_t {
  /// A name, or a contextual keyword such as `record`, which can also be a name.
  Identifier,
  /// The name of a built-in type, such as `int`, `void` or `decimal`.
  TypeKeyword,
  /// A keyword that is an expression by itself, such as `this`, `null` or `true`.
  ValueKeyword,
  OtherKeyword,
};

struct Word {
  std::string_view text;
  WordKind kind = WordKind::Identifier;
  /// The bit that the word sets where it is used as a modifier, or 0.
  Modifiers modifier = 0;
};

/// Looks up a word, which must not be empty. For one that is neither keyword nor modifier, the result has no text.
const Word& classifyWord(std::string_view text);

}  // namespace clrlayout::csharp
