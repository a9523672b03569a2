// One version of a shared framework may be in any of these places:
//
//     ROOT/shared/Microsoft.AspNetCore.App/8.0.11                                        installed
//     PACKAGES/microsoft.aspnetcore.app.runtime.win-x64/8.0.11/runtimes/win-x64/lib/net8.0    a runtime pack
//     ROOT/packs/Microsoft.AspNetCore.App.Ref/8.0.11/ref/net8.0                          the SDK's reference pack
//     PACKAGES/microsoft.aspnetcore.app.ref/8.0.11/ref/net8.0                            a restored one

#include "layout/project/installed/shared_frameworks.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/platform/platform.h"
#include "layout/project/installed/dotnet_roots.h"
#include "layout/project/installed/package_version.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

bool startsWithAny(std::string_view text, std::string_view prefixes) {
  return std::ranges::any_of(split(prefixes, " "), [&](std::string_view prefix) { return text.starts_with(prefix); });
}

/// On Windows, a framework's folder holds its native libraries too.
bool isNativeLibrary(std::string_view file) {
  return file.ends_with("_cor3.dll") || file.starts_with("aspnetcorev2") || file.ends_with(".messages.dll");
}

/// A project that uses only WPF or only Windows Forms does not see the other's names. This follows the profiles in the
/// FrameworkList.xml of the reference pack.
bool isOutsideProfile(std::string_view name, int major, std::string_view file) {
  if (equalsIgnoringCase(name, kWpf)) {
    return startsWithAny(file, "system.windows.forms system.design. microsoft.visualbasic. windowsformsintegration.") ||
           (file.starts_with("system.drawing.") && (major < 10 || file != "system.drawing.common.dll"));
  }
  return equalsIgnoringCase(name, kWindowsForms) &&
         startsWithAny(file,
                       "presentation reachframework. system.printing. system.windows.controls. system.windows.input. "
                       "system.windows.presentation. system.xaml. uiautomation windowsbase. windowsformsintegration.");
}

/// Outside Windows, ASP.NET Core has a stub without fields in place of this one, so no copy serves every target.
constexpr const char* kPerSystemAssembly = "system.diagnostics.eventlog.dll";

}  // namespace

std::string_view wholeFrameworkOf(std::string_view name) {
  return equalsIgnoringCase(name, kWpf) || equalsIgnoringCase(name, kWindowsForms) ? kWindowsDesktop : name;
}

std::string SharedFrameworks::newestIn(std::span<const std::string> parents, int major,
                                       const std::string& below) const {
  for (const std::string& parent : parents) {
    // The host takes a preview only where there is no release.
    std::map<std::pair<bool, PackageVersion>, std::string> folders;
    for (const io::FolderEntry& entry : files_.list(parent).entries) {
      const std::optional<PackageVersion> version = parsePackageVersion(entry.name);
      if (!version || version->numbers[0] != major) continue;
      // An uninstaller may leave a version's folder behind, but not its files.
      const std::string path = childPath(childPath(parent, entry.name), below);
      if (files_.exists(path)) folders[{version->label.empty(), *version}] = path;
    }
    if (!folders.empty()) return folders.rbegin()->second;
  }
  return {};
}

std::string SharedFrameworks::findRuntime(const std::string& name, int major,
                                          std::span<const std::string> packageFolders) const {
  const std::string manifest = name + ".deps.json";
  std::vector<std::string> parents;
  for (const std::string& root : *roots_) parents.push_back(childPath(root, "shared/" + name));
  std::string found = newestIn(parents, major, manifest);
  for (const Target target : kAllTargets) {
    if (!found.empty()) break;
    parents.clear();
    for (const std::string& folder : packageFolders) {
      parents.push_back(childPath(folder, fmt::format("{}.runtime.{}", toLower(name), nameOf(target))));
    }
    found = newestIn(parents, major, fmt::format("runtimes/{}/lib/net{}.0/{}", nameOf(target), major, manifest));
  }
  return std::string(parentOf(found));
}

std::string SharedFrameworks::findReferencePack(const std::string& name, int major,
                                                std::span<const std::string> packageFolders) const {
  std::vector<std::string> parents;
  for (const std::string& root : *roots_) parents.push_back(childPath(root, "packs/" + name + ".Ref"));
  for (const std::string& folder : packageFolders) parents.push_back(childPath(folder, toLower(name) + ".ref"));
  return newestIn(parents, major, fmt::format("ref/net{}.0", major));
}

std::map<std::string, std::string> SharedFrameworks::assembliesIn(const std::string& folder) const {
  std::map<std::string, std::string> assemblies;
  if (folder.empty()) return assemblies;
  for (const io::FolderEntry& entry : files_.list(folder).entries) {
    std::string file = toLower(entry.name);
    if (entry.kind != io::FileKind::File || !file.ends_with(".dll") || isNativeLibrary(file)) continue;
    assemblies.emplace(std::move(file), childPath(folder, entry.name));
  }
  return assemblies;
}

const InstalledFramework& SharedFrameworks::find(std::string_view name, int major,
                                                 std::span<const std::string> packageFolders) {
  const auto [entry, isNew] =
      found_.try_emplace({std::string(name), major, {packageFolders.begin(), packageFolders.end()}});
  InstalledFramework& framework = entry->second;
  const bool isAspNetCore = equalsIgnoringCase(name, kAspNetCore);
  if (!isNew || (!isAspNetCore && !equalsIgnoringCase(wholeFrameworkOf(name), kWindowsDesktop))) return framework;
  if (!roots_) roots_ = findDotNetRoots(files_);

  const std::string whole(isAspNetCore ? kAspNetCore : kWindowsDesktop);
  framework.assemblies = assembliesIn(findRuntime(whole, major, packageFolders));
  framework.isRuntime = !framework.assemblies.empty();
  if (!framework.isRuntime) {
    framework.assemblies = assembliesIn(findReferencePack(whole, major, packageFolders));
  } else if (isAspNetCore) {
    framework.assemblies.erase(kPerSystemAssembly);
    framework.assemblies.insert(
        assembliesIn(findReferencePack(whole, major, packageFolders)).extract(kPerSystemAssembly));
  }
  std::erase_if(framework.assemblies, [&](const auto& each) { return isOutsideProfile(name, major, each.first); });
  return framework;
}

}  // namespace clrlayout::project
