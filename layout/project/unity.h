#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "layout/project/program_set.h"

namespace clrlayout::project {

/// The root of the Unity project that a resolved folder is in.
std::optional<std::string> findUnityRoot(FileTree& tree, std::string_view folder);

/// Whatever else names a runtime, code in a Unity project runs on Mono.
void runOnUnity(Program& program);

/// Gives a program of loose files the symbols and references of the projects that Unity generated for them.
void adoptUnityProject(ProgramSet& set, std::size_t loose, const std::string& root);

}  // namespace clrlayout::project
