// A build depends on what it refers to: a constant from there is compiled in, and a generator may read any of it. The
// PDB has the module version id of each reference. For a project, that is usually the id of its reference assembly,
// which stays the same while only the bodies of methods change. MSBuild then does not compile the projects that use it
// again.

#include "layout/workspace/built/changed_references.h"

#include <algorithm>

#include "layout/metadata/debug/portable_pdb.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "layout/workspace/built/build_cache.h"

namespace clrlayout::built {
namespace {

class ReferenceCheck {
 public:
  ReferenceCheck(InputFiles& files, const project::BuildRecipe& recipe, Platform platform, const LeftBuild& left)
      : files_(files), cache_(files.store().builds()), recipe_(recipe), platform_(platform), left_(left) {}

  std::string changeOf(const project::Program& program) {
    const project::Build& build = project::buildFor(program, platform_);
    if (build.recipe == nullptr) {
      const std::string& file = build.assemblyFile;
      return !file.empty() && isNewer(file) && !wasCompiledAgainst(file) ? hasChanged(file) : "";
    }
    const std::string& assembly = cache_.assemblyFor(build, platform_.target);
    if (assembly.empty()) return findNewerInput(build);
    try {
      const auto other = cache_.leftBuild(build, assembly, files_.jobs());
      if (!other->changeOfProject.empty()) return other->changeOfProject;
      if (!other->lossOfFile.empty()) return other->lossOfFile;
      if (!other->changedSources.empty()) return hasChanged(other->changedSources.front());
      if (!other->changedTemplates.empty()) return hasChanged(other->changedTemplates.front());
    } catch (const InputError&) {
      return findNewerInput(build);
    }
    // Which of the project's frameworks was chosen does not matter here.
    const bool isSame =
        !isNewer(compiledAgainst(assembly)) || std::ranges::any_of(program.builds, [&](const auto& each) {
          return wasCompiledAgainst(compiledAgainst(cache_.assemblyFor(each, platform_.target)));
        });
    return isSame ? "" : hasChanged(assembly);
  }

  /// A change to a generator compiles all that use it again, so its times are enough.
  std::string changeOfAnalyzer(const std::string& path) {
    try {
      const auto found = files_.store().programs({.paths = {path}});
      for (const project::Program& program : found->programs) {
        if (std::string change = findNewerInput(program.builds.front()); !change.empty()) return change;
      }
      return {};
    } catch (const InputError&) {
      return isNewer(path) ? hasChanged(path) : "";
    }
  }

 private:
  bool isNewer(const std::string& path) { return cache_.timeOf(path) > left_.time; }

  std::string hasChanged(const std::string& path) const {
    return shownFor(recipe_, resolvePath(files_.fileSystem().currentFolder(), path), files_.fileSystem()) +
           " has changed";
  }

  std::string findNewerInput(const project::Build& build) {
    if (build.recipe == nullptr) return {};
    for (const auto* paths :
         {&build.sourceFiles, &std::as_const(build.recipe->inputs), &std::as_const(build.recipe->templates)}) {
      const auto newer = std::ranges::find_if(*paths, [&](const std::string& path) { return isNewer(path); });
      if (newer != paths->end()) return hasChanged(*newer);
    }
    return {};
  }

  /// Gives the reference assembly that goes with a project's assembly, or else that assembly itself.
  std::string compiledAgainst(const std::string& assembly) {
    const std::string reference = childPath(childPath(parentOf(assembly), "ref"), fileNameOf(assembly));
    return !assembly.empty() && cache_.timeOf(reference) ? reference : assembly;
  }

  bool wasCompiledAgainst(const std::string& path) {
    const auto id = left_.referenceIds.find(toLower(fileNameOf(path)));
    if (id == left_.referenceIds.end()) return !path.empty() && !left_.referenceIds.empty();
    try {
      return metadata::moduleVersionIdOf(*metadata::openImage(files_.fileSystem(), path)) == id->second;
    } catch (const InputError&) {
      return false;
    }
  }

  InputFiles& files_;
  BuildCache& cache_;
  const project::BuildRecipe& recipe_;
  Platform platform_;
  const LeftBuild& left_;
};

}  // namespace

std::string findChangedReference(InputFiles& files, const project::Programs& programs, const project::Build& build,
                                 Platform platform, const LeftBuild& left) {
  ReferenceCheck check(files, *build.recipe, platform, left);
  for (const std::size_t index : build.references) {
    if (std::string change = check.changeOf(programs.programs[index]); !change.empty()) return change;
  }
  for (const std::string& path : build.recipe->analyzerProjects) {
    if (std::string change = check.changeOfAnalyzer(path); !change.empty()) return change;
  }
  return {};
}

}  // namespace clrlayout::built
