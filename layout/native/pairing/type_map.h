#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/model/type_pattern.h"
#include "layout/native/compare/members.h"
#include "layout/native/options.h"
#include "layout/native/pairing/name_index.h"
#include "layout/native/system/abi.h"

namespace clrlayout::native {

/// Gives the C name that a mapping makes of a C# name, with the text of each `*` carried over, if the name fits.
std::optional<std::string> carriedOverName(const TypeMapping& mapping, std::string_view name);

/// The user's mappings on one target.
class TypeMap {
 public:
  TypeMap(std::span<const TypeMapping> mappings, Target target, const NameIndex& names);

  struct Answer {
    /// This is null where the map leaves the type to the other rules.
    const TypeMapping* mapping = nullptr;
    /// Its name is null where the mapping spells out a C type that the headers lack on this target.
    NameIndex::Match match;
  };

  /// Applies the first mapping that means the type. One whose `*` leads to no C type is passed over.
  const Answer& find(const TypeLayout& type);

 private:
  Answer search(const TypeLayout& type) const;

  std::span<const TypeMapping> mappings_;
  std::vector<TypePattern> patterns_;
  const NameIndex& names_;
  /// The indexes of the mappings for plain names, by the last part of the name, and those of all the others.
  std::unordered_map<std::string, std::vector<std::size_t>> byName_;
  std::vector<std::size_t> others_;
  std::unordered_map<const TypeLayout*, Answer> answers_;
};

/// Throws InputError for a mapping that leads to no C type on any of its targets, so that a misspelt name cannot pass
/// for a check that was made.
void checkMappedCTypes(const CrosscheckOptions& options, const std::vector<ProgramTypes>& programs,
                       const std::map<Abi, NameIndex>& indexes);

}  // namespace clrlayout::native
