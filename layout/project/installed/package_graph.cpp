// Follows NuGet's rules of dependency resolution. A range means its lowest version, a direct reference wins, and of the
// versions that other packages ask for, the highest is taken:
//
//     App -> A 1.0 -> C 1.0        C is 2.0
//         -> B 1.0 -> C 2.0
//
// If B is not in the cache, what it asks for is unknown, and so is the version of C. Only A is then certain. A lock
// file that fits the project settles every version.

#include "layout/project/installed/package_graph.h"

#include <algorithm>

#include "layout/io/json_document.h"
#include "layout/project/installed/nearest_folder.h"
#include "layout/project/sdk/packages.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using PackageMap = std::map<std::string, ChosenPackage>;
using VersionMap = std::map<std::string, std::optional<PackageVersion>>;

/// Gives the entries of a nuspec's list that hold for a framework: those of the nearest group, or of no group.
std::vector<pugi::xml_node> entriesFor(pugi::xml_node list, const char* entryName, const TargetFramework& framework) {
  std::vector<pugi::xml_node> groups;
  std::vector<std::string> names;
  for (const pugi::xml_node group : list.children("group")) {
    groups.push_back(group);
    names.emplace_back(group.attribute("targetFramework").value());
  }
  const std::optional<std::size_t> nearest = nearestFolder(names, framework);
  std::vector<pugi::xml_node> entries;
  for (const pugi::xml_node entry : (nearest ? groups[*nearest] : list).children(entryName)) entries.push_back(entry);
  return entries;
}

class PackageChooser {
 public:
  PackageChooser(ProjectFiles& files, const PackageRequests& requests, const std::vector<std::string>& folders)
      : files_(files), requests_(requests), folders_(folders) {}

  std::optional<PackageMap> fromLockFile() {
    if (requests_.lockFile.empty()) return std::nullopt;
    const io::JsonDocument lock(files_.read(requests_.lockFile));
    const std::optional<io::JsonNode> target =
        findRestoredTarget(lock.root().at("dependencies"), "", requests_.framework);
    if (!target) return std::nullopt;
    PackageMap packages;
    std::size_t fitting = 0;
    for (const io::JsonNode& entry : target->members()) {
      const std::optional<io::JsonNode> resolved = entry.find("resolved");
      if (!resolved) continue;
      const std::string key = toLower(entry.key());
      const auto direct = requests_.direct.find(key);
      const std::optional<io::JsonNode> requested = entry.find("requested");
      if (direct != requests_.direct.end() && requested && isSameRange(direct->second.range, requested->string())) {
        ++fitting;
      }
      packages[key] = locate(std::string(entry.key()), parsePackageVersion(resolved->string()));
    }
    return fitting == requests_.direct.size() ? std::optional(packages) : std::nullopt;
  }

  /// A higher version may need other packages than the one that it replaces, so the walk is repeated with the highest
  /// versions that the last one met, until they stay the same.
  PackageMap fromManifests() {
    constexpr int kMostWalks = 32;
    PackageMap packages;
    VersionMap assumed;
    bool isSettled = false;
    for (int count = 0; count < kMostWalks && !isSettled; ++count) {
      VersionMap highest;
      packages = walk(assumed, highest);
      isSettled = highest == assumed;
      assumed = std::move(highest);
    }
    const auto isAbsent = [](const auto& entry) { return entry.second.folder.empty(); };
    if (!isSettled || std::ranges::any_of(packages, isAbsent)) {
      std::erase_if(packages, [&](const auto& entry) { return !isAbsent(entry) && !statedRange(entry.first); });
    }
    return packages;
  }

 private:
  PackageMap walk(const VersionMap& assumed, VersionMap& highest) {
    PackageMap packages;
    std::vector<PackageRequests::Request> pending;
    pending.reserve(requests_.direct.size());
    for (const auto& entry : requests_.direct) pending.push_back(entry.second);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const std::string name = pending[next].name;
      const std::string key = toLower(name);
      const std::optional<PackageVersion> asked = lowestVersionIn(statedRange(key).value_or(pending[next].range));
      if (const auto [entry, isNew] = highest.try_emplace(key, asked); !isNew) {
        entry->second = entry->second && asked ? std::max(entry->second, asked) : std::nullopt;
        continue;
      }
      const std::optional<PackageVersion> version = assumed.contains(key) ? assumed.at(key) : asked;
      if (version && isSuperseded(key, version->numbers, requests_.framework)) continue;
      ChosenPackage package = locate(name, version);
      if (package.folder.empty() && isPrunedForAspNetCore(key, version)) continue;
      for (const pugi::xml_node each :
           entriesFor(manifestOf(package).child("dependencies"), "dependency", requests_.framework)) {
        pending.push_back({each.attribute("id").value(), each.attribute("version").value()});
      }
      packages[key] = std::move(package);
    }
    return packages;
  }

  /// Gives the range that the project itself sets for a package, which wins over what other packages ask for.
  std::optional<std::string> statedRange(const std::string& key) const {
    for (const auto* stated : {&requests_.direct, &requests_.pinned}) {
      if (const auto found = stated->find(key); found != stated->end()) return found->second.range;
    }
    return std::nullopt;
  }

  /// The SDK does not restore the packages that ASP.NET Core holds, so their absence hides nothing.
  bool isPrunedForAspNetCore(const std::string& key, const std::optional<PackageVersion>& version) const {
    return requests_.usesAspNetCore && !requests_.direct.contains(key) && version &&
           version->numbers[0] <= requests_.framework.dotNetVersion() &&
           (key.starts_with("microsoft.extensions.") || key.starts_with("microsoft.aspnetcore.") ||
            key.starts_with("system.") || key == "microsoft.jsinterop" || key == "microsoft.net.http.headers");
  }

  ChosenPackage locate(std::string name, std::optional<PackageVersion> version) {
    ChosenPackage package{std::move(name), std::move(version)};
    // The name comes from the input, and must not lead out of the cache.
    if (!package.version || package.name.find_first_of("/\\:") != std::string::npos) return package;
    for (const std::string& root : folders_) {
      const std::string folder = childPath(root, childPath(toLower(package.name), package.version->normalized()));
      if (package.folder.empty() && files_.tree.isFolder(folder)) package.folder = folder;
    }
    for (const pugi::xml_node each :
         entriesFor(manifestOf(package).child("frameworkReferences"), "frameworkReference", requests_.framework)) {
      package.frameworks.emplace_back(each.attribute("name").value());
    }
    return package;
  }

  /// Gives the `metadata` element of a package's nuspec, or an empty node.
  pugi::xml_node manifestOf(const ChosenPackage& package) {
    const std::string path = childPath(package.folder, toLower(package.name) + ".nuspec");
    if (package.folder.empty() || !files_.tree.isFile(path)) return {};
    return files_.readXml(path, "package").root().child("metadata");
  }

  ProjectFiles& files_;
  const PackageRequests& requests_;
  const std::vector<std::string>& folders_;
};

}  // namespace

bool isSameRange(std::string_view written, std::string_view recorded) {
  if (const std::optional<PackageVersion> lowest = lowestVersionIn(written)) return lowest == lowestVersionIn(recorded);
  const auto boundsOf = [](std::string_view range) { return split(range, "[](), "); };
  return boundsOf(written) == boundsOf(recorded);
}

std::vector<ChosenPackage> choosePackages(ProjectFiles& files, const PackageRequests& requests,
                                          const std::vector<std::string>& packageFolders) {
  PackageChooser chooser(files, requests, packageFolders);
  std::optional<PackageMap> packages = chooser.fromLockFile();
  if (!packages) packages = chooser.fromManifests();
  std::vector<ChosenPackage> chosen;
  for (auto& entry : *packages) chosen.push_back(std::move(entry.second));
  return chosen;
}

}  // namespace clrlayout::project
