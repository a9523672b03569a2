#pragma once

#include <map>
#include <memory>

#include "layout/native/clang/clang_part.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::native {

/// Calls `parse(i)` for each i below `count`, in parallel, and reports the progress.
void parseEach(std::size_t count, const CrosscheckOptions& options, const std::function<void(std::size_t)>& parse);

/// Parses the user's headers once for each target, and adds the units, the notes and the files read to `result`.
/// `functions` are those to look for. Throws InputError with Clang's errors.
std::map<Target, const Unit*> parseHeaders(const LoadedClang& clang, const std::vector<Target>& targets,
                                           const std::vector<std::string>& functions, const CrosscheckOptions& options,
                                           CrosscheckResult& result);

}  // namespace clrlayout::native
