#pragma once

#include <map>
#include <optional>
#include <string>

#include "layout/io/file_system.h"

namespace clrlayout::project {

/// What new code may use if it is to compile for every framework of a project, even those that are not modelled.
struct LanguageLimits {
  /// The major version of the oldest .NET. It is 0 if some framework is not .NET 5 or later.
  int dotNet = 0;
  /// The major version of the oldest C#.
  int languageVersion = 0;
  bool allowsUnsafe = false;
};

/// Evaluates the project once for each of its frameworks. Gives nothing for one that cannot be read, or whose
/// frameworks are not known.
std::optional<LanguageLimits> readLanguageLimits(const io::FileSystem& files, const std::string& projectPath,
                                                 const std::map<std::string, std::string>& properties);

}  // namespace clrlayout::project
