#pragma once

#include <unordered_map>
#include <unordered_set>

#include "layout/native/compare/comparer.h"
#include "layout/native/compare/members.h"
#include "layout/native/options.h"
#include "layout/native/pairing/name_index.h"
#include "layout/native/pairing/type_kinds.h"

namespace clrlayout::native {

/// For each type, this is the nearest C name, or empty if none is near.
using NearestNames = std::unordered_map<const TypeLayout*, std::string>;

/// The result of pairing and comparing one program's types with one target's headers.
struct HeaderCheck {
  std::vector<Comparison> comparisons;
  /// The types that were compared or skipped, by themselves or as part of another.
  std::unordered_set<const TypeLayout*> paired;
  /// The other types that are meant for the target and may have a C type.
  NearestNames unpaired;
  /// The first use of each type by a function that the headers declare.
  std::vector<NativeUse> declaredUses;
  /// The callbacks in the fields of the compared types.
  std::vector<CallbackField> callbackFields;
  /// This keeps alive the records that were made up for C types such as `typedef uint32_t color`.
  std::shared_ptr<const void> storage;
};

/// Tells whether a name or glob from the user means this type.
bool namesType(std::string_view pattern, const TypeLayout& type);

HeaderCheck checkAgainstHeaders(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options);

}  // namespace clrlayout::native
