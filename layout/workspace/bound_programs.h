#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "layout/workspace/binding.h"
#include "layout/workspace/symbol_choice.h"
#include "layout/workspace/workspace.h"

namespace clrlayout {

/// Owns the programs of a run and everything made from them, and gives each program as a platform sees it.
class BoundPrograms {
 public:
  BoundPrograms(const Request& request, project::Programs programs);

  project::Programs found;
  TypeTable types;
  InputFiles files;

  ProgramView view(std::size_t program, Platform platform);
  Module& framework(Runtime runtime);

 private:
  SymbolChoice symbols_;
  EngineOptions engineOptions_;
  Binding::Context context_;
  std::map<Runtime, std::unique_ptr<Module>> frameworks_;
  std::map<std::tuple<Runtime, csharp::Symbols, std::vector<const project::Build*>>, Binding> bindings_;
  std::map<std::pair<Runtime, Target>, Engine> engines_;
};

}  // namespace clrlayout
