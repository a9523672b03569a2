#include <algorithm>

#include "layout/baseline/baseline_file.h"
#include "layout/check/pinned_types.h"
#include "layout/io/edited_files.h"
#include "layout/report/optimize/optimization.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Optimize final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.flag("--write", writes_, "Apply the new orders to the source files");
    arguments.option("--baseline", "FILE", baseline_,
                     "Leave the types in this baseline alone, as those in the configured one");
    arguments.flag("--force", options_.isForced, "Reorder each --type even where its order seems to carry meaning");
    output.declare(arguments);
    arguments.examples({"optimize src", "optimize MyApp.csproj --write", "optimize src --type Particle --write"});
  }

 private:
  Request request() const override {
    Request request = inputs.request(Request::DefaultTargets::All);
    if (writes_ && std::ranges::count(request.paths, "-") > 0) throw InputError("--write cannot change standard input");
    if (options_.isForced && request.types.empty())
      throw InputError("--force needs --type, to say which types it is for");
    return request;
  }

  void write(const Snapshot& snapshot) override {
    const Request asked = request();
    options_.areTypesNamed = !asked.types.empty();
    options_.baselineTypes = inputs.baselineTypeNames();
    if (!options_.isForced) options_.configuredTypes = check::typesPinnedBy(inputs.configuration(), snapshot);
    if (!baseline_.empty()) {
      for (baseline::RecordedType& type : baseline::readBaseline(io::disk(), baseline_).types)
        options_.baselineTypes.push_back(std::move(type.name));
    }
    const optimize::Plan plan = optimize::makePlan(snapshot, asked, options_);
    if (writes_) io::saveEdits(plan.files);
    const report::OptimizationOptions shown{.isWritten = writes_, .areTypesNamed = options_.areTypesNamed};
    if (output.format == "json") {
      report::writeOptimizationJson(output.sink(), snapshot, plan, shown);
    } else {
      report::writeOptimization(output.terminal(), output.sink(), snapshot, plan, shown);
    }
  }

  bool writes_ = false;
  std::string baseline_;
  optimize::PlanOptions options_;
};

}  // namespace

std::unique_ptr<Command> makeOptimize() {
  return std::make_unique<Optimize>();
}

}  // namespace clrlayout::tool
