#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "layout/project/program_set.h"

namespace clrlayout::project {

/// Finds the root of the Unity project that a resolved folder is in, if there is one.
std::optional<std::string> findUnityRoot(FileTree& tree, std::string_view folder);

/// Tells whether a path is in a Unity project, and names a file or folder that Unity does not compile, such as
/// `Samples~` or `Library`.
bool isIgnoredByUnity(FileTree& tree, std::string_view path);

/// Makes a program run on Mono and in the project's players, as code in a Unity project does whatever framework it
/// names.
void runOnUnity(ProgramSet& set, std::size_t index, const std::string& root);

/// The projects that Unity generates have the editor's symbols. This gives one the symbols of the player instead.
void adoptGeneratedProject(ProgramSet& set, std::size_t index, const std::string& root);

/// Divides a program of loose files into Unity's assemblies, each with its symbols and references. The first keeps the
/// index `loose`, and the indexes of the others are returned. For example:
///
///     Assets/Player.cs           goes into Assembly-CSharp
///     Assets/Net/Packet.cs       goes into the assembly that Assets/Net/Net.asmdef defines
///     Assets/Editor/Window.cs    goes into Assembly-CSharp-Editor, which sees both the others
std::vector<std::size_t> adoptUnityScripts(ProgramSet& set, std::size_t loose, const std::string& root);

/// Makes code that is for the editor only refer to copies of its references that have UNITY_EDITOR defined, since those
/// are the builds that the editor loads.
void referToEditorBuilds(std::vector<Program>& programs);

}  // namespace clrlayout::project
