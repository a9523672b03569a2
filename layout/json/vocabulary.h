#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "layout/model/type_decl.h"
#include "layout/support/enum_table.h"

/// The words of the declarations format that the model has no names for. Each list is in the order of its enum.
namespace clrlayout::json {

inline constexpr int kDeclarationsVersion = 1;

constexpr std::optional<std::string_view> accessWordOf(Access value) {
  switch (value) {
    case Access::Private: return "private";
    case Access::PrivateProtected: return "private protected";
    case Access::Internal: return "internal";
    case Access::Protected: return "protected";
    case Access::ProtectedInternal: return "protected internal";
    case Access::Public: return "public";
  }
  return std::nullopt;
}
inline constexpr auto kAccessWords = EnumTable<Access, accessWordOf>::kRows;

constexpr std::optional<std::string_view> systemWordOf(OperatingSystem value) {
  switch (value) {
    case OperatingSystem::Windows: return "windows";
    case OperatingSystem::Linux: return "linux";
    case OperatingSystem::MacOS: return "macos";
    case OperatingSystem::Browser: return "browser";
    case OperatingSystem::Android: return "android";
    case OperatingSystem::Ios: return "ios";
  }
  return std::nullopt;
}
inline constexpr auto kSystemWords = EnumTable<OperatingSystem, systemWordOf>::kRows;

inline constexpr std::array<std::string_view, 4> kEqualityWords{"Equals", "GetHashCode", "IEquatable", "operators"};
inline constexpr std::array kEqualityMembers{&EqualityMembers::overridesEquals, &EqualityMembers::overridesGetHashCode,
                                             &EqualityMembers::implementsIEquatable, &EqualityMembers::hasOperators};

/// Tells whether a text consists of letters of any script, digits and `_`, and does not start with a digit.
bool isPlainIdentifier(std::string_view text);

/// Tells whether a name consists of identifiers between dots and then pluses, each with or without an arity, as in
/// "Demo.Outer`1+Inner".
bool isPlainTypeName(std::string_view name);

}  // namespace clrlayout::json
