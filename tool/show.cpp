#include <bit>

#include "layout/report/layouts/layout_html.h"
#include "layout/report/layouts/layout_json.h"
#include "layout/report/layouts/layout_markdown.h"
#include "layout/report/layouts/layout_svg.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/support/limits.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Show final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.flag("--expand", expands_, "Open nested structs in place");
    arguments.number("--depth", depth_, "Open nested structs only this many levels down");
    arguments.flag("--cache-lines", marksCacheLines_, "Mark cache lines, and the fields that straddle them");
    arguments.number("--cache-line-size", cacheLineSize_, "The same, for lines of N bytes (default: 64)");
    output.declare(arguments, {"html", "markdown", "svg"});
    arguments.examples({"show Packet.cs", "show MyApp.csproj --type 'Vk*' --target all",
                        "show --type 'List<int>' --runtime all", "show src --format html -o layouts.html"});
  }

 private:
  Request request() const override {
    constexpr std::int64_t kSmallestLine = 8;
    if (cacheLineSize_ &&
        (*cacheLineSize_ < kSmallestLine || !std::has_single_bit(static_cast<std::uint64_t>(*cacheLineSize_)))) {
      throw InputError("--cache-line-size takes a power of two from 8 up, such as 64 or 128");
    }
    return ReportCommand::request();
  }

  void write(const Snapshot& snapshot) override {
    const report::RowOptions options{
        .depth = static_cast<int>(depth_.value_or(expands_ ? limits::kDependencyDepth : 0)),
        .cacheLine = cacheLineSize_.value_or(marksCacheLines_ ? report::kUsualCacheLine : 0)};
    if (output.format == "json") {
      report::writeLayoutsJson(output.sink(), snapshot);
    } else if (output.format == "html") {
      report::writeLayoutsHtml(output.sink(), snapshot, options);
    } else if (output.format == "svg") {
      report::writeLayoutSvg(output.sink(), snapshot, options);
    } else if (output.format == "markdown") {
      report::writeLayoutsMarkdown(output.sink(), snapshot, options);
    } else {
      report::writeLayouts(output.terminal(), snapshot, options);
    }
  }

  bool marksCacheLines_ = false;
  std::optional<std::int64_t> cacheLineSize_;
  bool expands_ = false;
  std::optional<std::int64_t> depth_;
};

}  // namespace

std::unique_ptr<Command> makeShow() {
  return std::make_unique<Show>();
}

}  // namespace clrlayout::tool
