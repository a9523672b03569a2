#pragma once

#include <span>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/json_writer.h"
#include "layout/workspace/snapshot.h"

/// The parts that all JSON reports share. Each function writes members of the object that is open.
namespace clrlayout::report {

/// Opens the document and states its `schemaVersion`.
void beginDocument(io::JsonWriter& json);

/// Writes `target` and `runtime`.
void writePlatform(io::JsonWriter& json, Platform platform);

/// Writes the list `platforms`.
void writePlatforms(io::JsonWriter& json, std::span<const Platform> platforms);

/// Writes `file`, `line` and `column`, as far as they are known.
void writeLocation(io::JsonWriter& json, SourceLocation location);

/// Writes a list of strings under `key`.
void writeStrings(io::JsonWriter& json, std::string_view key, std::span<const std::string> strings);

/// Writes the list `builds`, unless there is none.
void writeBuilds(io::JsonWriter& json, std::span<const UsedBuild> builds);

/// Writes the list `diagnostics`.
void writeDiagnostics(io::JsonWriter& json, std::span<const Diagnostic> diagnostics);

}  // namespace clrlayout::report
