#pragma once

#include <map>

#include "layout/model/made_up_types.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::analysis {

/// Lays out types with other definitions than they have, in engines of its own, which leaves the snapshot as it is.
class Trials {
 public:
  explicit Trials(const Snapshot& snapshot) : snapshot_(snapshot) {}

  /// `original` is of a named type. The result lives as long as this object.
  const TypeLayout& layOut(const TypeLayout& original, TypeDefinition definition);
  /// A type that no input declares. Its fields are of closed types.
  const TypeLayout& layOutNew(Platform platform, TypeKind kind, TypeDefinition definition);
  const TypeLayout& layOutArray(Platform platform, const TypeRef* element, std::int64_t length);

  const TypeRef* primitive(Primitive primitive) { return table_.primitive(primitive); }

 private:
  Engine& engineFor(Platform platform);

  const Snapshot& snapshot_;
  TypeTable table_;
  MadeUpTypes madeUp_;
  std::map<std::pair<Target, Runtime>, Engine> engines_;
};

}  // namespace clrlayout::analysis
