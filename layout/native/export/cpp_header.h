#pragma once

#include <optional>

#include "layout/analysis/native_use.h"
#include "layout/io/sink.h"

namespace clrlayout::native {

/// Writes what `export --to cpp` gives: a C++17 header with the snapshot's types and a static_assert for each size and
/// offset. Without `view`, each type has the layout in which it crosses into native code.
void writeCppHeader(io::Sink& sink, const Snapshot& snapshot, std::optional<LayoutView> view);

}  // namespace clrlayout::native
