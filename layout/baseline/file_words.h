#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/baseline/baseline.h"
#include "layout/support/enum_table.h"

/// The words that the reader and the writer of a baseline file share.
namespace clrlayout::baseline {

inline constexpr std::string_view kFormatName = "clrlayout-baseline";
inline constexpr std::int64_t kFormatVersion = 1;

constexpr std::optional<std::string_view> wordForRole(RecordedType::Role role) {
  switch (role) {
    case RecordedType::Role::Listed: return "listed";
    case RecordedType::Role::Named: return "named";
    case RecordedType::Role::Nested: return "nested";
  }
  return std::nullopt;
}

using RoleNames = EnumTable<RecordedType::Role, wordForRole>;

}  // namespace clrlayout::baseline
