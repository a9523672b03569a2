#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "layout/workspace/linking/linked_modules.h"
#include "layout/workspace/linking/symbol_choice.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// Owns the programs of a run and everything made from them, and gives each program as a platform sees it.
class LinkedPrograms {
 public:
  /// Lists the types that the programs use on one platform, for `EngineOptions::typesInUse`.
  using TypesInUse = std::function<std::vector<const TypeRef*>(Platform)>;

  LinkedPrograms(Store& store, const Request& request, const project::Programs& programs, TypesInUse typesInUse);

  const project::Programs& found;
  TypeTable types;
  InputFiles files;

  ProgramView view(std::size_t program, Platform platform);
  Module& framework(Runtime runtime);

 private:
  SymbolChoice symbols_;
  std::optional<Bytes> vectorWidth_;
  TypesInUse typesInUse_;
  LinkedModules::Context context_;
  std::map<Runtime, std::unique_ptr<Module>> frameworks_;
  std::map<std::tuple<Runtime, csharp::Symbols, std::vector<const project::Build*>>, LinkedModules> linkedModules_;
  std::map<std::pair<Runtime, Target>, Engine> engines_;
};

}  // namespace clrlayout
