#pragma once

#include <span>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/json_writer.h"

/// The parts that all JSON reports share. Each writes members of an object that is open.
namespace clrlayout::report {

/// Opens the document and states its `schemaVersion`.
void beginDocument(io::JsonWriter& json);

/// `target` and `runtime`.
void writePlatform(io::JsonWriter& json, Platform platform);

/// `platforms`.
void writePlatforms(io::JsonWriter& json, std::span<const Platform> platforms);

/// `file`, `line` and `column`, as far as they are known.
void writeLocation(io::JsonWriter& json, SourceLocation location);

/// `diagnostics`.
void writeDiagnostics(io::JsonWriter& json, std::span<const Diagnostic> diagnostics);

}  // namespace clrlayout::report
