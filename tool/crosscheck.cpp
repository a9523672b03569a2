#include "layout/check/header_gate.h"
#include "layout/io/edited_files.h"
#include "layout/native/waivers/option_syntax.h"
#include "layout/report/comparison_html.h"
#include "layout/report/crosscheck/crosscheck_json.h"
#include "layout/report/crosscheck/crosscheck_text.h"
#include "layout/report/crosscheck/repairs_text.h"
#include "layout/report/formats/patch.h"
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
    arguments.flag("--write", writes_, "Apply the verified fixes to the source files; --format diff prints them");
    arguments.flag("--force", isForced_, "Also take the fixes that other code must then follow by hand");
    std::vector<std::string> formats = findingsFormats();
    formats.emplace_back("diff");
    output_.declare(arguments, formats);
    arguments.examples({"crosscheck Native.cs --header native.h", "crosscheck Packet.cs",
                        "crosscheck Native.csproj --header native.h --write",
                        "crosscheck Sdl.csproj --header SDL.h --pkg-config sdl2 --details",
                        "crosscheck src --header api.h -p build --map Options=api_config_t"});
  }

  ExitStatus run() override {
    request_ = inputs_.request();
    completeOptions(request_);
    checkUseOfFixes();
    configuration_ = inputs_.configuration();
    // A gate may go easy on these two, but this command exists to say whether the types match.
    configuration_.severities.erase(Code::NativeMismatch);
    configuration_.severities.erase(Code::NotCompared);
    for (const std::string& setting : levels_) overrideSeverity(configuration_, setting);
    const Snapshot& snapshot = snapshot_.emplace(inputs_.store, request_);
    const bool showsFixes = writes_ || output_.format != "text" || !isBrief();
    const check::HeaderGate& gate =
        gate_.emplace(snapshot, configuration_, options_,
                      check::FixRequest{showsFixes ? &request_ : nullptr, isForced_, makesEdits()});

    inputPaths_ = snapshot.inputPaths();
    inputPaths_.insert(inputPaths_.end(), gate.result.inputPaths.begin(), gate.result.inputPaths.end());
    output_.protect(inputs_.configuredFiles());
    output_.open(inputPaths_);
    if (!writes_ || gate.repairs.files.empty()) return conclude(gate, snapshot, {});

    // The report is about the new code. It is written together with the source, so that a refusal of either changes
    // none.
    std::vector<io::FileUpdate> updates = io::updatesFor(gate.repairs.files);
    const Request edited = repair::withEdits(request_, gate.repairs.files);
    const Snapshot& newSource = newSnapshot_.emplace(inputs_.store, edited);
    const bool showsAdvice = output_.format != "diff" && (output_.format != "text" || !isBrief());
    newGate_.emplace(newSource, configuration_, options_, check::FixRequest{showsAdvice ? &edited : nullptr},
                     gate.result.headers);
    return conclude(*newGate_, newSource, std::move(updates));
  }

 private:
  bool makesEdits() const { return writes_ || output_.format == "diff"; }
  bool isBrief() const { return !showsDetails_ && request_.types.empty(); }

  void checkUseOfFixes() const {
    if (writes_ && contains(request_.paths, "-")) throw InputError("--write cannot change standard input");
    if (makesEdits() && options_.headers.empty()) throw InputError("fixes follow a header, and no header was given");
    if (isForced_ && !makesEdits()) throw InputError("--force is for --write and --format diff");
  }

  ExitStatus conclude(const check::HeaderGate& gate, const Snapshot& snapshot, std::vector<io::FileUpdate> updates) {
    const repair::Repairs& repairs = gate_->repairs;
    const std::string& format = output_.format;
    if (format == "text") {
      if (writes_) {
        report::writeRepairs(output_.terminal(), repairs, true);
        output_.terminal().endLine();
      }
      report::writeCrosscheck(output_.terminal(), gate.result, snapshot,
                              isBrief() ? report::Detail::Brief : report::Detail::Full);
    } else if (format == "json") {
      report::writeCrosscheckJson(output_.sink(), gate.result, gate.diagnostics, repairs, writes_);
    } else if (format == "html") {
      report::writeCrosscheckHtml(output_.sink(), gate, snapshot);
    } else if (format == "diff") {
      report::writePatch(output_.terminal(), output_.sink(), repairs.files, report::PatchUse::ToApply);
    } else {
      writeFindings(output_, gate.outcome, inputPaths_);
    }
    output_.finish(std::move(updates));
    if (format == "diff" || (writes_ && format != "text" && format != "json")) {
      printToStandardError([&](report::Terminal& terminal) { report::writeRepairs(terminal, repairs, writes_); });
    }
    if (format == "text" || format == "html") printOtherDiagnostics(gate.diagnostics);
    if (format == "diff") inputs_.printDiagnostics(gate.diagnostics);
    return gate.outcome.fails() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

  /// The report itself has the types that were not compared.
  void printOtherDiagnostics(std::vector<Diagnostic> diagnostics) const {
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return each.code == Code::NotCompared && !each.type.empty(); });
    inputs_.printDiagnostics(diagnostics);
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
  bool writes_ = false;
  bool isForced_ = false;
  Request request_;
  Configuration configuration_;
  std::vector<std::string> inputPaths_;
  native::CrosscheckOptions options_;
  std::optional<Snapshot> snapshot_;
  std::optional<check::HeaderGate> gate_;
  /// These are for the code that `--write` leaves.
  std::optional<Snapshot> newSnapshot_;
  std::optional<check::HeaderGate> newGate_;
};

}  // namespace

std::unique_ptr<Command> makeCrosscheck() {
  return std::make_unique<Crosscheck>();
}

}  // namespace clrlayout::tool
