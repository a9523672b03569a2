#pragma once

#include "layout/optimize/plan.h"
#include "layout/report/formats/terminal.h"

/// The formats of `optimize`.
namespace clrlayout::report {

struct OptimizationOptions {
  /// The edits have been saved.
  bool isWritten = false;
  /// Also say why nothing is gained for types without padding.
  bool areTypesNamed = false;
};

/// The advice, then a patch. `terminal` writes to `sink`.
void writeOptimization(Terminal& terminal, io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                       OptimizationOptions options);

/// As schemas/optimize.schema.json describes it.
void writeOptimizationJson(io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                           OptimizationOptions options);

}  // namespace clrlayout::report
