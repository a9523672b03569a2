#pragma once

#include <map>

#include "layout/model/made_up_types.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::analysis {

/// Lays out types that no input declares, to answer "what if". It has engines and a type table of its own, so the
/// snapshot stays as it is. Each result lives as long as this object.
class Trials {
 public:
  explicit Trials(const Snapshot& snapshot) : snapshot_(snapshot) {}

  /// Lays out a struct or class as if it had this definition, on the platform of `original`.
  const TypeLayout& layOut(const TypeLayout& original, TypeDefinition definition);
  /// Lays out a new type. No field of it mentions a generic parameter.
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
