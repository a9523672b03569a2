#include <algorithm>
#include <optional>

#include "layout/baseline/empty_inputs.h"
#include "layout/report/layouts/listing.h"
#include "layout/support/enum_table.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

using SortKey = analysis::RankingOptions::Key;

constexpr std::optional<std::string_view> nameOfSortKey(SortKey key) {
  switch (key) {
    case SortKey::Size: return "size";
    case SortKey::Padding: return "padding";
    case SortKey::Saving: return "saving";
    case SortKey::Name: return "name";
    case SortKey::Declaration: return "declaration";
  }
  return std::nullopt;
}

using SortKeys = EnumTable<SortKey, nameOfSortKey>;

class List final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.choice("--sort", {SortKeys::kRows.begin(), SortKeys::kRows.end()}, key_,
                     "What to rank by (default: size)");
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
  /// Many a project declares no struct or class, and that is an answer too.
  void requireSomething(const Snapshot& snapshot) const override {
    baseline::requireCode(snapshot);
    if (baseline::isLooseWithoutTypes(snapshot)) snapshot.requireTypes();
  }

  void write(const Snapshot& snapshot) override {
    options_.key = *std::ranges::find(SortKeys::kKeys, key_, SortKeys::rowOf);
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
