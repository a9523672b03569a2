// Reads what a project refers to, other than projects. Each kind of item has its own way to a file:
//
//     <Reference Include="Gpu" HintPath="Gpu.dll"/>   names an assembly
//     <PackageReference Include="Silk.NET"/>          leads to those that project.assets.json lists, or to NuGet's
//     cache <FrameworkReference Include="..."/>             names a shared framework, found once the runtime is chosen
//
// Most references hold no type that a field needs. The warning about one that is missing therefore waits in
// `Build::missingReferences` until some name does not resolve.

#include "layout/project/sdk/references.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/project/installed/project_packages.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Missing = MissingReference::Kind;

/// Sorts names and lists the first few, as in "A, B, C and 4 more".
std::string listBriefly(std::vector<std::string> names) {
  constexpr std::size_t kShown = 3;
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const std::string more = names.size() > kShown ? fmt::format(" and {} more", names.size() - kShown) : "";
  names.resize(std::min(names.size(), kShown));
  return fmt::format("{}{}", fmt::join(names, ", "), more);
}

/// Tells whether a path is that of a reference assembly of the framework, as Unity and NETStandard.Library name them.
/// Those files lack private fields, so the built-in catalog is used instead.
bool standsForFramework(std::string_view path) {
  const std::string lower = toLower(path);
  if (stemOf(lower) == "mscorlib" || stemOf(lower) == "netstandard") return true;
  constexpr std::array kFolders{"/data/netstandard/", "/contents/netstandard/",           "/unityreferenceassemblies/",
                                "/monobleedingedge/", "/reference assemblies/microsoft/", "/netstandard.library/"};
  return std::ranges::any_of(kFolders, [&](const char* folder) { return lower.find(folder) != std::string::npos; });
}

class ReferenceReader {
 public:
  ReferenceReader(Evaluation& evaluation, Items& items, Compilation& compilation)
      : evaluation_(evaluation), tree_(evaluation.files.tree), items_(items), compilation_(compilation) {}

  void readAssemblies() {
    std::vector<std::string> absent;
    for (const Item& item : items_.getAndReport("Reference")) {
      std::string written = items_.metadata(item, "HintPath");
      if (written.empty() && extensionOf(item.name) == ".dll") written = item.name;
      const std::string wanted = resolvePath(evaluation_.properties.projectFolder(), written);
      if (written.empty() || standsForFramework(wanted)) continue;
      if (const std::optional<std::string> path = tree_.locate(wanted); path && tree_.isFile(*path)) {
        tree_.requireRegularFile(evaluation_.files.shown(*path));
        compilation_.assemblies.push_back({.path = *path});
      } else {
        absent.push_back(evaluation_.files.shown(wanted));
        compilation_.build.options.missingReferences.emplace_back(stemOf(wanted));
      }
    }
    if (absent.empty()) return;
    addMissingReference(Missing::Assemblies, listBriefly(absent),
                        "referenced assemblies do not exist: " + listBriefly(absent), "name a copy with --reference");
  }

  void readRestored(const io::JsonDocument* assets, const std::optional<TargetFramework>& framework) {
    std::optional<RestoredPackages> packages;
    if (framework) packages = findPackages(evaluation_, items_, assets, *framework, compilation_.build);
    std::vector<std::string> absent = packages ? packages->missing : std::vector<std::string>();
    for (const Item& item : items_.get("PackageReference")) {
      if (!packages) absent.push_back(item.name);
    }
    std::ranges::copy(absent, std::back_inserter(compilation_.build.options.missingReferences));
    if (!absent.empty()) {
      addMissingReference(Missing::Packages, listBriefly(absent), "packages are not restored: " + listBriefly(absent),
                          "run dotnet restore", Remedy::Restore)
          .subjects = absent;
    } else if (compilation_.build.awaitsRestore && !items_.get("PackageReference").empty()) {
      addMissingReference(Missing::Packages, "",
                          "the project is not restored, so the usings and files that its packages add are unknown",
                          "run dotnet restore", Remedy::Restore);
    }
    compilation_.unreadPackages = std::move(absent);
    if (!packages) return;
    std::ranges::move(packages->assemblies, std::back_inserter(compilation_.assemblies));
    compilation_.analyzers = std::move(packages->analyzers);
    compilation_.packageBuildFiles = std::move(packages->buildFiles);
  }

 private:
  Diagnostic& addMissingReference(Missing kind, std::string what, std::string message, std::string fix,
                                  Remedy remedy = Remedy::Other) {
    Diagnostic warning{.code = Code::ProjectNotEvaluated,
                       .severity = Severity::Warning,
                       .message = std::move(message),
                       .location = {evaluation_.project.source},
                       .fix = {.description = std::move(fix), .remedy = remedy}};
    compilation_.build.missingReferences.push_back({kind, std::move(what), std::move(warning)});
    return compilation_.build.missingReferences.back().warning;
  }

  Evaluation& evaluation_;
  FileTree& tree_;
  Items& items_;
  Compilation& compilation_;
};

}  // namespace

void readReferences(Evaluation& evaluation, Items& items, const io::JsonDocument* assets,
                    const std::optional<TargetFramework>& framework, Compilation& compilation) {
  ReferenceReader reader(evaluation, items, compilation);
  reader.readAssemblies();
  reader.readRestored(assets, framework);
}

}  // namespace clrlayout::project
