#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "layout/model/module.h"

/// The words of catalog.txt that both its generator and its reader use.
namespace clrlayout::framework {

/// These are in the order of Access.
inline constexpr std::array<std::string_view, 6> kAccessWords{"private",   "private-protected",  "internal",
                                                              "protected", "protected-internal", "public"};

/// These are in the order of MemberKind.
inline constexpr std::array<std::string_view, 4> kMemberWords{"none", "value", "abstract", "other"};

/// These are in the order of TypeKind.
inline constexpr std::array<std::string_view, 5> kKindWords{"struct", "class", "enum", "interface", "delegate"};

template <typename Enum>
std::optional<Enum> valueOfWord(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional(static_cast<Enum>(found - words.begin()));
}

/// Puts a tilde in place of a leading "System.", which most names have.
inline std::string abbreviate(std::string_view name) {
  constexpr std::string_view kSystem = "System.";
  return name.starts_with(kSystem) ? std::string("~").append(name.substr(kSystem.size())) : std::string(name);
}

inline std::string unabbreviate(std::string_view name) {
  return name.starts_with('~') ? std::string("System.").append(name.substr(1)) : std::string(name);
}

}  // namespace clrlayout::framework
