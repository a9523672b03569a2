#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "layout/project/built/recipe.h"
#include "layout/workspace/store.h"

namespace clrlayout::built {

/// A file that the build has written, and compiled with the user's own.
struct GeneratedFile {
  std::shared_ptr<Document> document;
  /// The assembly of the source generator that wrote it. This is empty if a build task did, or if it cannot be told.
  std::string generator;
  /// The Razor or XAML file that it was written from, or null.
  std::shared_ptr<Document> source;
};

/// What one build of a project has left behind, and how the project's files have changed since.
struct LeftBuild {
  std::string assembly;
  std::int64_t time = 0;
  /// This is the copy in bin/ where there is one, since the assemblies that it needs lie beside that.
  std::string imagePath;
  std::shared_ptr<const metadata::Image> image;

  /// These come from the PDB, and are absent without one.
  std::optional<csharp::Symbols> symbols;
  std::optional<int> languageVersion;
  std::map<std::string, std::string> referenceIds;
  std::vector<GeneratedFile> generated;
  /// The PDB lists every file that was compiled. One that a weaver has rewritten may lack those without methods.
  bool listsEveryFile = false;

  /// The source files and templates that are new or edited, by the paths that the build and the recipe give them.
  std::vector<std::string> changedSources;
  std::vector<std::string> changedTemplates;
  /// The source files that the project may or may not compile, and that the build did not.
  std::set<std::string> uncompiledSources;
  /// Each says what has changed, as in "App.csproj has changed", and is empty if nothing has.
  std::string changeOfProject;
  std::string lossOfFile;
  bool hasLostTemplate = false;
};

/// Reads the build whose assembly is at `assembly`. Throws InputError if that cannot be read.
LeftBuild readLeftBuild(Store& store, const project::Build& build, const std::string& assembly, unsigned jobs);

/// Spells a resolved path as reports show it, which is relative to the current folder if that of the project is.
std::string shownFor(const project::BuildRecipe& recipe, const std::string& path, const io::FileSystem& files);

}  // namespace clrlayout::built
