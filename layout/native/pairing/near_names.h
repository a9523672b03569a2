#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// Finds the C struct whose name is nearest to a C# type's, to suggest it. It never makes a pair.
class NearNames {
 public:
  explicit NearNames(const Unit& unit);

  /// Gives null where none is really near. The records in `taken` have their C# types already, and are passed over.
  const CName* nearestTo(const TypeLayout& type, const std::unordered_set<const Record*>& taken) const;

 private:
  struct Struct {
    const CName* name = nullptr;
    std::string plain;
  };

  std::vector<std::size_t> shortlistFor(std::string_view plain) const;

  std::vector<Struct> structs_;
  /// For each three letters in a row, these are the indexes of the structs whose names have them.
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> byTrigram_;
};

}  // namespace clrlayout::native
