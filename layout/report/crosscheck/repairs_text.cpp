#include "layout/report/crosscheck/repairs_text.h"

#include <fmt/core.h>

#include <set>

#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using repair::Repair;

void writeRepairLine(Terminal& terminal, const Repair& each, bool isWritten) {
  if (each.status != Repair::Status::Fixed) {
    terminal.write("left", Style::Yellow).spaces(6).write(each.subject, Style::Bold).line(", because " + each.reason);
    return;
  }
  terminal.write(isWritten ? "fixed" : "fix", Style::Green).spaces(isWritten ? 5 : 7).write(each.subject, Style::Bold);
  if (each.descriptions.size() <= 1) {
    terminal.line(": " + (each.descriptions.empty() ? "through the other fixes" : each.descriptions.front()));
    return;
  }
  terminal.line(":");
  for (const std::string& description : each.descriptions) terminal.spaces(12).line(description);
}

void writeListOfFixed(Terminal& terminal, const repair::Repairs& repairs, std::string_view heading,
                      std::vector<std::string> Repair::* list) {
  std::set<std::string_view> seen;
  for (const Repair& each : repairs.subjects) {
    if (each.status != Repair::Status::Fixed) continue;
    for (const std::string& item : each.*list) {
      if (seen.empty()) {
        terminal.endLine();
        terminal.line(heading);
      }
      if (seen.insert(item).second) terminal.spaces(2).line(item);
    }
  }
}

}  // namespace

void writeRepairs(Terminal& terminal, const repair::Repairs& repairs, bool isWritten) {
  for (const Repair& each : repairs.subjects) writeRepairLine(terminal, each, isWritten);
  writeListOfFixed(terminal, repairs, "Callers may have to follow:", &Repair::changedTypes);
  writeListOfFixed(terminal, repairs, "This code may no longer compile:", &Repair::affectedUses);
  if (repairs.subjects.empty()) {
    terminal.line("There is nothing to fix.");
    return;
  }
  terminal.endLine();
  for (const EditedFile& each : repairs.files) {
    if (isWritten || each.file->encoding == Encoding::Utf8 || each.file->encoding == Encoding::Utf8WithBom) continue;
    terminal.line(
        fmt::format("No patch applies to {}, which is not UTF-8. --write keeps its encoding.", each.file->path));
  }
  if (repairs.assumesUnsafe) terminal.line("The new code is unsafe, so its project needs AllowUnsafeBlocks.");
  const std::int64_t fixed = repairs.count(Repair::Status::Fixed);
  terminal.line(fmt::format("{} {} of {}, in {}.", isWritten ? "Fixed" : "The patch fixes", withThousands(fixed),
                            counted(std::ssize(repairs.subjects), "declaration"),
                            counted(std::ssize(repairs.files), "file")));
}

}  // namespace clrlayout::report
