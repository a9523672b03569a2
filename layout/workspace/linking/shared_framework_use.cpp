#include "layout/workspace/linking/shared_framework_use.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/diagnostics/shell_words.h"

namespace clrlayout {

std::vector<SharedFrameworkUse> sharedFrameworksOf(const project::Program& program, const project::Programs& found,
                                                   Platform platform, project::SharedFrameworks& frameworks) {
  std::vector<SharedFrameworkUse> uses;
  const std::optional<int> major = dotNetVersionOf(platform.runtime);
  const auto addFrom = [&](const project::Program& each) {
    const project::Build& build = project::buildFor(each, platform);
    for (const std::string& name : build.sharedFrameworks) {
      if (std::ranges::count(uses, name, &SharedFrameworkUse::name) > 0) continue;
      uses.push_back({name, &each, major ? &frameworks.find(name, *major, build.packageFolders) : nullptr});
    }
  };
  addFrom(program);
  for (const std::size_t other : project::buildFor(program, platform).references) addFrom(found.programs[other]);
  return uses;
}

Diagnostic frameworkNotInstalled(const SharedFrameworkUse& use, const project::Programs& found, Platform platform) {
  const std::string_view name = project::wholeFrameworkOf(use.name);
  const std::optional<int> major = dotNetVersionOf(platform.runtime);
  Diagnostic warning{.code = Code::ProjectNotEvaluated, .severity = Severity::Warning};
  for (const auto& file : found.projectFiles) {
    if (file->path == use.program->path) warning.location = {file.get()};
  }
  if (!major || (name != project::kAspNetCore && name != project::kWindowsDesktop)) {
    warning.message = fmt::format("the types of {} are not built in", use.name);
    warning.fix.description = "name the folder of its assemblies with --reference";
    return warning;
  }
  warning.subjects = {fmt::format("{} {}.0", name, *major)};
  warning.message = warning.subjects.front() + " is not installed";
  warning.fix = {.description = "install it, or name its folder with --reference", .remedy = Remedy::InstallFramework};
  if (project::buildFor(*use.program, platform).runtime == platform.runtime) {
    // Windows Desktop cannot be installed on other systems, but its runtime pack can be restored anywhere.
    warning.fix.description = "install it, or fetch a copy into NuGet's cache";
    warning.fix.command =
        fmt::format("dotnet restore {} -r win-x64 -p:SelfContained=true{}", quotedForShell(use.program->path),
                    name == project::kWindowsDesktop ? " -p:EnableWindowsTargeting=true" : "");
  }
  return warning;
}

}  // namespace clrlayout
