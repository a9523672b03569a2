#pragma once

#include <optional>

#include "tool/commands.h"
#include "tool/inputs.h"
#include "tool/output.h"

namespace clrlayout::tool {

/// A command that lays out its inputs, writes one report, and fails if a type has an error.
class ReportCommand : public Command {
 public:
  ExitStatus run() final {
    Workspace& workspace = workspace_.emplace(request());
    output.open(workspace.inputPaths());
    write(workspace);
    output.finish();
    // A JSON report holds its diagnostics.
    if (output.format != "json") printDiagnostics(workspace.diagnostics);
    return workspace.hasErrors() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 protected:
  virtual Request request() const { return inputs.request(Request::DefaultTargets::HostAndWinX86); }
  virtual void write(Workspace& workspace) = 0;

  Inputs inputs;
  Output output;

 private:
  std::optional<Workspace> workspace_;
};

}  // namespace clrlayout::tool
