#pragma once

#include <span>

#include "layout/workspace/request.h"
#include "layout/workspace/store.h"

namespace clrlayout {

/// Gives each diagnostic that a restore or a build would cure the `dotnet` command for it, with the request's
/// configuration and properties.
void addRemedyCommands(std::span<Diagnostic> diagnostics, const project::Programs& found, const Request& request,
                       const io::FileSystem& files);

}  // namespace clrlayout
