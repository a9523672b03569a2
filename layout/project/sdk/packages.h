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
  /// Where a package has other files for some targets.
  std::map<Target, std::string> pathByTarget;

  bool operator==(const AssemblyReference&) const = default;
};

struct RestoredPackages {
  std::vector<AssemblyReference> assemblies;
  /// The names of packages whose files are not on this machine, and of those with a source generator.
  std::vector<std::string> missing;
  std::vector<std::string> generators;
};

/// What project.assets.json lists for a framework, which `name` spells as the project does. Absent if it was not
/// restored for that one. The assemblies are those that run, since the ones to compile against lack private fields.
std::optional<RestoredPackages> readPackages(const io::JsonNode& assets, std::string_view name,
                                             const TargetFramework& framework, FileTree& tree);

/// Judges by the name of a package or of an analyzer in it.
bool mayGenerateFields(std::string_view name);

}  // namespace clrlayout::project
