#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

namespace clrlayout::optimize {

/// Every file in which a snapshot's types may be used, whatever the configuration. Beside the inputs and their
/// references, these are:
///
/// - for a project, all the source below its folder and all that it links under any condition, and the same for each
///   project that it refers to under any condition;
/// - for a loose file, those beside it, and the nearest project or Unity project above it.
struct RelatedSources {
  /// Each file stands once. Those that the snapshot has read are spelt as it spells them.
  std::vector<std::string> paths;
  /// The `<Using>` items of the projects.
  std::vector<csharp::ProjectUsing> usings;
  /// If a folder, a project or a file that it names could not be read, this is the error, and `paths` is incomplete.
  std::optional<std::string> failure;
};

RelatedSources findRelatedSources(const Snapshot& snapshot, const Request& request);

/// Tells whether a file is Razor markup, which holds C# but cannot be parsed as C#.
bool isMarkupWithCode(std::string_view path);

}  // namespace clrlayout::optimize
