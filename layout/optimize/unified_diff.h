#pragma once

#include <string>
#include <vector>

#include "layout/support/text_edit.h"

namespace clrlayout::optimize {

/// Gives the lines of a patch that `git apply` and `patch -p1` take, without their line feeds. The text is as it is in
/// the file, so it is not fit for a terminal.
std::vector<std::string> unifiedDiff(const EditedFile& edited);

}  // namespace clrlayout::optimize
