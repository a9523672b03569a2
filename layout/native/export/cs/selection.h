#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/native/export/cs/own_headers.h"

namespace clrlayout::native::cs {

/// A struct, union or enum of one unit that is to be exported.
struct SelectedType {
  /// Exactly one of these two is set.
  const Record* record = nullptr;
  const CScope* enumeration = nullptr;
  /// This is empty for an enum without a name.
  std::string name;
  /// The typedef that gives the name, if one does.
  const CName* alias = nullptr;
  /// It is in the user's own headers, and is not merely held by a type of theirs.
  bool isOwn = false;

  const Place& place() const { return record != nullptr ? record->place : enumeration->place; }
};

/// Gives the record or the enum of a CType or a SelectedType, which identifies it within its unit.
const void* declarationOf(const auto& type) {
  return type.record != nullptr ? static_cast<const void*>(type.record) : type.enumeration;
}

struct Selection {
  std::vector<SelectedType> types;
  /// The names and globs that meant some type.
  std::vector<std::string> found;
};

/// Selects the types that `wanted` names, or without any those of the user's own headers, and all that they hold. A
/// struct without a name is not listed, since it is declared inside the one that holds it.
Selection selectTypes(const Unit& unit, std::span<const std::string> wanted, OwnHeaders& own);

/// Says why no C# is made for a complete record, or gives nothing.
std::string whyNotExported(const Record& record);

}  // namespace clrlayout::native::cs
