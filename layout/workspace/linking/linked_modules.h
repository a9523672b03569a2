#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "layout/project/installed/assembly_search.h"
#include "layout/project/programs.h"
#include "layout/workspace/built/project_build.h"
#include "layout/workspace/linking/input_files.h"

namespace clrlayout {

/// Turns programs into modules for one runtime and one set of the user's symbols, and links each to the modules in
/// which its names are looked up. If App refers to Lib, then App's module is linked to Lib's and to the framework, and
/// Lib's to the framework alone.
class LinkedModules {
 public:
  /// Holds what all the sets of modules in a snapshot share.
  struct Context {
    const project::Programs& programs;
    InputFiles& files;
    project::AssemblySearch& installed;
    TypeTable& types;
    /// The user's symbols for all targets together. One that is off here is off on purpose, and earns no warning.
    csharp::Symbols knownSymbols;
    /// This is set if the user chose the runtimes, and so asks how each project would be if it were built for them.
    bool retargets = false;
  };

  /// `platform` is any of those that share this set.
  LinkedModules(const Context& context, Platform platform, Module& framework, csharp::Symbols symbols);

  /// Gives a program's own modules. The first call makes them, and those of all that the program refers to.
  const std::vector<Module*>& modulesOf(std::size_t program);

  /// Gives the build that a module was made of, or null if it is none of these modules.
  const project::Build* findBuildOf(const Module& module) const;

  /// Adds the builds that were found for the modules that have been made.
  void addUsedBuilds(std::vector<UsedBuild>& used) const;

 private:
  std::vector<Module*> makeModules(std::size_t program);
  /// Gives the module of a program's source, and then that of its assembly if a build is up to date.
  std::vector<Module*> makeCSharp(std::size_t program);
  metadata::Host hostOf(const std::string& assembly);
  Module* assemblyAt(const std::string& path);
  /// Finds an assembly that the one at `path` refers to, in the same folder, where the runtime would look too.
  Module* neighbourOf(const std::string& path, std::string_view assemblyName);
  /// Gives the assembly at `path`, which sees what the one that led to it sees, unless it has been linked already.
  Module* reachedFrom(const std::string& referrer, const std::string& path);
  void link(std::size_t program);
  /// Adds the assemblies of a program's shared frameworks. Of two with one name, the host loads the higher version.
  void addSharedFrameworks(std::size_t program, std::vector<Module*>& visible);
  const project::Build& buildOf(std::size_t program) const;

  const Context& context_;
  Platform platform_;
  Module& framework_;
  csharp::Symbols symbols_;
  std::map<std::size_t, built::ProjectBuild> builds_;
  std::vector<std::unique_ptr<Module>> owned_;
  std::map<std::size_t, std::vector<Module*>> byProgram_;
  /// The keys are absolute paths, so that a neighbour which is also an input is one module.
  std::map<std::string, Module*> assemblies_;
  /// The assemblies that stand beside their own source.
  std::map<std::string, Module*> builtAssemblies_;
};

}  // namespace clrlayout
