#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// Chooses among the frameworks that a package names, in its folders ("netstandard2.0") or in its nuspec
/// (".NETStandard2.0"), as NuGet does for a project. An empty name stands for any framework, and is the last choice.
std::optional<std::size_t> nearestFolder(std::span<const std::string> names, const TargetFramework& project);

}  // namespace clrlayout::project
