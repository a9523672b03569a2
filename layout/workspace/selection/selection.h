#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/model/type_pattern.h"
#include "layout/workspace/linking/linked_programs.h"
#include "layout/workspace/platform_choice.h"
#include "layout/workspace/selection/own_types.h"
#include "layout/workspace/selection/type_query.h"

namespace clrlayout {

/// Picks types out of the reported programs and lays them out on each program's platforms.
class Selection {
 public:
  Selection(LinkedPrograms& programs, PlatformChoice& platforms);

  /// Each reported program on each of its platforms.
  std::vector<ProgramView> views() const;

  /// Every non-generic struct and non-static class.
  std::vector<TypeEntry> all();

  TypeSearch find(const TypeQuery& query, ShortNames shortNames);

  /// Lists the types that `all` lays out on one platform, and those that `queries` name there.
  std::vector<const TypeRef*> typesInUse(Platform platform, std::span<const std::string> queries);

 private:
  struct Slot {
    std::size_t program;
    ProgramView view;
  };

  std::vector<TypeEntry> matching(const TypePattern* glob);
  TypeSearch named(const TypeQuery& query, ShortNames shortNames);
  /// Where `decl`, met in `slot`, is laid out: there, on a fallback if it rules out all its program's targets, or
  /// nowhere.
  Engine* engineFor(const TypeDecl* decl, const Slot& slot);

  LinkedPrograms& programs_;
  PlatformChoice& platforms_;
  std::vector<Slot> slots_;
  /// Made when a gate first names a type by a short name.
  std::optional<OwnTypes> ownTypes_;
};

}  // namespace clrlayout
