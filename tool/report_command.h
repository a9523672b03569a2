#pragma once

#include <optional>

#include "tool/commands.h"
#include "tool/inputs.h"
#include "tool/output.h"

namespace clrlayout::tool {

/// A command that lays out its inputs, writes one report, and fails if a type has an error.
class ReportCommand : public Command {
 public:
  ExitStatus run() override {
    const Snapshot& snapshot = snapshot_.emplace(inputs.store, request());
    requireSomething(snapshot);
    output.protect(inputs.configuredFiles());
    output.open(snapshot.inputPaths());
    write(snapshot);
    output.finish();
    // A JSON report holds its diagnostics.
    if (output.format != "json") inputs.printDiagnostics(snapshot.diagnostics());
    return snapshot.hasErrors() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 protected:
  virtual Request request() const { return inputs.request(Request::DefaultTargets::HostAndWinX86); }
  /// Throws InputError if a report would be about nothing.
  virtual void requireSomething(const Snapshot& snapshot) const { snapshot.requireTypes(); }
  virtual void write(const Snapshot& snapshot) = 0;

  Inputs inputs;
  Output output;

 private:
  std::optional<Snapshot> snapshot_;
};

}  // namespace clrlayout::tool
