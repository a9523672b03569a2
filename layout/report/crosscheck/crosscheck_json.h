#pragma once

#include <span>

#include "layout/io/sink.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::report {

/// Writes the JSON of `crosscheck`, as schemas/crosscheck.schema.json describes it.
void writeCrosscheckJson(io::Sink& sink, const native::CrosscheckResult& result,
                         std::span<const Diagnostic> diagnostics);

}  // namespace clrlayout::report
