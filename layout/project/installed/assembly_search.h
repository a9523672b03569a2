#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/installed/shared_frameworks.h"

namespace clrlayout::project {

/// Finds the assemblies that are neither among the inputs nor beside the one that needs them, as the host would.
class AssemblySearch {
 public:
  explicit AssemblySearch(const io::FileSystem& files) : frameworks(files), files_(files) {}

  SharedFrameworks frameworks;

  /// Looks in the packages that the .deps.json beside `referrer` lists, and then in the shared frameworks of that major
  /// version of .NET. Gives an empty path if neither has the assembly.
  std::string find(const std::string& referrer, std::string_view assemblyName, std::optional<int> dotNetVersion);

  /// Says that the assembly at `path` was reached from `referrer`, whose .deps.json then speaks for it too.
  void shareSurroundings(const std::string& referrer, const std::string& path) {
    entryOf_.try_emplace(path, entryOf_.try_emplace(referrer, referrer).first->second);
  }

 private:
  struct Surroundings {
    std::vector<std::string> packageFolders;
    /// The paths of the packages' assemblies, from any of the folders, by their file names in lower case.
    std::map<std::string, std::string> packaged;
  };

  const Surroundings& surroundingsOf(const std::string& referrer);

  const io::FileSystem& files_;
  std::map<std::string, Surroundings> byReferrer_;
  /// For each assembly, the input from which it was first reached.
  std::map<std::string, std::string> entryOf_;
};

}  // namespace clrlayout::project
