#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "layout/project/programs.h"
#include "layout/workspace/linking/input_files.h"

namespace clrlayout {

/// The modules of the programs for one runtime and one set of the user's symbols, linked to one another. Targets
/// that agree on the symbols, and on the variant of each program, share it.
class LinkedModules {
 public:
  /// What all the bindings of a run share.
  struct Context {
    const project::Programs& programs;
    InputFiles& files;
    TypeTable& types;
    /// The user's symbols for any target.
    csharp::Symbols knownSymbols;
    /// The user chose the runtimes, and so asks how each project would be if it were built for them.
    bool retargets = false;
  };

  LinkedModules(const Context& context, Platform platform, Module& framework, csharp::Symbols symbols);

  /// A program's own modules. Makes them, and those of all that it refers to, at first use.
  const std::vector<Module*>& modulesOf(std::size_t program);

 private:
  std::vector<Module*> makeModules(std::size_t program);
  Module* makeCSharp(std::size_t program);
  Module* assemblyAt(const std::string& path);
  Module* neighbourOf(const std::string& path, std::string_view assemblyName);
  void link(std::size_t program);
  const project::Build& buildOf(std::size_t program) const;

  const Context& context_;
  Platform platform_;
  Module& framework_;
  csharp::Symbols symbols_;
  std::vector<std::unique_ptr<Module>> owned_;
  std::map<std::size_t, std::vector<Module*>> byProgram_;
  /// By absolute path, so that a neighbour which is also an input is one module.
  std::map<std::string, Module*> assemblies_;
};

}  // namespace clrlayout
