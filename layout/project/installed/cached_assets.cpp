// Selects a package's files by NuGet's conventions. Of each of these, the folder of the nearest framework counts:
//
//     ref/FRAMEWORK/                  what the compiler gets
//     lib/FRAMEWORK/                  what runs
//     runtimes/RID/lib/FRAMEWORK/     what runs on that system or processor

#include "layout/project/installed/cached_assets.h"

#include <algorithm>
#include <set>

#include "layout/io/json_writer.h"
#include "layout/project/installed/nearest_folder.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::vector<std::string> entriesIn(const io::FileSystem& files, const std::string& folder, io::FileKind kind) {
  std::vector<std::string> names;
  for (io::FolderEntry& entry : files.list(folder).entries) {
    if (entry.kind == kind) names.push_back(std::move(entry.name));
  }
  std::ranges::sort(names);
  return names;
}

class AssetsWriter {
 public:
  AssetsWriter(FileTree& tree, const TargetFramework& framework) : tree_(tree), framework_(framework) {}

  std::string write(std::span<const ChosenPackage* const> packages, std::string_view name) {
    json_.beginObject(io::JsonWriter::Lines::One).key("targets").beginObject().key(name).beginObject();
    for (const ChosenPackage* package : packages) writeTarget(*package);
    json_.end().end().key("libraries").beginObject();
    std::set<std::string_view> roots;
    for (const ChosenPackage* package : packages) {
      const std::string_view root = *roots.insert(parentOf(parentOf(package->folder))).first;
      beginPackage(*package).key("path").string(relativePath(package->folder, root));
      writeAnalyzers(package->folder);
      json_.end();
    }
    json_.end().key("packageFolders").beginObject();
    for (const std::string_view root : roots) json_.key(root).beginObject().end();
    json_.end().end();
    return std::move(sink_.buffer);
  }

 private:
  io::JsonWriter& beginPackage(const ChosenPackage& package) {
    const std::string key = childPath(package.name, fileNameOf(package.folder));
    return json_.key(key).beginObject().key("type").string("package");
  }

  void writeTarget(const ChosenPackage& package) {
    beginPackage(package).key("frameworkReferences").beginArray();
    for (const std::string& framework : package.frameworks) json_.string(framework);
    json_.end();
    for (const auto& [group, folder] : {std::pair("compile", "ref"), std::pair("runtime", "lib")}) {
      json_.key(group).beginObject();
      for (const std::string& path : nearestFiles(package.folder, folder)) json_.key(path).beginObject().end();
      json_.end();
    }
    json_.key("runtimeTargets").beginObject();
    for (const std::string& rid : entriesIn(tree_.files(), package.folder + "/runtimes", io::FileKind::Folder)) {
      for (const std::string& path : nearestFiles(package.folder, "runtimes/" + rid + "/lib")) {
        json_.key(path).beginObject().key("assetType").string("runtime").key("rid").string(rid).end();
      }
    }
    json_.end().end();
  }

  /// Gives paths that are relative to the package.
  std::vector<std::string> nearestFiles(const std::string& package, std::string folder) const {
    const std::vector<std::string> frameworks =
        entriesIn(tree_.files(), childPath(package, folder), io::FileKind::Folder);
    if (const std::optional<std::size_t> nearest = nearestFolder(frameworks, framework_)) {
      folder = childPath(folder, frameworks[*nearest]);
    } else if (framework_.family != TargetFramework::Family::Framework) {
      // Files that are in no framework's folder are for .NET Framework.
      return {};
    }
    std::vector<std::string> paths = entriesIn(tree_.files(), childPath(package, folder), io::FileKind::File);
    for (std::string& path : paths) path = childPath(folder, path);
    return paths;
  }

  void writeAnalyzers(const std::string& package) {
    json_.key("files").beginArray();
    const auto always = [](std::string_view /*path*/) { return true; };
    if (const std::string folder = childPath(package, "analyzers"); tree_.isFolder(folder)) {
      for (const std::string& path : tree_.walk(folder, always, always)) json_.string(relativePath(path, package));
    }
    json_.end();
  }

  FileTree& tree_;
  const TargetFramework& framework_;
  io::Sink sink_;
  io::JsonWriter json_{sink_};
};

}  // namespace

std::string describeAssets(FileTree& tree, std::span<const ChosenPackage> packages, std::string_view name,
                           const TargetFramework& framework) {
  std::vector<const ChosenPackage*> present;
  for (const ChosenPackage& package : packages) {
    if (!package.folder.empty()) present.push_back(&package);
  }
  return AssetsWriter(tree, framework).write(present, name);
}

}  // namespace clrlayout::project
