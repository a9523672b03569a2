#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "layout/project/program_set.h"

namespace clrlayout::project {

/// Takes each file that a project in or above its folder compiles out of `sourceFiles`, and reports that project for
/// those files alone. They then have its names, symbols and runtime. Gives the indexes of these projects.
std::vector<std::size_t> adoptNamedFiles(ProgramSet& set, std::vector<std::string>& sourceFiles,
                                         std::vector<Diagnostic>& warnings);

}  // namespace clrlayout::project
