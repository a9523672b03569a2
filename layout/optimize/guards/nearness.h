#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "layout/optimize/guards/member_uses.h"
#include "layout/optimize/guards/name_lookup.h"

namespace clrlayout::optimize {

/// The word or phrase that a search began at.
struct Origin {
  std::string_view what;
  SourceLocation location;
};

/// Takes a type that was found. `holder` is the type that it is part of, if it was found only through that.
using TypeVisitor = std::function<void(const Declaration& type, const Origin& origin, const Declaration* holder)>;

/// Where a search begins: at the types that `names` mean inside `declaration`, or without any at that type itself.
struct StartingPoint {
  const Declaration* declaration = nullptr;
  std::span<const Name> names;
  Origin origin;
};

/// Finds the types that are near something which may observe their order. nearness.cpp says what "near" means.
class Nearness {
 public:
  /// `table` outlives this object.
  explicit Nearness(const DeclarationTable& table);

  /// Visits the types near each sign of `hazard`.
  void visitTypesNear(Hazard hazard, const TypeVisitor& visit);

  /// Visits the types that are named in unparsed text, or in the head of a member that is, and the structs in them.
  void visitTypesInUnparsedText(const TypeVisitor& visit);

  /// Visits these types, and the structs that they hold.
  void visitTypesAndParts(std::span<const StartingPoint> starts, const TypeVisitor& visit);

 private:
  class PartSearch;
  class MemberSearch;

  void addType(const Declaration& type);

  const DeclarationTable& table_;
  MemberUses uses_;

  // The lookups are made once, and serve one search at a time.

  /// The types and aliases.
  NameLookup types_{table_.nameCount()};
  /// The same by their outermost type and their name, whether or not they are private.
  NameLookup partialParts_{table_.nameCount()};
  /// The types by the name of each of their bases.
  NameLookup derivedTypes_{table_.nameCount()};
  NameLookup members_{table_.nameCount()};
  /// These three hold declarations by the names that they mention.
  NameLookup memberUsers_{table_.nameCount()};
  NameLookup typeUsers_{table_.nameCount()};
  NameLookup genericTypeUsers_{table_.nameCount()};
};

}  // namespace clrlayout::optimize
