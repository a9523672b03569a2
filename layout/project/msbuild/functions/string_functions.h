#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The property functions that need nothing but their operands. Their names arrive in lower case, and their arguments
/// unescaped. One that we do not know gives nothing, which marks its expression as unevaluated.
namespace clrlayout::project {

/// What a property function gives, and the next one is called on.
struct Operand {
  enum class Kind : std::uint8_t {
    Text,
    /// Text whose semicolons split a list, as [MSBuild]::Unescape gives it.
    Unescaped,
    Array,
    /// The groups of a regular expression's match, of which a failed one has none.
    Match,
  };

  Operand(std::string text) : parts{std::move(text)} {}
  Operand(Kind ownKind, std::vector<std::string> ownParts) : kind(ownKind), parts(std::move(ownParts)) {}

  /// Spells it as the value of a property.
  std::string escaped() const;

  Kind kind = Kind::Text;
  std::vector<std::string> parts;
};

/// One step of an expression. An index is a call of "[]".
struct Call {
  std::string name;
  std::vector<std::string_view> arguments;
};

/// Takes `.Member(...)` or `[index]` from the start of `rest`, or `[Type]::Member(...)` if `isStatic`. What is
/// malformed gives a call without a name.
Call takeCall(std::string_view& rest, bool isStatic);

/// Spells a truth value as .NET does.
std::string truthText(bool value);

/// Calls a method or property of System.String.
std::optional<std::string> callOnString(const std::string& text, std::string_view name,
                                        std::span<const std::string> arguments);

/// Calls a member of a string, a version, an array or a match.
std::optional<Operand> callOnOperand(const Operand& operand, std::string_view name,
                                     std::span<const std::string> arguments);

inline constexpr std::string_view kRegexType = "[system.text.regularexpressions.regex]::";

/// Calls IsMatch, Match or Replace.
std::optional<Operand> callRegex(std::string_view name, std::span<const std::string> arguments);

}  // namespace clrlayout::project
