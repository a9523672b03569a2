#include "layout/project/installed/project_packages.h"

#include <algorithm>

#include "layout/project/installed/cached_assets.h"
#include "layout/project/installed/nuget_folders.h"
#include "layout/project/installed/shared_frameworks.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::vector<std::string> frameworksNamedBy(Properties& properties, Items& items) {
  std::vector<std::string> names;
  if (properties.isTrue("UsingMicrosoftNETSdkWeb")) names.emplace_back(kAspNetCore);
  if (properties.isTrue("UseWPF")) names.emplace_back(kWpf);
  if (properties.isTrue("UseWindowsForms")) names.emplace_back(kWindowsForms);
  if (names.size() > 1 && names[names.size() - 2] == kWpf) names.emplace_back(kWindowsDesktop);
  for (const Item& item : items.get("FrameworkReference")) {
    if (!equalsIgnoringCase(item.name, "Microsoft.NETCore.App")) addOnce(names, item.name);
  }
  return names;
}

PackageRequests readPackageRequests(Properties& properties, Items& items) {
  PackageRequests requests;
  const bool isCentral = properties.isTrue("ManagePackageVersionsCentrally");
  std::map<std::string, PackageRequests::Request> central;
  for (const Item& item : isCentral ? items.get("PackageVersion") : std::span<const Item>()) {
    central[toLower(item.name)] = {item.name, items.metadata(item, "Version")};
  }
  for (const Item& item : isCentral ? items.get("GlobalPackageReference") : std::span<const Item>()) {
    requests.direct[toLower(item.name)] = {item.name, items.metadata(item, "Version")};
  }
  for (const Item& item : items.get("PackageReference")) {
    const std::string key = toLower(item.name);
    std::string range = isCentral ? items.metadata(item, "VersionOverride") : "";
    if (range.empty()) range = items.metadata(item, "Version");
    if (range.empty() && central.contains(key)) range = central[key].range;
    requests.direct.try_emplace(key, PackageRequests::Request{item.name, std::move(range)});
  }
  if (properties.isTrue("CentralPackageTransitivePinningEnabled")) requests.pinned = std::move(central);
  return requests;
}

std::string findLockFile(Evaluation& evaluation) {
  for (const std::string& name :
       {evaluation.properties.get("NuGetLockFilePath").text,
        "packages." + std::string(stemOf(evaluation.project.path)) + ".lock.json", std::string("packages.lock.json")}) {
    std::string path = resolvePath(evaluation.properties.projectFolder(), unescape(name));
    if (evaluation.files.tree.files().isFile(path)) return path;
  }
  return {};
}

/// Tells whether a reference has been added, or its version changed, since the restore that wrote `assets`.
bool isOutOfDate(const io::JsonNode& assets, std::string_view name, const PackageRequests& requests) {
  const std::optional<io::JsonNode> project = assets.find("project");
  const std::optional<io::JsonNode> frameworks = project ? project->find("frameworks") : std::nullopt;
  const std::optional<io::JsonNode> restored =
      frameworks ? findRestoredTarget(*frameworks, name, requests.framework) : std::nullopt;
  if (!restored) return false;
  std::map<std::string, std::string_view> ranges;
  if (const std::optional<io::JsonNode> dependencies = restored->find("dependencies")) {
    for (const io::JsonNode& each : dependencies->members()) {
      const std::optional<io::JsonNode> range = each.isObject() ? each.find("version") : each;
      ranges[toLower(each.key())] = range ? range->string() : "";
    }
  }
  return std::ranges::any_of(requests.direct, [&](const auto& entry) {
    const auto recorded = ranges.find(entry.first);
    if (recorded == ranges.end()) return true;
    // Where we cannot tell the version, the restore knows better.
    return lowestVersionIn(entry.second.range) && !isSameRange(entry.second.range, recorded->second);
  });
}

void addBuildFiles(FileTree& tree, const std::string& package, std::vector<std::string>& paths) {
  const auto always = [](std::string_view /*path*/) { return true; };
  const auto isBuildFile = [](std::string_view path) {
    return extensionOf(path) == ".props" || extensionOf(path) == ".targets";
  };
  for (const char* name : {"build", "buildTransitive"}) {
    const std::string folder = childPath(package, name);
    if (tree.isFolder(folder)) std::ranges::move(tree.walk(folder, always, isBuildFile), std::back_inserter(paths));
  }
}

RestoredPackages readFromCache(ProjectFiles& files, std::string_view name, const PackageRequests& requests,
                               const std::vector<std::string>& folders) {
  const std::vector<ChosenPackage> chosen = choosePackages(files, requests, folders);
  const SourceFile text{.path = "NuGet's cache", .text = describeAssets(files.tree, chosen, name, requests.framework)};
  const io::JsonDocument assets(text);
  RestoredPackages packages =
      readPackages(assets.root(), name, requests.framework, files.tree, {}).value_or(RestoredPackages{});
  for (const ChosenPackage& package : chosen) {
    if (package.folder.empty()) {
      packages.missing.push_back(package.name);
    } else {
      addBuildFiles(files.tree, package.folder, packages.buildFiles);
    }
  }
  return packages;
}

}  // namespace

RestoredPackages findPackages(Evaluation& evaluation, Items& items, const io::JsonDocument* assets,
                              const TargetFramework& framework, Build& build) {
  Properties& properties = evaluation.properties;
  build.sharedFrameworks = frameworksNamedBy(properties, items);
  PackageRequests requests = readPackageRequests(properties, items);
  requests.framework = framework;
  requests.usesAspNetCore = contains(build.sharedFrameworks, kAspNetCore);
  if (!requests.direct.empty() || !build.sharedFrameworks.empty()) {
    build.packageFolders = findPackageFolders(evaluation.files, properties.projectFolder(),
                                              unescape(properties.get("RestorePackagesPath").text));
  }

  const std::string name = properties.get("TargetFramework").text;
  std::optional<RestoredPackages> packages;
  if (assets != nullptr && !isOutOfDate(assets->root(), name, requests)) {
    packages = readPackages(assets->root(), name, framework, evaluation.files.tree, build.packageFolders);
  }
  build.awaitsRestore = !packages;
  if (!packages && requests.direct.empty()) return {};
  if (!packages) {
    requests.lockFile = findLockFile(evaluation);
    packages = readFromCache(evaluation.files, name, requests, build.packageFolders);
  }
  for (const std::string& each : packages->frameworks) {
    if (each != "Microsoft.NETCore.App") addOnce(build.sharedFrameworks, each);
  }
  for (const std::string& each : packages->folders) addOnce(build.packageFolders, each);
  return std::move(*packages);
}

}  // namespace clrlayout::project
