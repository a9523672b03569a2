#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/io/json_document.h"
#include "layout/project/files/project_files.h"
#include "layout/project/installed/package_version.h"
#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// An assembly that a project refers to, by resolved paths.
struct AssemblyReference {
  std::string path;
  /// The files that take the place of `path` on some targets, in a package that has one for each runtime identifier.
  std::map<Target, std::string> pathByTarget;
  /// The version of its package, if it comes from one.
  std::optional<PackageVersion> version;

  bool operator==(const AssemblyReference&) const = default;
};

struct RestoredPackages {
  /// The shared frameworks that the packages need, and the folders that they were restored to.
  std::vector<std::string> frameworks;
  std::vector<std::string> folders;
  std::vector<AssemblyReference> assemblies;
  /// The names of the packages whose files are not on this machine.
  std::vector<std::string> missing;
  /// The paths of the packages' analyzers, any of which may be a source generator.
  std::vector<std::string> analyzers;
  /// Before a restore, these are the .props and .targets files that it may import from the packages.
  std::vector<std::string> buildFiles;
};

/// Tells whether the runtime's own libraries take the place of a package, whose name is in lower case.
bool isSuperseded(const std::string& name, const Version& version, const TargetFramework& framework);

/// Finds a framework's member in an object of project.assets.json or of a lock file. `name` is the project's spelling.
std::optional<io::JsonNode> findRestoredTarget(const io::JsonNode& targets, std::string_view name,
                                               const TargetFramework& framework);

/// Reads what project.assets.json lists for a framework, which `name` spells as the project does. Gives nothing if the
/// project was not restored for that one. The assemblies are those that run, since the reference assemblies that the
/// compiler gets lack private fields. A package that is not where it was restored to is looked for in `ownFolders`.
std::optional<RestoredPackages> readPackages(const io::JsonNode& assets, std::string_view name,
                                             const TargetFramework& framework, FileTree& tree,
                                             std::span<const std::string> ownFolders);

}  // namespace clrlayout::project
