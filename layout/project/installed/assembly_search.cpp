#include "layout/project/installed/assembly_search.h"

#include "layout/io/json_document.h"
#include "layout/project/installed/nuget_folders.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// The build of a library leaves its packages in NuGet's cache, and only lists them.
std::map<std::string, std::string> listPackaged(const io::JsonNode& manifest) {
  std::map<std::string, std::string> paths;
  const io::JsonNode target = manifest.at("targets").at(manifest.at("runtimeTarget").at("name").string());
  for (const io::JsonNode& package : target.members()) {
    const std::optional<io::JsonNode> folder = manifest.at("libraries").at(package.key()).find("path");
    const std::optional<io::JsonNode> files = package.find("runtime");
    if (!folder || !files) continue;
    for (const io::JsonNode& file : files->members()) {
      paths[toLower(fileNameOf(file.key()))] = childPath(folder->string(), file.key());
    }
    // Where each system has an assembly of its own, the common one only throws, and has no real fields.
    const std::optional<io::JsonNode> variants = package.find("runtimeTargets");
    for (const io::JsonNode& file : variants ? variants->members() : std::vector<io::JsonNode>()) {
      paths.erase(toLower(fileNameOf(file.key())));
    }
  }
  return paths;
}

}  // namespace

const AssemblySearch::Surroundings& AssemblySearch::surroundingsOf(const std::string& referrer) {
  const auto [entry, isNew] = byReferrer_.try_emplace(referrer);
  if (!isNew) return entry->second;
  std::vector<std::unique_ptr<SourceFile>> texts;
  ProjectFiles files(files_, texts);
  const std::string folder(parentOf(files.tree.absolute(referrer)));
  entry->second.packageFolders = findPackageFolders(files, folder);
  const std::string manifest = childPath(folder, std::string(stemOf(referrer)) + ".deps.json");
  if (files_.isFile(manifest)) entry->second.packaged = listPackaged(io::JsonDocument(files.read(manifest)).root());
  return entry->second;
}

std::string AssemblySearch::find(const std::string& referrer, std::string_view assemblyName,
                                 std::optional<int> dotNetVersion) {
  const Surroundings& around = surroundingsOf(entryOf_.try_emplace(referrer, referrer).first->second);
  const std::string file = toLower(assemblyName) + ".dll";
  if (const auto packaged = around.packaged.find(file); packaged != around.packaged.end()) {
    for (const std::string& folder : around.packageFolders) {
      if (std::string path = resolvePath(folder, packaged->second); files_.isFile(path)) return path;
    }
    return {};
  }
  if (!dotNetVersion) return {};
  for (const std::string_view name : {kAspNetCore, kWindowsDesktop}) {
    const InstalledFramework& framework = frameworks.find(name, *dotNetVersion, around.packageFolders);
    if (const auto found = framework.assemblies.find(file); found != framework.assemblies.end()) return found->second;
  }
  return {};
}

}  // namespace clrlayout::project
