#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

/// Adds the system that `[SupportedOSPlatform("windows10.0.19041")]` names. Those that are not modelled are left out.
void addSupportedSystem(std::string_view platform, SupportedSystems& systems);

/// Gives the systems that a declaration with these attributes is not meant for. `outer` are those that the declaration
/// around it is not meant for.
///
///     Supported("linux")                                 excludes all but Linux, whatever `outer` says
///     Unsupported("windows")                             excludes Windows and `outer`
///     Unsupported("windows10.0")                         excludes only `outer`, since older versions remain
///     Unsupported("windows"), Supported("windows10.0")   excludes only `outer`, since newer versions remain
std::vector<OperatingSystem> systemsExcludedBy(std::span<const PlatformAttribute> attributes,
                                               std::vector<OperatingSystem> outer = {});

/// Gives the systems that are not among `supported`.
std::vector<OperatingSystem> systemsOtherThan(const SupportedSystems& supported);

}  // namespace clrlayout
