#include "layout/check/header_gate.h"
#include "layout/native/waivers/option_syntax.h"
#include "layout/report/comparison_html.h"
#include "layout/report/crosscheck/crosscheck_json.h"
#include "layout/report/crosscheck/crosscheck_text.h"
#include "tool/commands.h"
#include "tool/findings_output.h"
#include "tool/inputs.h"
#include "tool/options/header_options.h"
#include "tool/options/view_option.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

class Crosscheck final : public Command {
 public:
  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    headers_.declare(arguments, "(default: generate C++)");
    arguments.repeatable("--map", "CS=C", map_, "Pair these types or globs; add @TARGETS for some targets only");
    arguments.repeatable("--waive", "TYPE", waivers_,
                         "Let this differ or stay uncompared; in full, 'TYPE[.FIELD][@TARGETS][: REASON]'");
    arguments.repeatable("--rule", "RULE=LEVEL", levels_, "Make a rule off, note, warning or error");
    view_.declare(arguments);
    arguments.flag("--details", showsDetails_, "Give each cause's places, fix and fields; --type does so too");
    output_.declare(arguments, findingsFormats());
    arguments.examples({"crosscheck Native.cs --header native.h", "crosscheck Packet.cs",
                        "crosscheck Sdl.csproj --header SDL.h --pkg-config sdl2 --details",
                        "crosscheck src --header api.h -p build --map Options=api_config_t"});
  }

  ExitStatus run() override {
    const Request request = inputs_.request();
    completeOptions(request);
    Configuration configuration = inputs_.configuration();
    // A gate may go easy on these two, but this command exists to say whether the types match.
    configuration.severities.erase(Code::NativeMismatch);
    configuration.severities.erase(Code::NotCompared);
    for (const std::string& setting : levels_) overrideSeverity(configuration, setting);
    const Snapshot& snapshot = snapshot_.emplace(inputs_.store, request);
    const check::HeaderGate& gate = gate_.emplace(snapshot, configuration, options_);

    std::vector<std::string> inputPaths = snapshot.inputPaths();
    inputPaths.insert(inputPaths.end(), gate.result.inputPaths.begin(), gate.result.inputPaths.end());
    output_.protect(inputs_.configuredFiles());
    output_.open(inputPaths);
    if (output_.format == "text") {
      const bool isBrief = !showsDetails_ && request.types.empty();
      report::writeCrosscheck(output_.terminal(), gate.result, snapshot,
                              isBrief ? report::Detail::Brief : report::Detail::Full);
    } else if (output_.format == "json") {
      report::writeCrosscheckJson(output_.sink(), gate.result, gate.diagnostics);
    } else if (output_.format == "html") {
      report::writeCrosscheckHtml(output_.sink(), gate, snapshot);
    } else {
      writeFindings(output_, gate.outcome, inputPaths);
    }
    output_.finish();
    if (output_.format == "text" || output_.format == "html") printOtherDiagnostics(gate.diagnostics);
    return gate.outcome.fails() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 private:
  /// The report itself has the types that were not compared.
  static void printOtherDiagnostics(std::vector<Diagnostic> diagnostics) {
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return each.code == Code::NotCompared && !each.type.empty(); });
    printDiagnostics(diagnostics);
  }

  void completeOptions(const Request& request) {
    // Of two mappings for one type, the later counts, as is usual for options.
    for (const std::string& text : map_) options_.map.insert(options_.map.begin(), native::parseMapping(text));
    for (const std::string& text : waivers_) options_.waivers.push_back(native::parseWaiver(text));
    options_.view = view_.view();
    addConfiguredOptions(inputs_.configuration().crosscheck);
    options_.namedTypesOnly = !request.types.empty();
    headers_.applyTo(options_, inputs_.configuration().crosscheck, request.jobs);
  }

  /// An option on the command line replaces the configuration's, except that maps and waivers are added to it.
  void addConfiguredOptions(const native::CrosscheckOptions& configured) {
    const Request given = inputs_.requestWithoutConfiguration();
    options_.lacksInputs = headers_.namesHeaders() || !given.paths.empty();
    options_.lacksPlatforms = !given.targets.empty() || !given.runtimes.empty();
    options_.allowsUnusedNames = options_.lacksInputs && !configured.map.empty();
    if (!options_.view) options_.view = configured.view;
    options_.map.insert(options_.map.end(), configured.map.begin(), configured.map.end());
    options_.waivers.insert(options_.waivers.end(), configured.waivers.begin(), configured.waivers.end());
  }

  Inputs inputs_;
  Output output_;
  HeaderOptions headers_;
  ViewOption view_;
  std::vector<std::string> map_;
  std::vector<std::string> waivers_;
  std::vector<std::string> levels_;
  bool showsDetails_ = false;
  native::CrosscheckOptions options_;
  std::optional<Snapshot> snapshot_;
  std::optional<check::HeaderGate> gate_;
};

}  // namespace

std::unique_ptr<Command> makeCrosscheck() {
  return std::make_unique<Crosscheck>();
}

}  // namespace clrlayout::tool
