#pragma once

#include "layout/check/outcome.h"
#include "tool/output.h"

namespace clrlayout::tool {

/// The formats that findings have, beside text and JSON.
std::vector<std::string> findingsFormats();

/// In the format that `output` has chosen, but for HTML, which needs the layouts too.
void writeFindings(Output& output, const check::Outcome& outcome);

}  // namespace clrlayout::tool
