#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "layout/io/json_document.h"
#include "layout/project/files/project_files.h"
#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// An assembly that a project refers to, by resolved paths.
struct AssemblyReference {
  std::string path;
  /// The files that take the place of `path` on some targets, in a package that has one for each runtime identifier.
  std::map<Target, std::string> pathByTarget;

  bool operator==(const AssemblyReference&) const = default;
};

struct RestoredPackages {
  std::vector<AssemblyReference> assemblies;
  /// The names of the packages whose files are not on this machine.
  std::vector<std::string> missing;
  /// The paths of the packages' analyzers, any of which may be a source generator.
  std::vector<std::string> analyzers;
};

/// Reads what project.assets.json lists for a framework, which `name` spells as the project does. Gives nothing if the
/// project was not restored for that one. The assemblies are those that run, since the reference assemblies that the
/// compiler gets lack private fields.
std::optional<RestoredPackages> readPackages(const io::JsonNode& assets, std::string_view name,
                                             const TargetFramework& framework, FileTree& tree);

}  // namespace clrlayout::project
