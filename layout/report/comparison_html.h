#pragma once

#include "layout/baseline/versions.h"
#include "layout/check/gate.h"
#include "layout/check/header_gate.h"
#include "layout/io/sink.h"

/// The pages that set two layouts side by side, with the same pictures as that of `show`.
namespace clrlayout::report {

/// Shows the old layout of each changed type beside the new one.
void writeDiffHtml(io::Sink& sink, const baseline::Versions& versions);

/// Shows what changed against the baseline, and then every type with its findings, those with the worst first.
void writeCheckHtml(io::Sink& sink, check::Gate& gate);

/// Shows each C# type beside the C type that it was compared with.
void writeCrosscheckHtml(io::Sink& sink, const check::HeaderGate& gate, const Snapshot& snapshot);

}  // namespace clrlayout::report
