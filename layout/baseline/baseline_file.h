#pragma once

#include <optional>
#include <string>

#include "layout/baseline/baseline.h"
#include "layout/io/file_system.h"
#include "layout/io/sink.h"

/// A baseline as a file, which schemas/baseline.schema.json describes.
namespace clrlayout::baseline {

void writeBaseline(io::Sink& sink, const Baseline& recorded);

/// Throws InputError for a file that is missing, malformed, of a later version, or not a baseline.
Baseline readBaseline(const io::FileSystem& files, const std::string& path);

/// An assembly, a project or a solution, by its extension.
bool isBuildInput(const std::string& path);

/// Whether `path` is a file that says it is a baseline, sound or not.
bool isBaseline(const io::FileSystem& files, const std::string& path);

}  // namespace clrlayout::baseline
