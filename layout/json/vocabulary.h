#pragma once

#include <array>
#include <string_view>

#include "layout/model/type_decl.h"

/// The words of the declarations format that the model has no names for. Each list is in the order of its enum.
namespace clrlayout::json {

inline constexpr int kDeclarationsVersion = 1;

inline constexpr std::array<std::string_view, 6> kAccessWords{"private",   "private protected",  "internal",
                                                              "protected", "protected internal", "public"};

inline constexpr std::array<std::string_view, 3> kSystemWords{"windows", "linux", "macos"};

inline constexpr std::array<std::string_view, 4> kEqualityWords{"Equals", "GetHashCode", "IEquatable", "operators"};
inline constexpr std::array kEqualityMembers{&EqualityMembers::overridesEquals, &EqualityMembers::overridesGetHashCode,
                                             &EqualityMembers::implementsIEquatable, &EqualityMembers::hasOperators};

/// Tells whether a text consists of letters of any script, digits and `_`, and does not start with a digit.
bool isPlainIdentifier(std::string_view text);

/// Tells whether a name consists of identifiers between dots and then pluses, each with or without an arity, as in
/// "Demo.Outer`1+Inner".
bool isPlainTypeName(std::string_view name);

}  // namespace clrlayout::json
