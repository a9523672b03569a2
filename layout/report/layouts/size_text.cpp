#include "layout/report/layouts/size_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/report/layouts/layout_text.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

std::string describeOtherSizes(const TypeLayout& type) {
  std::string text;
  if (type.isValueType()) {
    text = fmt::format("align {}", type.managed->alignment);
    if (type.heap) text += ", boxed " + withThousands(type.heap->total);
  } else if (type.heap) {
    text = fmt::format("on the heap, {} of them data", withThousands(type.heap->data));
  }
  if (type.marshaled) text += ", marshaled " + withThousands(type.marshaled->size);
  return text;
}

std::string describeForm(const analysis::StorageCost& cost) {
  using Form = analysis::StorageCost::Form;
  if (cost.form == Form::Objects) return cost.isAsDeclared ? "objects and references" : "objects, were it a class";
  return std::string(cost.form == Form::Structs ? "array of structs" : "boxes") +
         (cost.isAsDeclared ? "" : ", were it a struct");
}

/// Writes a table of the costs of one type.
void writeCosts(Terminal& terminal, std::span<const analysis::StorageCost> costs) {
  Table table("lllrrrl");
  table.add({"target", "runtime", "stored as", "bytes", "each", "overhead", ""}, Style::Faint);
  for (const analysis::StorageCost& cost : costs) {
    std::vector<std::string> cells{std::string(nameOf(cost.platform.target)),
                                   std::string(nameOf(cost.platform.runtime)), describeForm(cost)};
    if (cost.impossible.empty()) {
      const double share = 100.0 * static_cast<double>(cost.overhead) / static_cast<double>(cost.total);
      cells.insert(cells.end(),
                   {withThousands(cost.total), withThousands(cost.each), fmt::format("{:.0f}%", share), ""});
    } else {
      cells.insert(cells.end(), {"-", "-", "-", cost.impossible});
    }
    table.add(std::move(cells));
  }
  terminal.endLine().line(
      fmt::format("{} of {}", counted(costs.front().count, "instance"), titleOf(*costs.front().entry)), Style::Bold);
  table.writeTo(terminal, 2);
}

}  // namespace

void writeSizes(Terminal& terminal, const Snapshot& snapshot, std::span<const analysis::StorageCost> costs) {
  Table table("lllrl");
  for (const TypeEntry& entry : snapshot.types()) {
    const std::string title = titleOf(entry);
    for (const TypeLayout* type : entry.layouts) {
      std::vector<std::string> cells{title, std::string(nameOf(type->platform.target)),
                                     std::string(nameOf(type->platform.runtime))};
      if (type->error) {
        cells.emplace_back(describe(type->error->kind));
        if (type->error->leastSize) cells.push_back("at least " + counted(*type->error->leastSize, "byte"));
      } else {
        cells.push_back(counted(type->leadingSize(), "byte"));
        cells.push_back(describeOtherSizes(*type));
      }
      table.add(std::move(cells), type->error ? Style::Red : Style::Plain);
    }
  }
  table.writeTo(terminal);
  for (auto first = costs.begin(); first != costs.end();) {
    const auto end = std::find_if(first, costs.end(), [&](const auto& cost) { return cost.entry != first->entry; });
    writeCosts(terminal, {first, end});
    first = end;
  }
  writePlatformNotes(terminal, snapshot);
}

}  // namespace clrlayout::report
