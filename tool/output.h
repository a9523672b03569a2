#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/report/formats/terminal.h"
#include "tool/arguments.h"

namespace clrlayout::tool {

/// Holds the options `--format` and `-o`, and the sink that they choose.
class Output {
 public:
  std::string format = "text";

  /// `text` and `json` are always among the formats.
  void declare(Arguments& arguments, const std::vector<std::string>& otherFormats = {});
  /// Declares `-o` alone, for a command that has only one format.
  void declareFileOnly(Arguments& arguments);

  /// Keeps `-o` away from these files too, whether or not they exist.
  void protect(std::vector<std::string> files) { protected_ = std::move(files); }

  /// Lets `-o` replace code that starts with this text, as all that the command writes does.
  void replaceCodeSigned(std::string_view signature) { signature_ = signature; }

  /// Throws InputError if `-o` names one of `inputs`, a baseline, a configuration, or a file that may not be written.
  void open(std::span<const std::string> inputs = {});

  io::Sink& sink() { return *sink_; }
  report::Terminal& terminal() { return *terminal_; }

  /// `others` are written along with the output, as `io::Sink::finishWith` describes.
  void finish(std::vector<io::FileUpdate> others = {}) { sink_->finishWith(std::move(others)); }

 private:
  std::string file_;
  std::vector<std::string> protected_;
  std::string signature_;
  std::unique_ptr<io::Sink> sink_;
  std::optional<report::Terminal> terminal_;
};

bool isTerminal(std::FILE* stream);

/// These write to standard error.
void printToStandardError(const std::function<void(report::Terminal&)>& write);
void printDiagnostics(std::span<const Diagnostic> diagnostics);
void printError(const InputError& error);

}  // namespace clrlayout::tool
