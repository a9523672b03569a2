#include "layout/project/sdk/defined_symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "layout/project/sdk/compiled_files.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/lists.h"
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

/// Allows for arguments of the compiler that are not known, which may bring symbols, files and references.
void allowForAnything(Evaluation& evaluation, const Unevaluated& cause, Build& build) {
  csharp::Alternative& alternative = alternativeFor(cause, build);
  alternative.mayDefineAnySymbol = true;
  alternative.mayAddFiles = true;
  evaluation.report(cause, "the compilation");
}

/// Splits an entry of DefineConstants as the Csc task does. It drops what is no identifier, such as a word with a line
/// break after it.
std::vector<std::string> symbolsIn(std::string_view entry) {
  std::vector<std::string> symbols(1);
  for (const char c : unescape(entry)) {
    if (c == ',' || c == ';' || c == ' ') {
      symbols.emplace_back();
    } else {
      symbols.back() += c;
    }
  }
  std::erase_if(symbols, [](const std::string& symbol) {
    const auto isAllowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
    return symbol.empty() || (symbol[0] >= '0' && symbol[0] <= '9') || !std::ranges::all_of(symbol, isAllowed);
  });
  return symbols;
}

/// MSBuild hands the property to the task as it is, so a word that touches a line break or a tab is lost. Only where
/// the SDK turns the list into items, in order to take TRACE out, are the entries trimmed.
void dropSpoiltSymbols(Properties& properties, csharp::Symbols& symbols) {
  if (properties.isTrue("DisableDiagnosticTracing")) return;
  const std::string text = properties.get("DefineConstants").text;
  const std::vector<std::string> intact = symbolsIn(text);
  const std::string plain = unescape(text);
  for (const std::string_view word : split(plain, ",; \t\r\n")) {
    if (!contains(intact, word)) symbols.erase(std::string(word));
  }
}

void readResponseSymbols(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  const PropertyValue paths = items.expandProperty("CompilerResponseFile");
  if (paths.unevaluated) allowForAnything(evaluation, paths.unevaluated, build);
  for (const std::string_view written : splitList(paths.text)) {
    const std::string wanted = resolvePath(evaluation.properties.projectFolder(), unescape(written));
    const std::optional<std::string> path = files.locateFile(wanted);
    if (!path) {
      const UnevaluatedExpression missing{"the missing response file " + files.shown(wanted), {}, "supply that file"};
      allowForAnything(evaluation, std::make_shared<const UnevaluatedExpression>(missing), build);
      evaluation.warn(fmt::format("the response file {} does not exist", files.shown(wanted)), {});
      continue;
    }
    const SourceFile& file = files.read(*path);
    CompilerResponse response = readCompilerResponse(file.text);
    build.symbols.merge(response.symbols);
    for (const std::string& argument : response.unread) {
      const UnevaluatedExpression unread{"the compiler's argument " + argument, {&file}};
      allowForAnything(evaluation, std::make_shared<const UnevaluatedExpression>(unread), build);
    }
  }
}

}  // namespace

void readSymbols(Evaluation& evaluation, Items& items, Build& build) {
  const PropertyValue constants = items.expandProperty("DefineConstants");
  for (const std::string_view entry : splitList(constants.text)) {
    if (entry == "TRACE" && evaluation.properties.isTrue("DisableDiagnosticTracing")) continue;
    for (std::string& symbol : symbolsIn(entry)) build.symbols.insert(std::move(symbol));
  }
  dropSpoiltSymbols(evaluation.properties, build.symbols);
  for (const auto& [entry, cause] : constants.doubtfulEntries) {
    for (std::string& symbol : symbolsIn(entry)) {
      if (!build.symbols.contains(symbol)) alternativeFor(cause, build).symbols.insert(std::move(symbol));
    }
  }
  if (constants.unknownEntries) alternativeFor(constants.unknownEntries, build).mayDefineAnySymbol = true;
  if (const Unevaluated cause = evaluation.properties.get("DisableDiagnosticTracing").unevaluated) {
    alternativeFor(cause, build).symbols.insert("TRACE");
  }
  if (const Unevaluated cause = evaluation.properties.get("DisableImplicitFrameworkDefines").unevaluated) {
    csharp::Symbols& symbols = alternativeFor(cause, build).symbols;
    if (const auto own = parseFramework(build.framework)) symbols.merge(own->symbols());
  }
  const PropertyValue framework = evaluation.properties.get("TargetFramework");
  const Unevaluated& cause = framework.unevaluated ? framework.unevaluated : evaluation.properties.missingImport;
  if (cause && !build.frameworkSymbols) {
    // Not even the framework is known, so any of its symbols may be off.
    csharp::Symbols& symbols = alternativeFor(cause, build).symbols;
    symbols.merge(csharp::impliedSymbols(kDefaultRuntime));
    symbols.insert({"NETFRAMEWORK", "NETSTANDARD", "NETSTANDARD2_0", "NETSTANDARD2_1"});
  }
  readResponseSymbols(evaluation, items, build);
  build.options.knownSymbols = findKnownSymbols(evaluation);
}

}  // namespace clrlayout::project
