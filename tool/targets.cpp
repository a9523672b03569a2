#include "layout/report/targets.h"

#include "tool/commands.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

class Targets final : public Command {
 public:
  void declare(Arguments& arguments) override {
    output_.declare(arguments);
    arguments.examples({"targets", "targets --format json"});
  }

  ExitStatus run() override {
    output_.open();
    if (output_.format == "json") {
      report::writeTargetsJson(output_.sink());
    } else {
      report::writeTargets(output_.terminal());
    }
    output_.finish();
    return ExitStatus::Fine;
  }

 private:
  Output output_;
};

}  // namespace

std::unique_ptr<Command> makeTargets() {
  return std::make_unique<Targets>();
}

}  // namespace clrlayout::tool
