#pragma once

#include "layout/optimize/plan.h"
#include "layout/report/formats/terminal.h"

/// The formats of `optimize`.
namespace clrlayout::report {

struct OptimizationOptions {
  /// The edits have been saved.
  bool isWritten = false;
  /// A person asked about each type, so the report also says why one gains nothing.
  bool areTypesNamed = false;
  /// The command to offer at the end, if any. It applies the whole diff, or else the first type's part.
  std::string command;
  bool commandAppliesAll = true;
};

/// Writes the advice and then a patch. `terminal` writes to `sink`, which takes the patch's bytes as they are.
void writeOptimization(Terminal& terminal, io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                       const OptimizationOptions& options);

/// Writes what schemas/optimize.schema.json describes.
void writeOptimizationJson(io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                           const OptimizationOptions& options);

}  // namespace clrlayout::report
