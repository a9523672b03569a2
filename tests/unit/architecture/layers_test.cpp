// Holds the library's folders to the layers that docs/architecture.md describes.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <set>

#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using testing::IsEmpty;

constexpr int kMostFiles = 24;

struct Layer {
  std::string folder;
  /// It may include these folders, and whatever they may include.
  std::vector<std::string> restsOn;
};

/// Each layer comes after those that it rests on, so there can be no cycle.
const std::vector<Layer>& layers() {
  static const std::vector<Layer> all{
      {"support", {}},
      {"io", {"support"}},
      {"platform", {"support"}},
      {"diagnostics", {"platform"}},
      {"model", {"diagnostics"}},
      {"engine", {"model"}},
      {"csharp", {"model"}},
      {"metadata", {"model", "io"}},
      {"json", {"csharp", "io"}},
      {"framework", {"model"}},
      {"project", {"csharp", "metadata"}},
      {"workspace", {"engine", "project", "json", "framework"}},
      {"analysis", {"workspace"}},
      {"baseline", {"workspace"}},
      {"native", {"analysis", "baseline"}},
      {"optimize", {"analysis"}},
      {"config", {"native"}},
      {"repair", {"native", "optimize"}},
      {"check", {"config", "repair"}},
      {"report", {"check"}},
      {"api", {"workspace"}},
  };
  return all;
}

std::map<std::string, std::set<std::string>> allowedIncludes() {
  std::map<std::string, std::set<std::string>> allowed;
  for (const Layer& layer : layers()) {
    std::set<std::string> reachable{layer.folder};
    for (const std::string& below : layer.restsOn) reachable.insert(allowed.at(below).begin(), allowed.at(below).end());
    allowed.emplace(layer.folder, std::move(reachable));
  }
  return allowed;
}

/// Gives the library's C++ files by their paths below layout/. The catalog's generator is a program of its own, and
/// the headers in native/system/include are data.
std::map<std::string, std::string> librarySources() {
  std::map<std::string, std::string> sources;
  const std::string root = test::repositoryPath("layout");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    const std::string path = relativePath(entry.path().generic_string(), root);
    if (isWithin(path, "framework/generator") || isWithin(path, "native/system/include")) continue;
    if (path.ends_with(".h") || path.ends_with(".cpp")) sources[path] = test::readRepositoryFile("layout/" + path);
  }
  return sources;
}

std::string topFolderOf(std::string_view path) {
  return std::string(path.substr(0, path.find('/')));
}

TEST(LayersTest, NoFileIncludesALayerAboveOrBesideItsOwn) {
  constexpr std::string_view kInclude = "#include \"layout/";
  const auto allowed = allowedIncludes();
  std::vector<std::string> breaches;
  int includes = 0;
  for (const auto& [path, text] : librarySources()) {
    ASSERT_TRUE(allowed.contains(topFolderOf(path))) << path << " is in no layer";
    for (const std::string_view line : split(text, "\n")) {
      const bool leavesLibrary = line.starts_with("#include \"tool/") || line.starts_with("#include \"../");
      if (!line.starts_with(kInclude) && !leavesLibrary) continue;
      ++includes;
      if (leavesLibrary || !allowed.at(topFolderOf(path)).contains(topFolderOf(line.substr(kInclude.size())))) {
        breaches.push_back(path + ": " + std::string(line));
      }
    }
  }
  EXPECT_GT(includes, 0);
  EXPECT_THAT(breaches, IsEmpty());
}

TEST(LayersTest, NoFolderOutgrowsOneScreen) {
  std::map<std::string, int> counts;
  for (const auto& [path, text] : librarySources()) ++counts[std::string(parentOf(path))];
  std::erase_if(counts, [](const auto& entry) { return entry.second <= kMostFiles; });
  EXPECT_THAT(counts, IsEmpty());
}

}  // namespace
}  // namespace clrlayout
