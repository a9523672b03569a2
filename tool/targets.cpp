#include "layout/report/targets.h"

#include "layout/platform/platform_names.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "tool/commands.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

class Targets final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.repeatable("--target", "RID", targets_, "Give the details of this target, or of all");
    arguments.repeatable("--runtime", "NAME", runtimes_, "Give the details of this runtime, or of all");
    output_.declare(arguments);
    arguments.examples({"targets", "targets --target android-arm64", "targets --format json"});
  }

  ExitStatus run() override {
    const std::vector<Platform> platforms = chosenPlatforms();
    output_.open();
    if (output_.format == "json") {
      report::writeTargetsJson(output_.sink(), platforms);
    } else if (targets_.empty() && runtimes_.empty()) {
      report::writeTargetsSummary(output_.terminal(), platforms);
    } else {
      report::writeTargetsTable(output_.terminal(), platforms);
    }
    output_.finish();
    return ExitStatus::Fine;
  }

 private:
  std::vector<Platform> chosenPlatforms() const {
    const std::vector<Target> targets = parseTargetFilter(targets_);
    const std::vector<Runtime> runtimes = parseRuntimeFilter(runtimes_);
    std::vector<Platform> platforms;
    for (const Runtime runtime : kAllRuntimes) {
      for (const Target target : kAllTargets) {
        const bool isChosen =
            (targets.empty() || contains(targets, target)) && (runtimes.empty() || contains(runtimes, runtime));
        if (isChosen && exists({target, runtime})) platforms.push_back({target, runtime});
      }
    }
    if (platforms.empty()) throw InputError("none of these runtimes is modelled on any of these targets");
    return platforms;
  }

  std::vector<std::string> targets_;
  std::vector<std::string> runtimes_;
  Output output_;
};

}  // namespace

std::unique_ptr<Command> makeTargets() {
  return std::make_unique<Targets>();
}

}  // namespace clrlayout::tool
