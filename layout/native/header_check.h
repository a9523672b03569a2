#pragma once

#include <unordered_set>

#include "layout/native/compare/members.h"
#include "layout/native/crosscheck.h"
#include "layout/native/name_index.h"

namespace clrlayout::native {

/// What pairing one program's types with one target's headers gave.
struct HeaderCheck {
  std::vector<Comparison> comparisons;
  /// The types that were compared or skipped, by themselves or as part of another.
  std::unordered_set<const TypeLayout*> paired;
  /// The first use of each type by a function that the headers declare.
  std::vector<NativeUse> declaredUses;
  /// Records made for C types that are not records.
  std::shared_ptr<const void> storage;
};

/// Whether a name or glob from the user means this type.
bool namesType(std::string_view pattern, const TypeLayout& type);

/// True for a struct, and for a class with a layout: the types that a header can be expected to have.
bool mayHaveCType(const TypeLayout& type);

HeaderCheck checkAgainstHeaders(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options);

}  // namespace clrlayout::native
