#pragma once

#include <map>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/project/files/project_files.h"
#include "layout/project/sdk/response_file.h"

namespace clrlayout::project {

/// A configuration and a platform, of a solution or of a project.
struct ConfigurationPair {
  std::string configuration;
  std::string platform;
};

struct Solution {
  /// The resolved paths of the solution and of its C# projects.
  std::string path;
  std::vector<std::string> projects;
  std::vector<ConfigurationPair> configurations;
  /// Says for each project what each of `configurations` builds it as. A pair is empty where the solution does not say.
  std::map<std::string, std::vector<ConfigurationPair>> mappings;
  /// The warnings about projects in other .NET languages, which are left out.
  std::vector<Diagnostic> diagnostics;

  /// Gives the global properties of a project when the solution is built with `given`. If those have no Platform, it
  /// is `wantedPlatform` if the solution has that one, and otherwise the solution's default.
  GlobalProperties propertiesFor(const std::string& project, GlobalProperties given,
                                 std::string_view wantedPlatform = {}) const;
};

/// Reads a .sln, .slnx or .slnf file. Throws InputError if it is malformed, or names a C# project that does not exist.
Solution readSolution(ProjectFiles& files, const std::string& path);

}  // namespace clrlayout::project
