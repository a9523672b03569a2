#pragma once

#include "layout/baseline/versions.h"
#include "layout/check/gate.h"
#include "layout/io/sink.h"
#include "layout/native/crosscheck.h"

/// The pages that set two layouts side by side, with the same pictures as that of `show`.
namespace clrlayout::report {

/// Old beside new.
void writeDiffHtml(io::Sink& sink, const baseline::Versions& versions);

/// What changed against the baseline, then every type with its findings in place, the gravest first.
void writeCheckHtml(io::Sink& sink, check::Gate& gate);

/// C# beside C.
void writeCrosscheckHtml(io::Sink& sink, const native::CrosscheckResult& result, const Snapshot& snapshot);

}  // namespace clrlayout::report
