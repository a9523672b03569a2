#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "layout/project/files/project_files.h"
#include "layout/project/installed/package_version.h"

namespace clrlayout::project {

/// What a project asks of NuGet for one framework. The keys of the maps are the packages' names in lower case.
struct PackageRequests {
  struct Request {
    std::string name;
    std::string range;

    bool operator==(const Request&) const = default;
  };

  TargetFramework framework;
  std::map<std::string, Request> direct;
  /// The versions that central package management sets for indirect packages too.
  std::map<std::string, Request> pinned;
  bool usesAspNetCore = false;
  /// The resolved path of the project's lock file, if it has one.
  std::string lockFile;
};

/// A package at the version that a restore would choose.
struct ChosenPackage {
  std::string name;
  /// This is absent where only a feed can tell.
  std::optional<PackageVersion> version;
  /// The package's folder in the cache, or an empty path if it is not there.
  std::string folder;
  /// The shared frameworks that it needs.
  std::vector<std::string> frameworks;
};

/// Works out, from the packages in `packageFolders` alone, which ones a restore would choose. A package is left out if
/// the choice of its version could depend on one that is not there.
std::vector<ChosenPackage> choosePackages(ProjectFiles& files, const PackageRequests& requests,
                                          const std::vector<std::string>& packageFolders);

/// Tells whether two ranges are the same, where `recorded` is as NuGet writes it: "1.2" is "[1.2.0, )".
bool isSameRange(std::string_view written, std::string_view recorded);

}  // namespace clrlayout::project
