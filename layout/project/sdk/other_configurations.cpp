#include "layout/project/sdk/other_configurations.h"

#include <algorithm>
#include <iterator>

#include "layout/project/sdk/compiled_files.h"
#include "layout/project/sdk/defined_symbols.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Each further one costs an evaluation, and few projects have more.
constexpr std::size_t kMostConfigurations = 6;

/// Lists what `-c` can name.
std::vector<std::string> configurationNames(Evaluation& evaluation, const ProjectRequest& request) {
  std::vector<std::string> names;
  if (request.solution != nullptr) {
    for (const ConfigurationPair& each : request.solution->configurations) addOnce(names, each.configuration);
  }
  if (names.empty()) {
    const std::string listed = evaluation.properties.get("Configurations").text;
    for (const std::string_view name : split(listed, ";")) names.emplace_back(name);
  }
  if (names.empty()) names = {"Debug", "Release"};
  names.resize(std::min(names.size(), kMostConfigurations));
  return names;
}

std::vector<std::string> filesOnlyIn(std::vector<std::string> some, std::vector<std::string> others) {
  std::sort(some.begin(), some.end());
  std::sort(others.begin(), others.end());
  std::vector<std::string> only;
  std::ranges::set_difference(some, others, std::back_inserter(only));
  return only;
}

/// Reads only the symbols and, where the project can choose them, the files.
Build readCompilerInputs(Evaluation& evaluation, const Build& usual) {
  const bool listsFiles = std::ranges::any_of(evaluation.itemElements, [](const ItemElement& item) {
    return item.file->source != nullptr && isNamed(item.element, "Compile") && !item.element.attribute("Update");
  });
  Items items(evaluation, {listsFiles ? "Compile" : ""}, {"DefineConstants", "CompilerResponseFile"});
  Build build{.frameworkSymbols = usual.frameworkSymbols};
  if (listsFiles) {
    readSources(evaluation, items, build);
  } else {
    build.sourceFiles = usual.sourceFiles;
  }
  readSymbols(evaluation, items, build);
  return build;
}

}  // namespace

void addOtherConfigurations(Evaluation& evaluation, const EvaluationSettings& settings, const ProjectRequest& request,
                            Build& build) {
  const auto isUsualName = [](const std::string& name) { return name == "Debug" || name == "Release"; };
  std::optional<Build> own;
  for (const std::string& name : configurationNames(evaluation, request)) {
    ProjectRequest asked = request;
    asked.properties["configuration"] = name;
    const std::string mapped = asked.globalProperties()["configuration"];
    if (mapped.empty() || equalsIgnoringCase(mapped, build.configuration)) continue;
    OtherConfiguration other{name};
    if (!evaluation.properties.dependsOnConfiguration() && isUsualName(mapped) && isUsualName(build.configuration)) {
      // The two differ only in the symbol that the SDK defines, if it does.
      if (build.symbols.contains(toUpper(build.configuration))) other.changedSymbols = {"DEBUG", "RELEASE"};
    } else {
      EvaluationSettings changed = settings;
      changed.properties["configuration"] = mapped;
      try {
        Evaluation again(evaluation.files, evaluation.project, changed);
        const Build theirs = readCompilerInputs(again, build);
        if (!own) own = readCompilerInputs(evaluation, build);
        std::ranges::set_symmetric_difference(own->symbols, theirs.symbols,
                                              std::inserter(other.changedSymbols, other.changedSymbols.end()));
        other.droppedFiles = filesOnlyIn(own->sourceFiles, theirs.sourceFiles);
        other.addedFiles = filesOnlyIn(theirs.sourceFiles, own->sourceFiles);
      } catch (const InputError&) {
        // A configuration that cannot be read is no alternative, and was not asked for.
        continue;
      }
    }
    if (other != OtherConfiguration{name}) build.otherConfigurations.push_back(std::move(other));
  }
}

}  // namespace clrlayout::project
