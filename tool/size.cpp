#include "layout/report/layouts/layout_json.h"
#include "layout/report/layouts/size_text.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Size final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("TYPE", type_, "As in C#; Point[1000] is an array and string(20) a string");
    inputs.declare(arguments);
    arguments.number("--count", count_, "Also what N instances cost as an array of structs, as boxes and as objects");
    output.declare(arguments);
    arguments.examples({"size Guid", "size '(byte, long)?' --target all", "size 'Point2D[1000]' Geometry.cs",
                        "size Point2D Geometry.cs --count 1_000_000"});
  }

 private:
  Request request() const override {
    Request request = ReportCommand::request();
    request.types.insert(request.types.begin(), type_);
    return request;
  }

  void write(const Snapshot& snapshot) override {
    std::vector<analysis::StorageCost> costs;
    if (count_) costs = analysis::storageCosts(snapshot, *count_);
    if (output.format == "json") {
      report::writeLayoutsJson(output.sink(), snapshot, costs);
    } else {
      report::writeSizes(output.terminal(), snapshot, costs);
    }
  }

  std::string type_;
  std::optional<std::int64_t> count_;
};

}  // namespace

std::unique_ptr<Command> makeSize() {
  return std::make_unique<Size>();
}

}  // namespace clrlayout::tool
