#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/report/formats/terminal.h"
#include "tool/arguments.h"

namespace clrlayout::tool {

/// `--format` and `-o`, and the place that they choose.
class Output {
 public:
  std::string format = "text";

  /// `text` and `json` are always among the formats.
  void declare(Arguments& arguments, const std::vector<std::string>& otherFormats = {});
  /// For a command that has only one format.
  void declareFileOnly(Arguments& arguments);

  /// Refuses a file that is one of `inputs`.
  void open(std::span<const std::string> inputs = {});
  io::Sink& sink() { return *sink_; }
  report::Terminal& terminal() { return *terminal_; }
  void finish() { sink_->finish(); }

 private:
  std::string file_;
  std::unique_ptr<io::Sink> sink_;
  std::optional<report::Terminal> terminal_;
};

bool isTerminal(std::FILE* stream);

/// These write to standard error.
void printDiagnostics(std::span<const Diagnostic> diagnostics);
void printError(const InputError& error);

}  // namespace clrlayout::tool
