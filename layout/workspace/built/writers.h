#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/built/recipe.h"
#include "layout/workspace/store.h"

namespace clrlayout::built {

/// Something in a build that writes source, and of which nothing more is known. It may add to any partial type.
struct Writer {
  /// As in "the source generator CommunityToolkit.Mvvm.SourceGenerators".
  std::string name;
  /// What it writes may depend on any C# file. A task such as gRPC's reads only files of its own.
  bool readsSource = true;
};

/// These give the writer that a file is or holds, if any. What cannot be read is taken for one.
std::optional<Writer> writerInAnalyzer(Store& store, const std::string& path);
std::optional<Writer> writerInProject(Store& store, const std::string& path);
std::optional<Writer> writerInBuildFile(Store& store, const std::string& path);

/// Tells whether a source generator is one of the SDK's that neither adds an instance field nor declares a type which
/// the user's code can name.
bool addsNothingToLayouts(std::string_view generator);

/// Gives the name, without a namespace, of the class that is written from a Razor component or a XAML file. It is empty
/// if there is none.
std::string classOfTemplate(Store& store, const std::string& path);

/// Spells a file's or folder's name as the identifier that Razor makes of it.
std::string razorIdentifier(std::string_view name);

}  // namespace clrlayout::built
