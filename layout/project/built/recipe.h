#pragma once

#include <map>
#include <string>
#include <vector>

namespace clrlayout::project {

struct Build;
struct Compilation;
class Evaluation;

/// What `dotnet build` does with a project beyond compiling its source, and where it puts the result. Paths are
/// resolved. Nothing here has been opened yet, since most questions need none of it.
struct BuildRecipe {
  std::string project;
  /// Reports show its paths relative to the current folder.
  bool showsRelativePaths = true;
  std::string rootNamespace;

  /// The places in obj/ where the compiler may have put the assembly, and the copy of it in bin/.
  std::vector<std::string> assemblies;
  std::string copiedAssembly;
  /// Where source generators' files are said to be, if that is not beside the assembly.
  std::string generatedFolder;
  /// clrlayout.Build has named the assembly, which the compiler has only just made.
  bool isFollowed = false;

  /// The project, what it imports, and what its generators read. A PDB has no hash of these.
  std::vector<std::string> inputs;
  /// The Razor and XAML files, from which the SDK writes classes.
  std::vector<std::string> templates;
  /// The properties that generators can see, as far as their values are certain.
  std::map<std::string, std::string> visibleProperties;

  /// These may be, or may hold, something that writes source.
  std::vector<std::string> analyzerAssemblies;
  std::vector<std::string> analyzerProjects;
  std::vector<std::string> packageBuildFiles;
  std::vector<std::string> unreadPackages;
  /// The name of a target of the project's own that adds analyzers, if there is one.
  std::string analyzerTarget;
  /// The name of what rewrites the assembly after the compiler, if anything does.
  std::string weaver;
};

/// Gives `compilation.build` its recipe. The references must have been read.
void readRecipe(Evaluation& evaluation, Compilation& compilation);

/// Lets `kept` stand for `other` too, where two variants of a project compile alike.
void mergeRecipes(Build& kept, const Build& other);

}  // namespace clrlayout::project
