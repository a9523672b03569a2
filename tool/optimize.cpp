#include <algorithm>
#include <optional>

#include "layout/check/pinned_types.h"
#include "layout/io/edited_files.h"
#include "layout/optimize/write_command.h"
#include "layout/report/optimize/optimization.h"
#include "layout/support/lists.h"
#include "tool/commands.h"
#include "tool/inputs.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

class Optimize final : public Command {
 public:
  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    arguments.flag("--write", writes_, "Apply the new order of each --type to the source files");
    arguments.option("--baseline", "FILE", baseline_,
                     "Leave the types in this baseline alone, as those in the configured one");
    arguments.flag("--force", options_.isForced, "Reorder each --type even where its order seems to carry meaning");
    output_.declare(arguments);
    arguments.examples({"optimize src", "optimize src --type Particle --write",
                        "optimize MyApp.csproj --type \"MyApp.Physics.*\" --write"});
  }

  ExitStatus run() override {
    readRequest();
    const Snapshot& snapshot = snapshot_.emplace(inputs_.store, request_);
    snapshot.requireTypes();
    output_.protect(inputs_.configuredFiles());
    output_.open(snapshot.inputPaths());
    makePlan();

    // The report and the source files are written together, so that a refusal of any of them changes none.
    const bool isWritten = writes_ && options_.areTypesNamed;
    std::vector<io::FileUpdate> updates;
    if (isWritten) updates = io::updatesFor(plan_.files);
    writeReport(isWritten);
    output_.finish(std::move(updates));
    // A JSON report holds its diagnostics.
    if (output_.format != "json") inputs_.printDiagnostics(snapshot.diagnostics());
    if (writes_ && !isWritten) refuseToWrite();
    return snapshot.hasErrors() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 private:
  bool readsStandardInput() const { return contains(request_.paths, "-"); }

  void readRequest() {
    request_ = inputs_.request(Request::DefaultTargets::All);
    options_.areTypesNamed = !request_.types.empty();
    if (writes_ && readsStandardInput()) throw InputError("--write cannot change standard input");
    if (options_.isForced && !options_.areTypesNamed)
      throw InputError("--force needs --type, to say which types it is for");
  }

  void makePlan() {
    if (!options_.isForced) check::addPinnedTypes(options_, inputs_.configuration(), *snapshot_);
    if (!baseline_.empty()) check::addBaselineTypes(options_, inputs_.store.files(), baseline_);
    plan_ = optimize::makePlan(*snapshot_, request_, options_);
  }

  /// Lists the types that a command must name to apply the diff. Those that save most come first.
  std::vector<const TypeEntry*> typesToName() const {
    std::vector<const TypeEntry*> types;
    for (const optimize::Advice& advice : plan_.advice) {
      if (!options_.areTypesNamed && advice.verdict == optimize::Advice::Verdict::Reordered)
        types.push_back(advice.entry);
    }
    return types;
  }

  std::string commandToWrite(std::vector<const TypeEntry*> types) const {
    return optimize::commandToWrite(commandLine, request_, std::move(types), *snapshot_);
  }

  void writeReport(bool isWritten) {
    constexpr std::size_t kMostTypesInFooter = 20;
    report::OptimizationOptions shown{.isWritten = isWritten, .areTypesNamed = options_.areTypesNamed};
    if (output_.format == "json") {
      report::writeOptimizationJson(output_.sink(), *snapshot_, plan_, shown);
      return;
    }
    if (!writes_ && !plan_.files.empty() && !readsStandardInput()) {
      std::vector<const TypeEntry*> types = typesToName();
      shown.commandAppliesAll = types.size() <= kMostTypesInFooter;
      if (!shown.commandAppliesAll) types.resize(1);
      shown.command = commandToWrite(std::move(types));
    }
    report::writeOptimization(output_.terminal(), output_.sink(), *snapshot_, plan_, shown);
  }

  [[noreturn]] void refuseToWrite() const {
    const std::string refusal = "--write changes only the types that --type names, so nothing was changed\n";
    if (plan_.files.empty()) throw InputError(refusal + "There is no diff to apply.");
    throw InputError(refusal + "If nothing depends on the order of their fields, this applies the diff:\n" +
                     commandToWrite(typesToName()));
  }

  Inputs inputs_;
  Output output_;
  bool writes_ = false;
  std::string baseline_;
  optimize::RewriteOptions options_;
  Request request_;
  std::optional<Snapshot> snapshot_;
  optimize::Plan plan_;
};

}  // namespace

std::unique_ptr<Command> makeOptimize() {
  return std::make_unique<Optimize>();
}

}  // namespace clrlayout::tool
