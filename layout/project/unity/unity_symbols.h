#pragma once

#include <string>

#include "layout/project/programs.h"
#include "layout/project/unity/unity_assemblies.h"

namespace clrlayout::project {

/// Gives `build` what the project's version and settings imply, in place of a generated project's symbols.
void deriveUnitySymbols(Build& build);

/// Adds the symbols of csc.rsp, and moves the editor's into `Build::editorSymbols`. The build is then the player's,
/// unless `assembly` is for the editor only.
void finishUnitySymbols(ProjectFiles& files, const std::string& root, const UnityAssembly& assembly, Build& build);

}  // namespace clrlayout::project
