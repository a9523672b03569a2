#pragma once

#include <optional>
#include <string>

#include "layout/baseline/snapshot.h"
#include "layout/io/sink.h"

/// A snapshot as a file, which schemas/baseline.schema.json describes.
namespace clrlayout::baseline {

void writeBaseline(io::Sink& sink, const Snapshot& snapshot);

/// Throws InputError for a file that is missing, malformed, of a later version, or not a baseline.
Snapshot readBaseline(const std::string& path);

/// An assembly, a project or a solution, by its extension.
bool isBuildInput(const std::string& path);

/// Whether `path` is a file that says it is a baseline, sound or not.
bool isBaseline(const std::string& path);

}  // namespace clrlayout::baseline
