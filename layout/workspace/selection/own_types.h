#pragma once

#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "layout/workspace/selection/type_query.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// Tells which types belong to the reported programs, for `ShortNames::TypesOfTheInputs`.
///
/// With the inputs `struct Order { Guid Id; }`, the short names `Order` and `Guid` are theirs, and so is `List<Order>`,
/// which cannot be mistaken for a question about the framework alone. `Point` and `List<Point>` are not.
class OwnTypes {
 public:
  explicit OwnTypes(std::span<const ProgramView> programs);

  /// Gives a type that the query names by a short name although the inputs have nothing to do with it, or null.
  const TypeDecl* findOutsideType(const TypeQuery::Answer& answer);

 private:
  bool declares(const TypeDecl& decl) const { return modules_.contains(decl.module); }
  bool isInstantiatedOverOwnType(const TypeDecl& generic, const TypeRef& within) const;
  bool mentionsOwnType(const TypeRef& type) const;
  bool isHeldInAField(const TypeDecl& decl);

  std::unordered_set<Module*> modules_;
  /// Every type that the programs' fields and base classes mention. Finding them reads every definition, so it waits
  /// until a name needs it.
  std::optional<std::unordered_set<const TypeDecl*>> held_;
};

}  // namespace clrlayout
