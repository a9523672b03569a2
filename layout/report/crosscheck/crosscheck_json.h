#pragma once

#include <span>

#include "layout/io/sink.h"
#include "layout/repair/repairs.h"

namespace clrlayout::report {

/// Writes the JSON of `crosscheck`, as schemas/crosscheck.schema.json describes it. `isWritten` says that `repairs`
/// have been applied, and the result is that of the new code.
void writeCrosscheckJson(io::Sink& sink, const native::CrosscheckResult& result,
                         std::span<const Diagnostic> diagnostics, const repair::Repairs& repairs = {},
                         bool isWritten = false);

}  // namespace clrlayout::report
