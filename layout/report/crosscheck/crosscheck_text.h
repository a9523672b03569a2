#pragma once

#include <cstdint>

#include "layout/native/crosscheck.h"
#include "layout/report/formats/terminal.h"

namespace clrlayout::report {

enum class Detail : std::uint8_t { Brief, Full };

/// Writes the text of `crosscheck`: the counts, and then a line for each cause, worst first. In full, each line is
/// followed by its places, its fix and the fields around it.
void writeCrosscheck(Terminal& terminal, const native::CrosscheckResult& result, const Snapshot& snapshot,
                     Detail detail);

}  // namespace clrlayout::report
