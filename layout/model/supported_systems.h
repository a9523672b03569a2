#pragma once

#include <string_view>

#include "layout/model/type_decl.h"

namespace clrlayout {

/// Adds the system that `[SupportedOSPlatform("windows10.0.19041")]` names. Those that are not modelled are left out.
void addSupportedSystem(std::string_view platform, SupportedSystems& systems);

}  // namespace clrlayout
