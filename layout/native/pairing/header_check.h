#pragma once

#include <unordered_set>

#include "layout/native/compare/members.h"
#include "layout/native/crosscheck.h"
#include "layout/native/pairing/name_index.h"

namespace clrlayout::native {

/// The result of pairing and comparing one program's types with one target's headers.
struct HeaderCheck {
  std::vector<Comparison> comparisons;
  /// The types that were compared or skipped, by themselves or as part of another.
  std::unordered_set<const TypeLayout*> paired;
  /// The first use of each type by a function that the headers declare.
  std::vector<NativeUse> declaredUses;
  /// This keeps alive the records that were made up for C types such as `typedef uint32_t color`.
  std::shared_ptr<const void> storage;
};

/// Tells whether a name or glob from the user means this type.
bool namesType(std::string_view pattern, const TypeLayout& type);

/// Tells whether a header can be expected to have the type, which is so for a struct and for a class with a layout.
bool mayHaveCType(const TypeLayout& type);

HeaderCheck checkAgainstHeaders(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options);

}  // namespace clrlayout::native
