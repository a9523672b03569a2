#pragma once

#include <string>

#include "layout/project/files/project_files.h"

/// A C# file that `dotnet run app.cs` builds without a project, from the `#:` directives at its top.
namespace clrlayout::project {

/// Tells whether a regular file has `#!` or `#:` before its first token.
bool isFileBasedApp(const io::FileSystem& files, const std::string& path);

/// Writes the project that the SDK makes for the app at a resolved path. Throws InputError for a malformed directive.
std::string projectOfApp(ProjectFiles& files, const std::string& path);

}  // namespace clrlayout::project
