#include "layout/project/language_limits.h"

#include <algorithm>

#include "layout/csharp/csharp.h"
#include "layout/project/msbuild/evaluation.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// A project in the old style is for .NET Framework. Any other must name a framework that is known.
std::optional<LanguageLimits> limitsOf(Evaluation& evaluation) {
  Properties& properties = evaluation.properties;
  const std::optional<TargetFramework> framework = parseFramework(properties.get("TargetFramework").text);
  if (!framework && evaluation.isSdkStyle) return std::nullopt;
  const std::string stated = properties.get("LangVersion").text;
  const Version newest{csharp::ProgramOptions().languageVersion};
  return LanguageLimits{.dotNet = framework ? framework->dotNetVersion() : 0,
                        .languageVersion = stated.empty() ? csharp::defaultLanguageVersion(Runtime::Net48)
                                                          : parseVersion(stated).value_or(newest)[0],
                        .allowsUnsafe = properties.isTrue("AllowUnsafeBlocks")};
}

}  // namespace

std::optional<LanguageLimits> readLanguageLimits(const io::FileSystem& files, const std::string& projectPath,
                                                 const std::map<std::string, std::string>& properties) {
  try {
    std::vector<std::unique_ptr<SourceFile>> sources;
    ProjectFiles projectFiles(files, sources);
    const XmlFile& project = projectFiles.readProject(projectFiles.tree.absolute(projectPath));
    EvaluationSettings settings{.properties = properties, .inherited = properties};
    addResponseFileProperties(projectFiles, parentOf(project.path), settings.properties);
    Evaluation outer(projectFiles, project, settings);
    const std::string names = outer.properties.get("TargetFrameworks").text;
    if (trim(names).empty() || !outer.properties.get("TargetFramework").text.empty()) return limitsOf(outer);

    std::optional<LanguageLimits> lowest;
    for (const std::string_view name : split(names, ";")) {
      settings.properties["targetframework"] = name;
      Evaluation inner(projectFiles, project, settings);
      const std::optional<LanguageLimits> limits = limitsOf(inner);
      if (!limits) continue;
      const LanguageLimits known = lowest.value_or(*limits);
      lowest = {std::min(known.dotNet, limits->dotNet), std::min(known.languageVersion, limits->languageVersion),
                known.allowsUnsafe && limits->allowsUnsafe};
    }
    return lowest;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace clrlayout::project
