// Finds out what in a build can write source. The compiler is given analyzers and source generators as one list, and
// tells them apart by `[Generator]` on a class. So do we: in the metadata of an assembly, or in the source of a
// project.

#include "layout/workspace/built/writers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/metadata/built_assembly.h"
#include "layout/project/files/xml_file.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::built {
namespace {

/// csharp/generated/generated_parts.cpp knows the attributes for which these add fields. They come as packages too.
constexpr auto kGeneratorsWithAttributes =
    std::to_array<std::string_view>({"System.Text.Json.SourceGeneration", "Microsoft.Extensions.Logging.Generators"});

/// These declare types of their own, and add no instance field to the user's.
constexpr auto kGeneratorsOfOwnTypes = std::to_array<std::string_view>(
    {"Microsoft.AspNetCore.App.SourceGenerators", "Microsoft.AspNetCore.Http.RequestDelegateGenerator",
     "Microsoft.AspNetCore.OpenApi.SourceGenerators", "Microsoft.Extensions.Configuration.Binder.SourceGeneration",
     "Microsoft.Extensions.Options.SourceGeneration", "Microsoft.Extensions.Validation.ValidationsGenerator",
     "System.Windows.Forms.Analyzers.CSharp", "Unity.SourceGenerators", "Unity.Properties.SourceGenerator",
     "Unity.UIToolkit.SourceGenerator"});

bool isMarkedAsGenerator(const csharp::SyntaxTree& tree) {
  const auto isGeneratorAttribute = [](const csharp::AttributeSyntax& each) { return each.simpleName == "Generator"; };
  const std::string_view text = tree.source.file->text;
  // An alias has to spell the attribute in full. Code that is turned off here may be on in the real build.
  if (text.find("GeneratorAttribute") != std::string_view::npos) return true;
  if (!tree.source.errors.empty() || !tree.source.disabled.empty())
    return text.find("Generator") != std::string_view::npos;
  try {
    return std::ranges::any_of(tree.types, [&](const csharp::TypeDeclaration& type) {
      return std::ranges::any_of(csharp::parseAttributes(tree.source, type.attributes), isGeneratorAttribute);
    });
  } catch (const csharp::ReadFailure&) {
    return true;
  }
}

bool mayCompileGenerator(Store& store, const project::Build& build) {
  const auto mayAddFiles = [](const csharp::Alternative& each) { return each.mayAddFiles; };
  return std::ranges::any_of(build.options.unevaluated, mayAddFiles) ||
         std::ranges::any_of(build.sourceFiles, [&](const std::string& path) {
           return isMarkedAsGenerator(*store.document(path)->syntaxUnder(build.symbols));
         });
}

/// Tells whether an element of a target adds to an item type, either directly or as the output of a task.
bool addsItemsOf(pugi::xml_node element, std::string_view type) {
  return (project::isNamed(element, type) && !element.attribute("Include").empty()) ||
         equalsIgnoringCase(element.attribute("ItemName").value(), type);
}

}  // namespace

bool addsNothingToLayouts(std::string_view generator) {
  return generator.starts_with("Microsoft.Interop.") || generator == "System.Text.RegularExpressions.Generator";
}

std::optional<Writer> writerInAnalyzer(Store& store, const std::string& path) {
  const std::string_view name = stemOf(path);
  if (addsNothingToLayouts(name) || contains(kGeneratorsWithAttributes, name) ||
      contains(kGeneratorsOfOwnTypes, name)) {
    return std::nullopt;
  }
  try {
    if (!metadata::declaresSourceGenerator(*metadata::openImage(store.files(), path))) return std::nullopt;
    return Writer{fmt::format("the source generator {}", name)};
  } catch (const metadata::NativeImageError&) {
    return std::nullopt;
  } catch (const InputError&) {
    return Writer{fmt::format("the analyzer {}, which cannot be read,", name)};
  }
}

std::optional<Writer> writerInProject(Store& store, const std::string& path) {
  try {
    const auto found = store.programs({.paths = {path}});
    const auto mayHoldOne = [&](const project::Build& build) { return mayCompileGenerator(store, build); };
    if (std::ranges::none_of(found->programs.front().builds, mayHoldOne)) return std::nullopt;
    return Writer{fmt::format("the source generator {}", stemOf(path))};
  } catch (const InputError&) {
    return Writer{fmt::format("the analyzer {}, which cannot be read,", stemOf(path))};
  }
}

std::optional<Writer> writerInBuildFile(Store& store, const std::string& path) {
  try {
    const SourceFile text = store.files().readText(path);
    const auto file = project::parseXml(path, text, "Project");
    std::optional<Writer> writer;
    for (const pugi::xml_node target : file->root().children("Target")) {
      project::forEachDescendant(target, [&](pugi::xml_node element) {
        const bool addsAnalyzer = addsItemsOf(element, "Analyzer") &&
                                  !std::string_view(element.attribute("Include").value()).starts_with("@(");
        if (!addsAnalyzer && !addsItemsOf(element, "Compile")) return;
        const bool readsSource = addsAnalyzer || toLower(text.text).find("@(compile") != std::string::npos;
        if (!writer || readsSource) writer = {fmt::format("a target in {}", fileNameOf(path)), readsSource};
      });
    }
    return writer;
  } catch (const InputError&) {
    return Writer{fmt::format("{}, which cannot be read,", fileNameOf(path))};
  }
}

std::string razorIdentifier(std::string_view name) {
  std::string identifier(!name.empty() && csharp::isDigit(name.front()) ? "_" : "");
  for (const char c : name) identifier += csharp::isAsciiWordCharacter(c) || !csharp::isAscii(c) ? c : '_';
  return identifier;
}

std::string classOfTemplate(Store& store, const std::string& path) {
  if (extensionOf(path) == ".cshtml") return {};
  if (extensionOf(path) == ".razor") return razorIdentifier(stemOf(path));
  pugi::xml_document document;
  if (!store.files().isFile(path) || !document.load_string(store.document(path)->text().text.c_str())) {
    return std::string(stemOf(path));
  }
  for (const pugi::xml_attribute attribute : document.document_element().attributes()) {
    const std::string_view value = trim(attribute.value());
    if (std::string_view(attribute.name()).ends_with(":Class")) return std::string(value.substr(value.rfind('.') + 1));
  }
  return {};
}

}  // namespace clrlayout::built
