#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <utility>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::optimize {

/// A file and an offset. It names a type of one snapshot on every platform and in every program.
using DeclarationPlace = std::pair<const SourceFile*, std::uint32_t>;

DeclarationPlace placeOf(const TypeLayout& type);

/// Tells whether a type holds or derives from, at any depth, one of those that are about to change.
class Holders {
 public:
  std::set<DeclarationPlace> changing;

  bool holdsOne(const TypeLayout& type);

 private:
  std::unordered_map<const TypeLayout*, bool> known_;
};

/// The type itself, its bases and the structs inside it, at any depth.
std::set<DeclarationPlace> placesWithin(const TypeLayout& type);

}  // namespace clrlayout::optimize
