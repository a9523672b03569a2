#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "layout/project/program_set.h"

namespace clrlayout::project {

/// The root of the Unity project that a resolved folder is in.
std::optional<std::string> findUnityRoot(FileTree& tree, std::string_view folder);

/// True for a folder of a Unity project that holds no scripts of its own: `Samples~`, `Library`.
bool isIgnoredByUnity(FileTree& tree, std::string_view folder);

/// Whatever else names a runtime, code in a Unity project runs on Mono.
void runOnUnity(Program& program);

/// Makes a project that Unity generated, and that describes the editor, describe the player.
void adoptGeneratedProject(ProgramSet& set, std::size_t index, const std::string& root);

/// Parts a program of loose files into Unity's assemblies, each with its symbols and references. Gives the programs
/// that this adds.
std::vector<std::size_t> adoptUnityScripts(ProgramSet& set, std::size_t loose, const std::string& root);

/// Code that is for the editor only sees the editor's build of all that it refers to.
void referToEditorBuilds(std::vector<Program>& programs);

}  // namespace clrlayout::project
