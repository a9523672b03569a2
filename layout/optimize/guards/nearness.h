#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "layout/optimize/guards/member_uses.h"

/// Finds the types that are near something which may observe their order. nearness.cpp says what "near" means.
namespace clrlayout::optimize {

/// The word or phrase that a search began at.
struct Origin {
  std::string_view what;
  SourceLocation location;
};

/// Takes a type that was found. `holder` is the type that it is part of, if it was found only through that.
using TypeVisitor = std::function<void(const Declaration& type, const Origin& origin, const Declaration* holder)>;

/// Visits the types near each sign of `hazard`.
void visitTypesNear(Hazard hazard, Declarations all, MemberUses& uses, const TypeVisitor& visit);

/// Visits the types that are named in unparsed text, or in the head of a member that is, and the structs in them.
void visitTypesInUnparsedText(Declarations all, MemberUses& uses, const TypeVisitor& visit);

/// A type or a name to begin at. Where `name` is empty, `declaration` is the type itself.
struct StartingType {
  const Declaration* declaration = nullptr;
  std::string_view name;
  Origin origin;
};

/// Visits these types, and the structs that they hold.
void visitTypesAndParts(std::span<const StartingType> starts, Declarations all, const TypeVisitor& visit);

}  // namespace clrlayout::optimize
