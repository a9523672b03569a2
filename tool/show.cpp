#include "layout/model/limits.h"
#include "layout/report/layout_json.h"
#include "layout/report/layout_text.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Show final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.flag("--expand", expands_, "Open nested structs in place");
    arguments.number("--depth", depth_, "Open nested structs only this many levels down");
    output.declare(arguments);
    arguments.examples({"show Packet.cs", "show MyApp.csproj --type 'Vk*' --target all",
                        "show --type 'List<int>' --runtime all", "show src --format json -o layouts.json"});
  }

 private:
  void write(Workspace& workspace) override {
    if (output.format == "json") {
      report::writeLayoutsJson(output.sink(), workspace);
    } else {
      const auto depth = static_cast<int>(depth_.value_or(expands_ ? limits::kDependencyDepth : 0));
      report::writeLayouts(output.terminal(), workspace, {.depth = depth});
    }
  }

  bool expands_ = false;
  std::optional<std::int64_t> depth_;
};

}  // namespace

std::unique_ptr<Command> makeShow() {
  return std::make_unique<Show>();
}

}  // namespace clrlayout::tool
