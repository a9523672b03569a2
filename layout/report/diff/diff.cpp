#include "layout/report/diff/diff.h"

#include <fmt/format.h>

#include "layout/check/baseline_findings.h"
#include "layout/support/text.h"

namespace clrlayout::report {

check::Outcome outcomeOf(const baseline::Versions& versions) {
  const baseline::Diff& diff = versions.diff;
  check::Outcome outcome{.findings = versions.diagnostics,
                         .typeCount = diff.unchanged + std::ssize(diff.types),
                         .platforms = diff.compared,
                         .notes = versions.notes};
  for (const baseline::TypeDiff& type : diff.types) {
    outcome.findings.push_back(
        check::findingOf(type, {&(type.after != nullptr ? versions.after : versions.before).file}));
  }
  return outcome;
}

std::string summarize(const baseline::Diff& diff) {
  using enum baseline::TypeDiff::Kind;
  std::vector<std::string> counts;
  if (!diff.changesLayouts()) counts.emplace_back("no layout changed");
  for (const auto kind : {Changed, Added, Removed, Retyped}) {
    if (diff.count(kind) > 0) counts.push_back(fmt::format("{} {}", withThousands(diff.count(kind)), nameOf(kind)));
  }
  return fmt::format("Compared {} for {}: {}.", counted(diff.unchanged + std::ssize(diff.types), "type"),
                     describePlatforms(diff.compared), fmt::join(counts, ", "));
}

std::vector<std::string> linesOf(const baseline::VariantDiff& variant) {
  if (variant.changes.empty()) {
    const baseline::Variant& only = variant.after != nullptr ? *variant.after : *variant.before;
    std::string state(only.error ? nameOf(*only.error) : "");
    if (only.managed)
      state =
          only.heapSize != 0 ? counted(only.heapSize, "byte") + " on the heap" : counted(only.managed->size, "byte");
    return {fmt::format("{}: {}", variant.after != nullptr ? "new" : "gone", state)};
  }
  constexpr std::ptrdiff_t kMostMoves = 4;
  std::vector<std::string> lines;
  for (auto change = variant.changes.begin(); change != variant.changes.end();) {
    const auto end = std::find_if(change + 1, variant.changes.end(), [&](const baseline::Change& next) {
      return next.kind != baseline::Change::Kind::FieldMoved || next.kind != change->kind || next.view != change->view;
    });
    if (end - change > kMostMoves) {
      lines.push_back(fmt::format("{}, and {} fields after it moved too", describe(*change), end - change - 1));
      change = end;
    }
    for (; change != end; ++change) lines.push_back(describe(*change));
  }
  return lines;
}

std::string titleOf(const baseline::TypeDiff& type) {
  const baseline::RecordedType& recorded = type.type();
  return recorded.program.empty() ? recorded.name : fmt::format("{} in {}", recorded.name, recorded.program);
}

}  // namespace clrlayout::report
