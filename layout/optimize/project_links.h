#pragma once

#include <string>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/platform/platform.h"
#include "layout/project/files/file_tree.h"

namespace clrlayout::optimize {

/// What a project's files name under any condition at all.
///
/// An evaluation tells what one build compiles. This errs the other way: it ignores every `Condition` and `Remove`,
/// and lets a property stand for each value that it is given anywhere.
///
///     <Side Condition="'$(TargetFramework)' == 'net48'">Old</Side>
///     <Side Condition="'$(TargetFramework)' != 'net48'">New</Side>
///     <Compile Include="../$(Side)/*.cs" />                            gives ../Old/*.cs and ../New/*.cs
struct ProjectLinks {
  /// The paths and wildcard patterns of source files, as seen from the project's folder.
  std::vector<std::string> sources;
  /// The same for the projects that it refers to.
  std::vector<std::string> projects;
  /// Those of both that some build cannot do without, so that their absence means that code is missing.
  std::vector<std::string> required;
  std::vector<csharp::ProjectUsing> usings;
  std::vector<std::string> configurations{"Debug", "Release"};
  /// The targets that a runtime identifier, a platform or `Prefer32Bit` singles out.
  std::vector<Target> namedTargets;
  /// Some path is made with a property function or from other items, which only an evaluation can spell out.
  bool hasComputedPaths = false;
};

/// Reads the project at a resolved path, and what it imports. Throws InputError for a file that cannot be read.
ProjectLinks readProjectLinks(project::FileTree& tree, const std::string& path);

/// Lists the files that exist at a path or pattern of a project in `folder`.
std::vector<std::string> filesAt(project::FileTree& tree, std::string_view folder, std::string_view pattern);

}  // namespace clrlayout::optimize
