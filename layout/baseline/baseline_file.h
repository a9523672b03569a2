#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "layout/baseline/baseline.h"
#include "layout/io/file_system.h"
#include "layout/io/sink.h"

/// A baseline as a file, which schemas/baseline.schema.json describes.
namespace clrlayout::baseline {

void writeBaseline(io::Sink& sink, const Baseline& baseline);

/// Throws InputError for a file that is missing, malformed, of a later version, or not a baseline.
Baseline readBaseline(const io::FileSystem& files, const std::string& path);

/// Reads as much as an update needs, which is the platforms and the names of the types. It gives what both sides of a
/// merge conflict hold, and marks layouts that it cannot trust as damaged. Throws InputError, with the way out, if
/// even that much cannot be read.
Baseline readBaselineToUpdate(const io::FileSystem& files, const std::string& path);

/// Gives the note for a baseline in which some types are as version 1 of the file recorded them.
std::optional<std::string> noteOnMissingFacts(const Baseline& baseline, std::string_view path);

/// Tells by the extension whether `path` is an assembly, a project or a solution.
bool isBuildInput(const std::string& path);

/// Tells whether `path` is a file that says it is a baseline, sound or not.
bool isBaseline(const io::FileSystem& files, const std::string& path);

}  // namespace clrlayout::baseline
