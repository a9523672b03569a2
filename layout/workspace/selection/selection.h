#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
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

  /// Lists each reported program on each of its platforms.
  std::vector<ProgramView> views() const;

  /// Lays out every non-generic struct and non-static class.
  std::vector<TypeEntry> all();

  /// Lays out the types that a name or a glob means.
  TypeSearch find(const TypeQuery& query, ShortNames shortNames);

  /// Lists the types that `all` lays out on one platform, and those that `queries` name there.
  std::vector<const TypeRef*> typesInUse(Platform platform, std::span<const std::string> queries);

 private:
  /// One reported program, by its index, on one of its platforms.
  struct Site {
    std::size_t program;
    ProgramView view;
  };
  /// What a name means at one site.
  struct Hit {
    const Site* site;
    TypeQuery::Answer answer;
  };

  using Layouts = std::vector<const TypeLayout*>;

  /// Lists the types of a module that `all` lays out.
  const std::vector<const TypeRef*>& listedIn(Module& module);
  std::vector<TypeEntry> matching(const TypePattern* glob);
  /// Gives a list for each of `sites`, which have the same modules.
  std::vector<Layouts> layOutMatching(std::span<const Site> sites, const TypePattern* glob);
  TypeSearch named(const TypeQuery& query, ShortNames shortNames);
  std::vector<Hit> resolveEverywhere(const TypeQuery& query, std::string& whyNot);
  const TypeDecl* findOutsideType(std::span<const Hit> hits);
  std::vector<Platform> platformsWithout(std::span<const Hit> hits) const;
  /// Chooses the engine that lays out a type which is met at `site`. That is normally the site's own. If
  /// `[SupportedOSPlatform]` rules the site's target out, it is null, so that the type is skipped here. If it rules out
  /// all of the program's targets, it is the engine of a target that it allows.
  Engine* engineFor(const TypeDecl* decl, const Site& site);

  LinkedPrograms& programs_;
  PlatformChoice& platforms_;
  /// These are in the order of their programs.
  std::vector<Site> sites_;
  std::unordered_map<const Module*, std::vector<const TypeRef*>> listed_;
  /// This is made when a gate first names a type by a short name.
  std::optional<OwnTypes> ownTypes_;
};

}  // namespace clrlayout
