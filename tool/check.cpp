#include "layout/check/gate.h"
#include "layout/diagnostics/grouping.h"
#include "layout/report/comparison_html.h"
#include "tool/commands.h"
#include "tool/findings_output.h"
#include "tool/inputs.h"

namespace clrlayout::tool {
namespace {

class Check final : public Command {
 public:
  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    arguments.option("--baseline", "FILE", baseline_, "Fail if a layout in this file has changed or gone");
    arguments.flag("--update-baseline", updates_, "Write the baseline, and do not compare with it");
    arguments.flag("--prune", prunes_, "With --update-baseline, also drop the types and platforms outside this run");
    arguments.flag("--advice", advises_, "Also give advice on padding, size, mutability and equality");
    arguments.flag("--fail-on-warnings", failsOnWarnings_, "Exit with 1 on a warning too");
    arguments.repeatable("--rule", "RULE=LEVEL", levels_, "Make a rule off, note, warning or error");
    output_.declare(arguments, findingsFormats());
    arguments.examples({"check src", "check src --baseline layouts.json --update-baseline", "check MyApp.sln --advice",
                        "check --format sarif -o clrlayout.sarif"});
  }

  ExitStatus run() override {
    Configuration configuration = inputs_.configuration();
    configuration.advises |= advises_;
    configuration.failsOnWarnings |= failsOnWarnings_;
    if (!baseline_.empty()) configuration.baseline = baseline_;
    for (const std::string& setting : levels_) overrideSeverity(configuration, setting);

    Request request = inputs_.request(Request::DefaultTargets::All, Request::DefaultRuntimes::All);
    request.shortNames = ShortNames::TypesOfTheInputs;
    check::Gate& gate = gate_.emplace(inputs_.store, std::move(request), configuration, baselineMode());

    const bool fails = gate.outcome.fails();
    if (!inputs_.isVerbose) shorten(gate.outcome.findings);

    std::vector<std::string> baselines = inputs_.configuredFiles();
    baselines.push_back(configuration.baseline);
    output_.protect(std::move(baselines));
    std::vector<io::FileUpdate> updates;
    if (gate.newBaseline) updates.push_back({configuration.baseline, {*gate.newBaseline}});
    output_.open(gate.inputPaths());
    if (output_.format == "html") {
      report::writeCheckHtml(output_.sink(), gate);
    } else {
      writeFindings(output_, gate.outcome, gate.inputPaths());
    }
    output_.finish(std::move(updates));
    return fails ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 private:
  void shorten(std::vector<Diagnostic>& findings) const {
    if (output_.format == "text") {
      findings = groupByRemedy(findings);
    } else {
      foldRepeats(findings);
    }
  }

  check::BaselineMode baselineMode() const {
    if (prunes_ && !updates_) throw InputError("--prune needs --update-baseline");
    if (prunes_) return check::BaselineMode::UpdateAndPrune;
    return updates_ ? check::BaselineMode::Update : check::BaselineMode::Compare;
  }

  Inputs inputs_;
  Output output_;
  std::string baseline_;
  bool updates_ = false;
  bool prunes_ = false;
  bool advises_ = false;
  bool failsOnWarnings_ = false;
  std::vector<std::string> levels_;
  std::optional<check::Gate> gate_;
};

}  // namespace

std::unique_ptr<Command> makeCheck() {
  return std::make_unique<Check>();
}

}  // namespace clrlayout::tool
