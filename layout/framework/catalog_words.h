#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "layout/model/module.h"
#include "layout/support/enum_table.h"

/// The words of catalog.txt that both its generator and its reader use.
namespace clrlayout::framework {

constexpr std::optional<std::string_view> accessWordOf(Access value) {
  switch (value) {
    case Access::Private: return "private";
    case Access::PrivateProtected: return "private-protected";
    case Access::Internal: return "internal";
    case Access::Protected: return "protected";
    case Access::ProtectedInternal: return "protected-internal";
    case Access::Public: return "public";
  }
  return std::nullopt;
}
inline constexpr auto kAccessWords = EnumTable<Access, accessWordOf>::kRows;

constexpr std::optional<std::string_view> memberWordOf(MemberKind value) {
  switch (value) {
    case MemberKind::None: return "none";
    case MemberKind::FieldOrProperty: return "value";
    case MemberKind::AbstractProperty: return "abstract";
    case MemberKind::Other: return "other";
  }
  return std::nullopt;
}
inline constexpr auto kMemberWords = EnumTable<MemberKind, memberWordOf>::kRows;

constexpr std::optional<std::string_view> kindWordOf(TypeKind value) {
  switch (value) {
    case TypeKind::Struct: return "struct";
    case TypeKind::Class: return "class";
    case TypeKind::Enum: return "enum";
    case TypeKind::Interface: return "interface";
    case TypeKind::Delegate: return "delegate";
  }
  return std::nullopt;
}
inline constexpr auto kKindWords = EnumTable<TypeKind, kindWordOf>::kRows;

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
