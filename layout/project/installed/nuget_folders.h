#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/project/files/project_files.h"

namespace clrlayout::project {

/// Lists the folders in which a restore for `projectFolder` keeps its packages: the global packages folder, and then
/// the fallback folders. `restorePackagesPath` is the project's property of that name.
std::vector<std::string> findPackageFolders(ProjectFiles& files, std::string_view projectFolder,
                                            std::string_view restorePackagesPath = {});

/// Gives the user's home folder as .NET's tools see it, or an empty path if the environment names none.
std::string homeFolder(const io::FileSystem& files);

}  // namespace clrlayout::project
