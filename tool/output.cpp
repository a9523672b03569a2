#include "tool/output.h"

#include <fmt/core.h>

#include <cstdlib>

#ifdef _WIN32
#include "tool/windows/console.h"
#else
#include <unistd.h>
#endif

#include "layout/report/formats/diagnostics_text.h"
#include "tool/protected_files.h"

namespace clrlayout::tool {
namespace {

report::Colour colourFor(std::FILE* stream) {
  const char* noColour = std::getenv("NO_COLOR");
  const char* kind = std::getenv("TERM");
  const bool isRefused = (noColour != nullptr && *noColour != '\0') || (kind != nullptr && std::string(kind) == "dumb");
  return !isRefused && isTerminal(stream) ? report::Colour::On : report::Colour::Off;
}

}  // namespace

void Output::declare(Arguments& arguments, const std::vector<std::string>& otherFormats) {
  std::vector<std::string> formats{"text", "json"};
  formats.insert(formats.end(), otherFormats.begin(), otherFormats.end());
  arguments.choice("--format", formats, format, "The form of the output (default: text)");
  declareFileOnly(arguments);
}

void Output::declareFileOnly(Arguments& arguments) {
  arguments.option("-o,--output", "FILE", file_, "Write to this file, not to standard output");
}

void Output::open(std::span<const std::string> inputs) {
  if (file_.empty() || file_ == "-") {
    sink_ = std::make_unique<io::StreamSink>(stdout, "standard output");
    terminal_.emplace(*sink_, colourFor(stdout));
  } else {
    refuseToOverwrite(file_, inputs, protected_, signature_);
    sink_ = io::openSink(file_);
    terminal_.emplace(*sink_, report::Colour::Off);
  }
}

bool isTerminal(std::FILE* stream) {
#ifdef _WIN32
  return windows::isColourConsole(stream);
#else
  return isatty(fileno(stream)) != 0;
#endif
}

void printToStandardError(const std::function<void(report::Terminal&)>& write) {
  io::Sink text;
  report::Terminal terminal(text, colourFor(stderr));
  write(terminal);
  // There is nowhere left to report a failure of this.
  static_cast<void>(std::fwrite(text.buffer.data(), 1, text.buffer.size(), stderr));
  static_cast<void>(std::fflush(stderr));
}

void printDiagnostics(std::span<const Diagnostic> diagnostics) {
  printToStandardError([&](report::Terminal& terminal) { report::writeDiagnostics(terminal, diagnostics); });
}

void printError(const InputError& error) {
  printToStandardError([&](report::Terminal& terminal) { report::writeError(terminal, error); });
}

}  // namespace clrlayout::tool
