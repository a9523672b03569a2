#include "layout/project/sdk/defined_symbols.h"

#include <fmt/core.h>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Tells whether a condition must have the same result in the real build. It need not if it asks for a file or for a
/// property that nothing sets, which the real build may get from its command line or its environment.
bool isDeterminedCondition(std::string_view condition, const Evaluation& evaluation) {
  const std::string text = toLower(condition);
  for (std::size_t at = text.find("$("); at != std::string::npos; at = text.find("$(", at)) {
    at += 2;
    const std::string_view name = trim(std::string_view(text).substr(at, text.find_first_of(".)", at) - at));
    if (!name.starts_with('[') && !evaluation.properties.isDetermined(name) &&
        !evaluation.isGlobal(std::string(name))) {
      return false;
    }
  }
  return text.find("exists") == std::string::npos && text.find("getenvironmentvariable") == std::string::npos;
}

/// Lists the symbols that the project mentions under such conditions. If one of them is undefined, that is on purpose:
/// it belongs to another configuration, framework or system, or to a switch that the project turns off.
csharp::Symbols findKnownSymbols(const Evaluation& evaluation) {
  csharp::Symbols symbols{"DEBUG", "RELEASE", "TRACE"};
  for (const ImportedFile& imported : evaluation.importedFiles) {
    forEachDescendant(imported.file->root(), [&](pugi::xml_node element) {
      if (!isNamed(element, "DefineConstants")) return;
      for (pugi::xml_node outer = element; !outer.empty(); outer = outer.parent()) {
        if (!isDeterminedCondition(outer.attribute("Condition").value(), evaluation)) return;
      }
      const std::string text = textOf(element);
      for (const std::string_view symbol : split(text, ";,) \t\r\n")) symbols.emplace(symbol);
    });
  }
  return symbols;
}

void readResponseSymbols(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  for (const std::string& written : items.splitAndReport("CompilerResponseFile")) {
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
      evaluation.report(std::make_shared<const UnevaluatedExpression>(UnevaluatedExpression{argument, {&file}}),
                        "the compilation");
    }
  }
}

}  // namespace

void readSymbols(Evaluation& evaluation, Items& items, Build& build) {
  for (const std::string& part : items.splitAndReport("DefineConstants")) {
    for (const std::string_view symbol : split(part, ";, \t\r\n")) build.symbols.emplace(symbol);
  }
  if (evaluation.properties.isTrue("DisableDiagnosticTracing")) build.symbols.erase("TRACE");
  readResponseSymbols(evaluation, items, build);
  build.options.knownSymbols = findKnownSymbols(evaluation);
}

}  // namespace clrlayout::project
