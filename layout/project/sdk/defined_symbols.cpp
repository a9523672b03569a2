#include "layout/project/sdk/defined_symbols.h"

#include <fmt/core.h>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// False if the condition asks for a file or for a property that nothing sets. The real build may well have those,
/// from its command line or its environment.
bool isSettledCondition(std::string_view condition, const Evaluation& evaluation) {
  const std::string text = toLower(condition);
  for (std::size_t at = text.find("$("); at != std::string::npos; at = text.find("$(", at)) {
    at += 2;
    const std::string_view name = trim(std::string_view(text).substr(at, text.find_first_of(".)", at) - at));
    if (!name.starts_with('[') && !evaluation.properties.isSettled(name) && !evaluation.isGlobal(std::string(name))) {
      return false;
    }
  }
  return text.find("exists") == std::string::npos && text.find("getenvironmentvariable") == std::string::npos;
}

/// Those of other configurations, frameworks and systems, and those that the project's own switches turn off.
csharp::Symbols findSettledSymbols(const Evaluation& evaluation) {
  csharp::Symbols symbols{"DEBUG", "RELEASE", "TRACE"};
  for (const ImportedFile& imported : evaluation.importedFiles) {
    forEachDescendant(imported.file->root(), [&](pugi::xml_node element) {
      if (!isNamed(element, "DefineConstants")) return;
      for (pugi::xml_node outer = element; !outer.empty(); outer = outer.parent()) {
        if (!isSettledCondition(outer.attribute("Condition").value(), evaluation)) return;
      }
      const std::string text = textOf(element);
      for (const std::string_view symbol : split(text, ";,) \t\r\n")) symbols.emplace(symbol);
    });
  }
  return symbols;
}

void readResponseSymbols(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  for (const std::string& written : items.useProperty("CompilerResponseFile")) {
    const std::string wanted = resolvePath(evaluation.properties.projectFolder(), written);
    const std::optional<std::string> path = files.locateFile(wanted);
    if (!path) {
      evaluation.warn(
          fmt::format("the response file {} does not exist, so its settings are missing", files.shown(wanted)), {});
      continue;
    }
    const SourceFile& file = files.read(*path);
    CompilerResponse response = readCompilerResponse(file.text);
    build.symbols.merge(response.symbols);
    for (const std::string& argument : response.unread) {
      evaluation.report(std::make_shared<const Unevaluated>(Unevaluated{argument, {&file}}), "the compilation");
    }
  }
}

}  // namespace

void readSymbols(Evaluation& evaluation, Items& items, Build& build) {
  for (const std::string& part : items.useProperty("DefineConstants")) {
    for (const std::string_view symbol : split(part, ";, \t\r\n")) build.symbols.emplace(symbol);
  }
  if (evaluation.properties.isTrue("DisableDiagnosticTracing")) build.symbols.erase("TRACE");
  readResponseSymbols(evaluation, items, build);
  build.options.knownSymbols = findSettledSymbols(evaluation);
}

}  // namespace clrlayout::project
