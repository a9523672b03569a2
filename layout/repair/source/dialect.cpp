#include "layout/repair/source/dialect.h"

#include <algorithm>

#include "layout/project/enclosing_project.h"
#include "layout/project/language_limits.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::repair {
namespace {

void lowerDialect(Dialect& dialect, const Dialect& other) {
  dialect = {std::min(dialect.dotNet, other.dotNet), std::min(dialect.languageVersion, other.languageVersion),
             dialect.allowsUnsafe && other.allowsUnsafe, dialect.isUnsafeStated || other.isUnsafeStated};
}

}  // namespace

const Dialect& Dialects::of(const SourceFile& file) {
  const auto [entry, isNew] = byFile_.try_emplace(file.path);
  if (!isNew) return entry->second;
  const std::string path = file.path == "<stdin>" ? "-" : file.path;
  const auto hasFile = [&](const project::Build& build) { return contains(build.sourceFiles, path); };
  for (const project::Program& program : snapshot_.projects().programs) {
    if (std::ranges::any_of(program.builds, hasFile)) lowerToProgram(entry->second, program, path);
  }
  return entry->second;
}

void Dialects::lowerToProgram(Dialect& dialect, const project::Program& program, const std::string& path) {
  const csharp::ProgramOptions& options = program.builds.front().options;
  // A file that its folder's project does not list may still be meant for it.
  const bool isLoose = options.isLooseSource && path != "-";
  project::FileTree tree(snapshot_.store().files());
  const std::string project = isLoose ? project::projectAround(tree, path) : program.path;
  const std::optional<Dialect> stated = extensionOf(project) == ".csproj" ? ofProject(project) : std::nullopt;
  if (stated) lowerDialect(dialect, *stated);
  for (const ProgramView& view : snapshot_.programs()) {
    if (view.path != program.path && program.isReported) continue;
    const Runtime runtime = view.platform.runtime;
    const int language = options.isLooseSource ? csharp::defaultLanguageVersion(runtime) : options.languageVersion;
    lowerDialect(dialect, {dotNetVersionOf(runtime).value_or(0), stated ? INT32_MAX : language});
  }
}

const std::optional<Dialect>& Dialects::ofProject(const std::string& path) {
  const auto [entry, isNew] = byProject_.try_emplace(path);
  if (!isNew) return entry->second;
  if (const auto limits = project::readLanguageLimits(snapshot_.store().files(), path, request_.properties)) {
    entry->second = Dialect{limits->dotNet, limits->languageVersion, limits->allowsUnsafe, true};
  }
  return entry->second;
}

}  // namespace clrlayout::repair
