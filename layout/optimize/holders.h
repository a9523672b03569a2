#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <utility>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::optimize {

/// The file and offset of a type's name. A type has a TypeDecl for each runtime and program, but only one place.
using DeclarationPlace = std::pair<const SourceFile*, std::uint32_t>;

DeclarationPlace placeOf(const TypeLayout& type);

/// Tells whether a type holds or derives from, at any depth, one of the types that are about to change.
class Holders {
 public:
  explicit Holders(std::set<DeclarationPlace> changing) : changing_(std::move(changing)) {}

  bool holdsOne(const TypeLayout& root);

 private:
  std::set<DeclarationPlace> changing_;
  /// The answers so far, which spare later walks the types that many others share.
  std::unordered_map<const TypeLayout*, bool> known_;
};

/// Lists the type itself, its bases and the structs inside it, at any depth.
std::set<DeclarationPlace> placesWithin(const TypeLayout& root);

}  // namespace clrlayout::optimize
