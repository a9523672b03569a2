#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/baseline/baseline.h"
#include "layout/support/enum_table.h"

/// The words that the reader and the writer of a baseline file share.
namespace clrlayout::baseline {

inline constexpr std::string_view kFormatName = "clrlayout-baseline";
inline constexpr std::int64_t kFormatVersion = 2;
/// This version has only names, places and sizes. It is still read.
inline constexpr std::int64_t kVersionWithoutFacts = 1;

constexpr std::optional<std::string_view> wordForRole(RecordedType::Role role) {
  switch (role) {
    case RecordedType::Role::Listed: return "listed";
    case RecordedType::Role::Named: return "named";
    case RecordedType::Role::Nested: return "nested";
  }
  return std::nullopt;
}

using RoleNames = EnumTable<RecordedType::Role, wordForRole>;

constexpr std::optional<std::string_view> wordForFieldType(FieldType::Kind kind) {
  switch (kind) {
    case FieldType::Kind::Struct: return "struct";
    case FieldType::Kind::Class: return "class";
    case FieldType::Kind::Enum: return "enum";
    case FieldType::Kind::Interface: return "interface";
    case FieldType::Kind::Delegate: return "delegate";
    case FieldType::Kind::Various: return "various";
    case FieldType::Kind::Unresolved: return "unresolved";
    case FieldType::Kind::Instance: return "instance";
    case FieldType::Kind::Pointer: return "pointer";
    case FieldType::Kind::Reference: return "ref";
    case FieldType::Kind::Array: return "array";
    case FieldType::Kind::Function: return "function";
  }
  return std::nullopt;
}

using FieldTypeNames = EnumTable<FieldType::Kind, wordForFieldType>;

}  // namespace clrlayout::baseline
