#include "layout/workspace/configuration_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "layout/csharp/bind/conditional/source_changes.h"
#include "layout/workspace/findings.h"

namespace clrlayout {
namespace {

/// The types that other configurations would change, and the names of those configurations.
struct ConfigurationChanges {
  std::set<std::string> types;
  std::set<std::string> others;
};

csharp::SourceChanges changesUnder(const project::OtherConfiguration& other, const Module& module, InputFiles& files) {
  const auto trees = csharp::syntaxTreesOf(module);
  csharp::SourceChanges changes(trees, csharp::SourceChanges::Question::DiffersInLayout);
  csharp::Symbols symbols;
  std::ranges::set_symmetric_difference(csharp::symbolsOf(module), other.changedSymbols,
                                        std::inserter(symbols, symbols.end()));
  for (const auto& tree : trees) {
    if (std::ranges::binary_search(other.droppedFiles, tree->source.file->path)) {
      changes.drop(*tree, 0);
    } else if (!csharp::holdsFor(*tree, symbols)) {
      changes.replace(*tree, *csharp::parse(*tree->source.file, symbols), 0);
    }
  }
  for (const auto& tree : files.parse(other.addedFiles, symbols)) changes.add(*tree, 0);
  return changes;
}

}  // namespace

std::vector<std::string> describeConfigurations(std::span<const TypeEntry> types, LinkedPrograms& programs) {
  const auto hasOthers = [](const project::Program& program) {
    return std::ranges::any_of(program.builds,
                               [](const project::Build& build) { return !build.otherConfigurations.empty(); });
  };
  if (std::ranges::none_of(programs.found.programs, hasOthers)) return {};
  std::map<std::string, ConfigurationChanges> byConfiguration;
  for (const auto& [module, decls] : dependenciesOf(types)) {
    const auto* source = dynamic_cast<const csharp::SourceModule*>(module);
    const project::Build* build = source != nullptr ? programs.findBuildOf(*module) : nullptr;
    if (build == nullptr) continue;
    for (const project::OtherConfiguration& other : build->otherConfigurations) {
      csharp::SourceChanges changes = changesUnder(other, *module, programs.files);
      for (const TypeDecl* decl : decls) {
        if (decl->definition().problem || !changes.causeFor(source->symbolOf(*decl))) continue;
        byConfiguration[build->configuration].types.insert(decl->fullName);
        byConfiguration[build->configuration].others.insert("-c " + other.name);
      }
    }
  }
  std::vector<std::string> notes;
  for (const auto& [configuration, changes] : byConfiguration) {
    const std::size_t more = changes.types.size() - 1;
    notes.push_back(fmt::format("{} on the configuration: this is {}, and {} gives {}.",
                                more == 0 ? *changes.types.begin() + " depends"
                                          : fmt::format("{} and {} more depend", *changes.types.begin(), more),
                                configuration, fmt::join(changes.others, " or "),
                                changes.others.size() == 1 ? "the other" : "another"));
  }
  return notes;
}

}  // namespace clrlayout
