#pragma once

#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

/// Spells the `optimize --write` commands that reports offer, so that they can be pasted into a shell.
namespace clrlayout::optimize {

/// Gives `commandLine`, which runs `optimize` for `request`, with `--write` and a `--type` for each of `types`,
/// which are entries of `snapshot`.
std::string commandToWrite(std::vector<std::string> commandLine, const Request& request,
                           std::vector<const TypeEntry*> types, const Snapshot& snapshot);

/// Gives a command line that runs `optimize` on the inputs and platforms of `request`, for all their types.
std::vector<std::string> commandLineFor(const Request& request);

}  // namespace clrlayout::optimize
