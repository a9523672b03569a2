#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/check/outcome.h"
#include "tool/output.h"

namespace clrlayout::tool {

/// Lists the formats of `check` and `diff`, beside the text and JSON that every command has.
std::vector<std::string> findingsFormats();

/// Writes in the format that `output` has chosen. HTML needs the layouts too, so each command writes that itself.
/// `inputs` are the files that were read.
void writeFindings(Output& output, const check::Outcome& outcome, std::span<const std::string> inputs);

}  // namespace clrlayout::tool
