// Follows NuGet's SettingsUtility. The global packages folder is the first of these that is set:
//
//     <RestorePackagesPath>      in the project, relative to it
//     NUGET_PACKAGES
//     globalPackagesFolder       in the nearest nuget.config that has it, or else in the user's
//     ~/.nuget/packages

#include "layout/project/installed/nuget_folders.h"

#include <optional>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Replaces each %NAME% that is set, as NuGet does on every system.
std::string expandVariables(const io::FileSystem& files, std::string text) {
  for (std::size_t open = text.find('%'); open != std::string::npos;) {
    const std::size_t close = text.find('%', open + 1);
    if (close == std::string::npos) break;
    const std::string value = files.variable(text.substr(open + 1, close - open - 1));
    if (!value.empty()) text.replace(open, close - open + 1, value);
    open = value.empty() ? close : text.find('%', open + value.size());
  }
  return text;
}

/// Lists the configuration files that apply to a folder, the nearest first.
std::vector<std::string> findNuGetConfigurations(FileTree& tree, std::string_view folder) {
  std::vector<std::string> found;
  for (;; folder = parentOf(folder)) {
    for (const char* name : {"nuget.config", "NuGet.config", "NuGet.Config"}) {
      if (!tree.files().isFile(childPath(folder, name))) continue;
      found.push_back(childPath(folder, name));
      break;
    }
    if (parentOf(folder) == folder) break;
  }
  const std::string roaming = tree.files().variable("APPDATA");
  const std::string home = homeFolder(tree.files());
  if (roaming.empty() && home.empty()) return found;
  const std::string user =
      resolvePath(tree.absolute(roaming.empty() ? childPath(home, ".nuget") : roaming), "NuGet/NuGet.Config");
  if (tree.files().isFile(user)) addOnce(found, user);
  return found;
}

/// Gathers the folders that one section sets, from the nearest file to the farthest.
class FolderSection {
 public:
  explicit FolderSection(const char* name) : name_(name) {}

  void read(const io::FileSystem& files, const XmlFile& file) {
    // A later entry overrides an earlier one, and <clear/> hides all that came before it, farther files included.
    pugi::xml_node entry = file.root().child(name_).last_child();
    for (; !isCleared_ && !entry.empty(); entry = entry.previous_sibling()) {
      isCleared_ = isNamed(entry, "clear");
      const std::string value = expandVariables(files, entry.attribute("value").value());
      if (!isNamed(entry, "add") || value.empty()) continue;
      entries.emplace_back(entry.attribute("key").value(), resolvePath(parentOf(file.path), value));
    }
  }

  /// Each is a key and a folder.
  std::vector<std::pair<std::string, std::string>> entries;

 private:
  const char* name_;
  bool isCleared_ = false;
};

}  // namespace

std::string homeFolder(const io::FileSystem& files) {
  for (const char* name : {"DOTNET_CLI_HOME", "USERPROFILE", "HOME"}) {
    if (std::string folder = files.variable(name); !folder.empty()) return folder;
  }
  return {};
}

std::vector<std::string> findPackageFolders(ProjectFiles& files, std::string_view projectFolder,
                                            std::string_view restorePackagesPath) {
  FileTree& tree = files.tree;
  FolderSection settings("config");
  FolderSection fallbacks("fallbackPackageFolders");
  for (const std::string& path : findNuGetConfigurations(tree, projectFolder)) {
    try {
      const XmlFile& file = files.readXml(path, "configuration");
      settings.read(tree.files(), file);
      fallbacks.read(tree.files(), file);
    } catch (const InputError&) {
      // A version of a package is the same in every folder, so a file that cannot be read only leaves some unfound.
      continue;
    }
  }

  std::vector<std::string> folders;
  const auto choose = [&](std::string_view base, std::string_view path) {
    if (folders.empty() && !path.empty()) folders.push_back(resolvePath(base, path));
  };
  choose(projectFolder, restorePackagesPath);
  choose(tree.currentFolder(), tree.files().variable("NUGET_PACKAGES"));
  for (const auto& [key, folder] : settings.entries) {
    if (equalsIgnoringCase(key, "globalPackagesFolder")) choose("", folder);
  }
  if (const std::string home = homeFolder(tree.files()); !home.empty()) choose(tree.absolute(home), ".nuget/packages");

  const std::string named = tree.files().variable("NUGET_FALLBACK_PACKAGES");
  for (const std::string_view folder : split(named, ";")) addOnce(folders, tree.absolute(folder));
  for (const auto& entry : fallbacks.entries) {
    if (named.empty()) addOnce(folders, entry.second);
  }
  return folders;
}

}  // namespace clrlayout::project
