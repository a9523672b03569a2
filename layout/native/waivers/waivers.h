#pragma once

#include <span>
#include <vector>

#include "layout/native/compare/members.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::native {

/// Gives the waivers with each `Type.Field` split in two. Throws InputError for one that names no type, so that a
/// misspelt name cannot pass for a check that was made.
std::vector<Waiver> resolveWaivers(std::span<const ProgramTypes> programs, const CrosscheckOptions& options);

/// Sets the standing of each discrepancy of `result`, and `isWaived` of each comparison. Gives the findings about the
/// waivers themselves, which are those that accept nothing and those that would accept anything.
std::vector<Diagnostic> applyWaivers(std::span<const Waiver> waivers, const Snapshot& snapshot,
                                     const CrosscheckOptions& options, CrosscheckResult& result);

}  // namespace clrlayout::native
