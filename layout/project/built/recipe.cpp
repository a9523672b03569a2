#include "layout/project/built/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "layout/project/msbuild/items.h"
#include "layout/project/sdk/compilation.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

class RecipeReader {
 public:
  RecipeReader(Evaluation& evaluation, BuildRecipe& recipe)
      : evaluation_(evaluation),
        folder_(evaluation.properties.projectFolder()),
        items_(evaluation,
               {"Analyzer", "ProjectReference", "AdditionalFiles", "Protobuf", "CompilerVisibleProperty",
                "RazorComponent", "RazorGenerate", "Page", "ApplicationDefinition", "MauiXaml"},
               {}),
        recipe_(recipe) {}

  void read() {
    recipe_.project = evaluation_.project.path;
    recipe_.showsRelativePaths = evaluation_.files.showsRelativePaths;
    recipe_.rootNamespace = valueOf("RootNamespace");
    readOutputs();
    readInputs();
    readTemplates();
    readAnalyzers();
    readVisibleProperties();
    readWeaver();
  }

 private:
  std::string valueOf(std::string_view name) { return unescape(evaluation_.properties.get(name).text); }
  std::string pathOf(std::string_view name) { return valueOf(name).empty() ? "" : resolvePath(folder_, valueOf(name)); }

  void readOutputs() {
    const std::string name = valueOf("TargetName") + valueOf("TargetExt");
    const std::string intermediate = pathOf("IntermediateOutputPath");
    recipe_.generatedFolder = pathOf("CompilerGeneratedFilesOutputPath");
    recipe_.isFollowed = !valueOf(kBuiltAssembly).empty() &&
                         evaluation_.files.tree.identityOf(pathOf(kBuiltProject)) ==
                             evaluation_.files.tree.identityOf(recipe_.project) &&
                         equalsIgnoringCase(valueOf(kBuiltFramework), valueOf("TargetFramework"));
    if (recipe_.isFollowed) recipe_.assemblies = {pathOf(kBuiltAssembly)};
    if (recipe_.isFollowed || intermediate.empty()) return;
    recipe_.assemblies = {childPath(intermediate, name)};
    recipe_.copiedAssembly = childPath(pathOf("OutDir"), name);
    // We choose a platform and a runtime identifier for each target, but a plain `dotnet build` has neither. Its files
    // and symbols will tell whether it is the same compilation.
    std::string plain = intermediate + '/';
    for (const char* property : {"runtimeidentifier", "platform"}) {
      if (!evaluation_.isGlobal(property) || evaluation_.inherited.contains(property)) continue;
      for (const char* separator : {"/", "_"}) {
        const std::string part = separator + valueOf(property);
        if (const std::size_t at = plain.rfind(part + '/'); at != std::string::npos) plain.erase(at, part.size());
      }
    }
    addOnce(recipe_.assemblies, plain + name);
  }

  void readInputs() {
    for (const ImportedFile& imported : evaluation_.importedFiles) {
      // A package does not change, and the times of its files are those of its download.
      addOnce(imported.isInPackage ? recipe_.packageBuildFiles : recipe_.inputs, imported.file->path);
    }
    for (const char* type : {"AdditionalFiles", "Protobuf"}) {
      for (const Item& item : items_.get(type)) recipe_.inputs.push_back(resolvePath(folder_, item.name));
    }
  }

  /// The SDKs take every Razor or XAML file below the project. One too many only makes its own class uncertain.
  void readTemplates() {
    const auto isAnyTrue = [&](std::initializer_list<const char*> names) {
      return std::ranges::any_of(names, [&](const char* name) { return evaluation_.properties.isTrue(name); });
    };
    const bool hasRazor =
        isAnyTrue({"UsingMicrosoftNETSdkRazor", "UsingMicrosoftNETSdkWeb", "UsingMicrosoftNETSdkBlazorWebAssembly"});
    const bool hasXaml = isAnyTrue({"UseWPF", "UseWinUI", "UseMaui", "UseUwp"});
    std::set<std::string> templates;
    for (const char* type : {"RazorComponent", "RazorGenerate", "Page", "ApplicationDefinition", "MauiXaml"}) {
      for (const Item& item : items_.get(type)) templates.insert(resolvePath(folder_, item.name));
    }
    const std::array outputs{pathOf("BaseIntermediateOutputPath"), pathOf("BaseOutputPath")};
    const auto isEntered = [&](std::string_view path) {
      return !fileNameOf(path).starts_with('.') && fileNameOf(path) != "node_modules" && !contains(outputs, path);
    };
    const auto isTemplate = [&](std::string_view path) {
      const std::string extension = extensionOf(path);
      return extension == ".xaml" ? hasXaml : hasRazor && (extension == ".razor" || extension == ".cshtml");
    };
    if (hasRazor || hasXaml) {
      for (std::string& path : evaluation_.files.tree.walk(folder_, isEntered, isTemplate)) {
        templates.insert(std::move(path));
      }
    }
    if (hasRazor) {
      Items content(evaluation_, {"Content"}, {});
      for (const Item& item : content.get("Content")) {
        if (isTemplate(item.name)) templates.insert(resolvePath(folder_, item.name));
      }
    }
    recipe_.templates.assign(templates.begin(), templates.end());
  }

  void readAnalyzers() {
    const auto located = [&](const Item& item) {
      const std::string path = resolvePath(folder_, item.name);
      return evaluation_.files.tree.locate(path).value_or(path);
    };
    for (const Item& item : items_.get("Analyzer")) {
      recipe_.analyzerAssemblies.push_back(located(item));
      recipe_.inputs.push_back(recipe_.analyzerAssemblies.back());
    }
    for (const Item& item : items_.get("ProjectReference")) {
      if (equalsIgnoringCase(items_.metadata(item, "OutputItemType"), "Analyzer")) {
        recipe_.analyzerProjects.push_back(located(item));
      }
    }
    forEachInOwnTargets([&](pugi::xml_node target, pugi::xml_node element) {
      const bool isItem = isNamed(element, "Analyzer") && !element.attribute("Include").empty();
      if (isItem || equalsIgnoringCase(element.attribute("ItemName").value(), "Analyzer")) {
        recipe_.analyzerTarget = target.attribute("Name").value();
      }
    });
  }

  /// A value that a target may set is not certain, nor is a path, which changes when the checkout moves.
  void readVisibleProperties() {
    const auto isOwn = [&](const Item& item) {
      return std::ranges::any_of(evaluation_.importedFiles, [&](const ImportedFile& imported) {
        return !imported.isInPackage && imported.file == item.origin->file;
      });
    };
    for (const Item& item : items_.get("CompilerVisibleProperty")) {
      const std::string name = toLower(item.name);
      bool isCertain = evaluation_.inherited.contains(name) || isOwn(item);
      if (!isCertain || evaluation_.properties.get(name).unevaluated) continue;
      forEachInOwnTargets([&](pugi::xml_node /*target*/, pugi::xml_node element) {
        if (isNamed(element, name) || equalsIgnoringCase(element.attribute("PropertyName").value(), name)) {
          isCertain = false;
        }
      });
      const std::string value = valueOf(name);
      if (isCertain && value.find_first_of("/\\\n") == std::string::npos) recipe_.visibleProperties[name] = value;
    }
  }

  /// A weaver is a task that changes the assembly in place, which its package does not declare in any way.
  void readWeaver() {
    constexpr std::array kWeavers{"Fody", "PostSharp", "Metalama.Compiler", "Metalama.Framework", "AspectInjector"};
    for (const char* weaver : kWeavers) {
      const auto isIt = [&](std::string_view name) {
        return equalsIgnoringCase(name, weaver) || toLower(name).ends_with("." + toLower(weaver));
      };
      if (std::ranges::any_of(recipe_.packageBuildFiles, isIt, stemOf) ||
          std::ranges::any_of(recipe_.unreadPackages, isIt)) {
        recipe_.weaver = weaver;
      }
    }
    // Fody may come with a package that is not restored, and its settings then give it away.
    const std::string settings = childPath(folder_, "FodyWeavers.xml");
    if (!recipe_.unreadPackages.empty() && evaluation_.files.tree.isFile(settings)) recipe_.weaver = "Fody";
    if (recipe_.weaver == "Fody") recipe_.inputs.push_back(settings);
  }

  template <typename Visit>
  void forEachInOwnTargets(const Visit& visit) {
    for (const ImportedFile& imported : evaluation_.importedFiles) {
      if (imported.isInPackage) continue;
      for (const pugi::xml_node target : imported.file->root().children("Target")) {
        forEachDescendant(target, [&](pugi::xml_node element) { visit(target, element); });
      }
    }
  }

  Evaluation& evaluation_;
  std::string folder_;
  Items items_;
  BuildRecipe& recipe_;
};

}  // namespace

void readRecipe(Evaluation& evaluation, Compilation& compilation) {
  compilation.build.recipe = std::make_shared<BuildRecipe>();
  BuildRecipe& recipe = *compilation.build.recipe;
  recipe.analyzerAssemblies = compilation.analyzers;
  recipe.packageBuildFiles = compilation.packageBuildFiles;
  recipe.unreadPackages = compilation.unreadPackages;
  RecipeReader(evaluation, recipe).read();
}

void mergeRecipes(Build& kept, const Build& other) {
  BuildRecipe& recipe = *kept.recipe;
  for (const auto list : {&BuildRecipe::assemblies, &BuildRecipe::analyzerAssemblies, &BuildRecipe::analyzerProjects,
                          &BuildRecipe::packageBuildFiles, &BuildRecipe::unreadPackages}) {
    for (const std::string& each : (*other.recipe).*list) addOnce(recipe.*list, each);
  }
  std::erase_if(recipe.visibleProperties, [&](const auto& property) {
    const auto same = other.recipe->visibleProperties.find(property.first);
    return same == other.recipe->visibleProperties.end() || same->second != property.second;
  });
  if (recipe.weaver.empty()) recipe.weaver = other.recipe->weaver;
}

}  // namespace clrlayout::project
