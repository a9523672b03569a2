#include <algorithm>

#include "layout/report/layouts/listing.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class List final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.choice("--sort", keys_, key_, "What to rank by (default: size)");
    arguments.number("--top", options_.top, "Only the first N");
    arguments.choice("--kind", {"struct", "class"}, kind_, "Only this kind of type");
    arguments.flag("--differs", options_.onlyDiffering, "Only types whose layout differs by platform");
    arguments.flag("--blittable", options_.onlyBlittable, "Only types that are blittable on every platform");
    arguments.flag("--not-blittable", options_.onlyNotBlittable, "Only types that are not");
    arguments.flag("--failing", options_.onlyFailing, "Only types that fail to load or are unresolved somewhere");
    arguments.number("--min-size", minSize_, "Only types of at least N bytes");
    arguments.number("--min-padding", minPadding_, "Only types with at least N bytes of padding");
    arguments.number("--min-saving", minSaving_, "Only types that another field order makes N bytes smaller");
    output.declare(arguments, {"csv", "markdown"});
    arguments.examples({"list src --sort saving --top 20", "list MyApp.dll --differs --kind struct --target all",
                        "list MyApp.sln --format csv -o types.csv"});
  }

 private:
  void write(const Snapshot& snapshot) override {
    options_.key = static_cast<analysis::RankingOptions::Key>(std::ranges::find(keys_, key_) - keys_.begin());
    if (!kind_.empty()) options_.shape = kind_ == "struct" ? Shape::Struct : Shape::Class;
    options_.minSize = minSize_.value_or(0);
    options_.minPadding = minPadding_.value_or(0);
    options_.minSaving = minSaving_.value_or(0);
    const std::vector<analysis::TypeFigures> types = analysis::rankTypes(snapshot, options_);
    if (output.format == "json") {
      report::writeListingJson(output.sink(), snapshot, types);
    } else if (output.format == "csv") {
      report::writeListingCsv(output.sink(), types);
    } else if (output.format == "markdown") {
      report::writeListingMarkdown(output.sink(), snapshot, types);
    } else {
      report::writeListing(output.terminal(), snapshot, types);
    }
  }

  /// In the order of RankingOptions::Key.
  std::vector<std::string> keys_{"size", "padding", "saving", "name", "declaration"};
  std::string key_ = "size";
  std::string kind_;
  std::optional<std::int64_t> minSize_;
  std::optional<std::int64_t> minPadding_;
  std::optional<std::int64_t> minSaving_;
  analysis::RankingOptions options_;
};

}  // namespace

std::unique_ptr<Command> makeList() {
  return std::make_unique<List>();
}

}  // namespace clrlayout::tool
