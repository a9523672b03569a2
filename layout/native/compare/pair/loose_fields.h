#pragma once

#include <optional>
#include <span>
#include <vector>

#include "layout/native/compare/pair/open_fields.h"

namespace clrlayout::native {

/// A C# field that the outer names have not settled, or one inside such a struct, at any depth.
struct LooseField {
  /// The index of the outer field that it is, or that it is in.
  std::size_t member = 0;
  std::string_view name;
  /// Its offset counts from the start of the outermost struct.
  ByteField field;
  /// The index of the struct that holds it. An outer field has none.
  std::optional<std::size_t> holder;
  /// The index of the open field that it is named after.
  std::optional<std::size_t> tie;
  /// Its name has that of the C field's holder too, as `MaxX` has for `max.x`.
  bool spellsPath = false;
  /// Other members of a union could have been meant as well.
  bool isOneOfSeveral = false;
  /// The same holds, but those members all have one type.
  bool hasDouble = false;
};

/// Ties the loose fields to the open fields that they are named after, and pairs the outer ones with those. Each comes
/// after its holder.
std::vector<LooseField> pairInnerNames(NamePairing& pairing, OpenFields& open);

/// Pairs each C# struct whose fields are tied with those C fields, taken as a group.
void pairGroupedFields(NamePairing& pairing, const OpenFields& open, std::span<const LooseField> loose);

}  // namespace clrlayout::native
