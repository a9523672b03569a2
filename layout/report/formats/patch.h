#pragma once

#include <cstdint>
#include <span>

#include "layout/io/sink.h"
#include "layout/report/formats/terminal.h"
#include "layout/support/text_edit.h"

namespace clrlayout::report {

/// A patch that has been applied is only for reading, so it need not keep bytes that are not UTF-8.
enum class PatchUse : std::uint8_t { ToApply, ToRead };

/// Writes the edits as a patch that `git apply` and `patch -p1` take. `sink` is that of the terminal.
void writePatch(Terminal& terminal, io::Sink& sink, std::span<const EditedFile> files, PatchUse use);

}  // namespace clrlayout::report
