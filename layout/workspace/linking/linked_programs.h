#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "layout/workspace/linking/linked_modules.h"
#include "layout/workspace/linking/symbol_choice.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// Owns the modules and engines of a snapshot, and gives each program as a platform sees it.
///
/// Reading is shared between platforms as far as it can be. For two runtimes on eight targets there are sixteen
/// engines, but usually only two sets of modules, since the targets of a runtime compile the same source. A symbol for
/// some targets (`-D 'win-*:WINDOWS'`), or a project whose files depend on the system, makes further sets.
class LinkedPrograms {
 public:
  /// Lists the types that the programs use on one platform, for `EngineOptions::typesInUse`.
  using TypesInUse = std::function<std::vector<const TypeRef*>(Platform)>;

  LinkedPrograms(Store& store, const Request& request, const project::Programs& programs, TypesInUse typesInUse);

  const project::Programs& found;
  TypeTable types;
  InputFiles files;
  project::AssemblySearch installed;

  /// `program` is an index into `found.programs`.
  ProgramView view(std::size_t program, Platform platform);

  /// Gives the class libraries that a program has on its platform, from the built-in catalog.
  Module& frameworkOf(const ProgramView& view);

  /// Gives the build that a module was made of, or null for that of a framework or of an assembly's neighbour.
  const project::Build* findBuildOf(const Module& module) const;

  std::vector<UsedBuild> usedBuilds() const;

 private:
  /// A runtime, and the version of the Unity project that has changed its libraries, if any.
  using Library = std::pair<Runtime, std::optional<RuntimeVersion>>;

  Module& framework(const Library& library);
  LinkedModules& chooseModules(Platform platform, const Library& library);

  SymbolChoice symbols_;
  std::optional<Bytes> vectorWidth_;
  TypesInUse typesInUse_;
  LinkedModules::Context context_;
  std::map<Library, std::unique_ptr<Module>> frameworks_;
  /// Platforms share modules if they agree on the libraries, the user's symbols and Unity's, and the build of each
  /// program that has different builds for different targets.
  std::map<std::tuple<Library, csharp::Symbols, csharp::Symbols, std::vector<const project::Build*>>, LinkedModules>
      linkedModules_;
  std::map<std::pair<Library, Target>, LinkedModules*> modulesByPlatform_;
  std::map<std::pair<Runtime, Target>, Engine> engines_;
};

}  // namespace clrlayout
