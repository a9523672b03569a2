#include "layout/report/size_text.h"

#include <fmt/core.h>

#include "layout/io/text.h"
#include "layout/report/layout_text.h"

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

}  // namespace

void writeSizes(Terminal& terminal, const Workspace& workspace) {
  Table table("lllrl");
  for (const TypeEntry& entry : workspace.types) {
    const std::string title = entry.program.empty() ? entry.title : entry.title + " in " + entry.program;
    for (const TypeLayout* type : entry.layouts) {
      std::vector<std::string> cells{title, std::string(nameOf(type->platform.target)),
                                     std::string(nameOf(type->platform.runtime))};
      if (type->error) {
        cells.emplace_back(type->error->kind == LayoutError::Kind::LoadFailure ? "fails to load" : "unresolved");
      } else {
        cells.push_back(counted(type->leadingSize(), "byte"));
        cells.push_back(describeOtherSizes(*type));
      }
      table.add(std::move(cells), type->error ? Style::Red : Style::Plain);
    }
  }
  table.writeTo(terminal);
  writePlatformNotes(terminal, workspace);
}

}  // namespace clrlayout::report
