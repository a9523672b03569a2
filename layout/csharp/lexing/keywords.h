#pragma once

#include <cstdint>
#include <string_view>

namespace clrlayout::csharp {

/// A set of the bits below.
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
/// Any modifier that has no bearing on fields.
inline constexpr Modifiers kOther = 1U << 14;

inline constexpr Modifiers kAccess = kPublic | kPrivate | kProtected | kInternal;

}  // namespace modifier

enum class WordKind : std::uint8_t {
  /// Contextual keywords too.
  Identifier,
  /// `int`, `void`, `decimal`...
  TypeKeyword,
  /// `this`, `null`, `true`...
  ValueKeyword,
  OtherKeyword,
};

struct Word {
  std::string_view text;
  WordKind kind = WordKind::Identifier;
  /// What it means where it is a modifier.
  Modifiers modifier = 0;
};

/// For a word that is no keyword or modifier, the result has no text. `text` is not empty.
const Word& classifyWord(std::string_view text);

}  // namespace clrlayout::csharp
