#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "layout/workspace/built/left_build.h"
#include "layout/workspace/built/writers.h"

namespace clrlayout::built {

/// The part of a store that knows about builds. It reads each build and examines each analyzer once.
class BuildCache {
 public:
  explicit BuildCache(Store& store) : store_(store) {}

  /// Gives the path of the newest assembly that has been built for a target, or an empty one.
  const std::string& assemblyFor(const project::Build& build, Target target);

  /// Throws InputError if the build cannot be read.
  std::shared_ptr<const LeftBuild> leftBuild(const project::Build& build, const std::string& assembly, unsigned jobs);

  /// Lists what may add to any partial type of a project. Without `withOwn`, that is only what its packages bring.
  std::vector<Writer> writersOf(const project::BuildRecipe& recipe, bool withOwn);

  /// Gives the time of a file's last change, or nothing if it does not exist.
  std::optional<std::int64_t> timeOf(const std::string& path);

 private:
  using Recipe = std::shared_ptr<const project::BuildRecipe>;

  bool loadsOn(const std::string& assembly, Target target);

  Store& store_;
  std::map<std::pair<Recipe, Target>, std::string> assemblies_;
  std::map<std::pair<Recipe, std::string>, std::shared_ptr<const LeftBuild>> builds_;
  std::map<std::string, std::optional<Writer>> writers_;
  std::map<std::string, std::optional<std::int64_t>> times_;
  std::map<std::string, std::optional<Architecture>> architectures_;
};

}  // namespace clrlayout::built
