#pragma once

#include <string>
#include <vector>

#include "layout/project/installed/shared_frameworks.h"
#include "layout/project/programs.h"

namespace clrlayout {

/// A shared framework that a build runs on, as this machine has it for one runtime.
struct SharedFrameworkUse {
  std::string name;
  /// The project that asks for it.
  const project::Program* program = nullptr;
  /// This is null on a runtime that is not .NET.
  const project::InstalledFramework* installed = nullptr;
};

/// Lists the shared frameworks of a program and of the projects that it refers to. They have the version of the
/// runtime that loads the program, whatever it was compiled against.
std::vector<SharedFrameworkUse> sharedFrameworksOf(const project::Program& program, const project::Programs& found,
                                                   Platform platform, project::SharedFrameworks& frameworks);

/// Makes the warning that the assemblies which run are not on this machine.
Diagnostic frameworkNotInstalled(const SharedFrameworkUse& use, const project::Programs& found, Platform platform);

}  // namespace clrlayout
