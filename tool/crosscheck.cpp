#include "layout/native/crosscheck.h"

#include <fmt/core.h>

#include "layout/config/configuration.h"
#include "layout/report/comparison_html.h"
#include "layout/report/crosscheck/crosscheck_json.h"
#include "layout/report/crosscheck/crosscheck_text.h"
#include "layout/support/text.h"
#include "tool/commands.h"
#include "tool/inputs.h"
#include "tool/output.h"
#include "tool/view_option.h"

namespace clrlayout::tool {
namespace {

void showParsingProgress(std::size_t done, std::size_t total) {
  const std::string text =
      fmt::format("Clang has parsed {} of {}", done, counted(static_cast<std::int64_t>(total), "target"));
  fmt::print(stderr, "\r{}\r", done < total ? text : std::string(text.size(), ' '));
}

class Crosscheck final : public Command {
 public:
  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    arguments.repeatable("--header", "FILE", options_.headers,
                         "A C or C++ header, or its name on the include path (default: generate C++ for each type)");
    arguments.option("-p,--compile-commands", "PATH", options_.compileDatabase,
                     "Take Clang's arguments from this compile_commands.json, or the one in this folder");
    arguments.repeatable("--pkg-config", "NAME", options_.packages, "Take Clang's arguments from this package");
    arguments.repeatable("--map", "CS=C", map_, "Pair this C# type with this C type");
    arguments.repeatable("--waive", "TYPE", waivers_, "Let this type, or glob, differ or stay uncompared");
    arguments.choice("--time-bits", {"32", "64"}, timeBits_,
                     "The width of time_t on 32-bit Arm Linux (default: the one that the runtime needs)");
    view_.declare(arguments);
    arguments.afterDashes(options_.clangArguments);
    output_.declare(arguments, {"html"});
    arguments.examples({"crosscheck Native.cs --header native.h", "crosscheck Packet.cs",
                        "crosscheck Sdl.csproj --header SDL.h --target linux-x64 -- -I/usr/include/SDL2",
                        "crosscheck src --header api.h -p build --map Options=api_config_t"});
  }

  ExitStatus run() override {
    const Request request = inputs_.request();
    completeOptions(request);
    const Snapshot& snapshot = snapshot_.emplace(inputs_.store, request);
    snapshot.requireTypes();
    result_ = native::crosscheck(snapshot, options_);

    std::vector<std::string> inputPaths = snapshot.inputPaths();
    inputPaths.insert(inputPaths.end(), result_.inputPaths.begin(), result_.inputPaths.end());
    output_.open(inputPaths);
    std::vector<Diagnostic> diagnostics = snapshot.diagnostics();
    diagnostics.insert(diagnostics.end(), result_.diagnostics.begin(), result_.diagnostics.end());
    if (output_.format == "json") {
      report::writeCrosscheckJson(output_.sink(), result_, diagnostics);
    } else if (output_.format == "html") {
      report::writeCrosscheckHtml(output_.sink(), result_, snapshot);
    } else {
      report::writeCrosscheck(output_.terminal(), result_, snapshot);
    }
    output_.finish();
    if (output_.format != "json") printDiagnostics(diagnostics);
    return snapshot.hasErrors() || result_.fails() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 private:
  void completeOptions(const Request& request) {
    for (const std::string& entry : map_) {
      const auto sides = split(entry, "=");
      if (sides.size() != 2) throw InputError(fmt::format("--map takes CS_TYPE=C_TYPE, not '{}'", entry));
      options_.map.insert(options_.map.begin(), {std::string(sides[0]), std::string(sides[1])});
    }
    for (const std::string& type : waivers_) options_.waivers.push_back({type});
    if (!timeBits_.empty()) options_.timeBits = std::stoi(timeBits_);
    options_.view = view_.view();
    addConfiguredOptions(inputs_.configuration().crosscheck);
    options_.namedTypesOnly = !request.types.empty();
    options_.jobs = request.jobs;
    if (isTerminal(stderr)) options_.progress = showParsingProgress;
  }

  /// An option on the command line replaces the configuration's, except that maps and waivers are added to it.
  void addConfiguredOptions(const native::CrosscheckOptions& configured) {
    // A run with its own paths or headers may leave out types that the configuration maps or waives.
    options_.allowsUnusedNames = (!configured.map.empty() || !configured.waivers.empty()) &&
                                 (!options_.headers.empty() || !inputs_.requestWithoutConfiguration().paths.empty());
    if (options_.headers.empty()) options_.headers = configured.headers;
    if (options_.clangArguments.empty()) {
      options_.clangArguments = configured.clangArguments;
      options_.directory = configured.directory;
    }
    if (options_.compileDatabase.empty()) options_.compileDatabase = configured.compileDatabase;
    if (!options_.view) options_.view = configured.view;
    options_.map.insert(options_.map.end(), configured.map.begin(), configured.map.end());
    options_.waivers.insert(options_.waivers.end(), configured.waivers.begin(), configured.waivers.end());
  }

  Inputs inputs_;
  Output output_;
  ViewOption view_;
  std::vector<std::string> map_;
  std::vector<std::string> waivers_;
  std::string timeBits_;
  native::CrosscheckOptions options_;
  std::optional<Snapshot> snapshot_;
  native::CrosscheckResult result_;
};

}  // namespace

std::unique_ptr<Command> makeCrosscheck() {
  return std::make_unique<Crosscheck>();
}

}  // namespace clrlayout::tool
