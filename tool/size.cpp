#include "layout/report/layout_json.h"
#include "layout/report/size_text.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Size final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("TYPE", type_, "As in C#; Point[1000] is an array and string(20) a string");
    inputs.declare(arguments);
    output.declare(arguments);
    arguments.examples({"size Guid", "size '(byte, long)?' --target all", "size 'Point2D[1000]' Geometry.cs"});
  }

 private:
  Request request() const override {
    Request request = ReportCommand::request();
    request.types.insert(request.types.begin(), type_);
    return request;
  }

  void write(Workspace& workspace) override {
    if (output.format == "json") {
      report::writeLayoutsJson(output.sink(), workspace);
    } else {
      report::writeSizes(output.terminal(), workspace);
    }
  }

  std::string type_;
};

}  // namespace

std::unique_ptr<Command> makeSize() {
  return std::make_unique<Size>();
}

}  // namespace clrlayout::tool
