#include "layout/report/diff/diff.h"

#include <fmt/format.h>

#include "layout/check/baseline_findings.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

std::string describeExtent(const baseline::TypeOnPlatform& type) {
  if (!type.managed) return std::string(type.error ? nameOf(*type.error) : "no layout");
  return type.heapSize != 0 ? counted(type.heapSize, "byte") + " on the heap" : counted(type.managed->size, "byte");
}

}  // namespace

check::Outcome outcomeOf(const baseline::Versions& versions) {
  const baseline::Diff& diff = versions.diff;
  check::Outcome outcome{.findings = versions.diagnostics,
                         .typeCount = diff.unchanged + std::ssize(diff.types),
                         .platforms = diff.compared,
                         .notes = versions.notes};
  for (const baseline::TypeDiff& type : diff.types) {
    outcome.findings.push_back(
        check::findingOf(type, diff, {&(type.after != nullptr ? versions.after : versions.before).file}));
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
  if (variant.after == nullptr) return {"gone: " + describeExtent(*variant.before)};
  if (variant.before == nullptr) return {"new: " + describeExtent(*variant.after)};
  constexpr std::ptrdiff_t kMostMoves = 4;
  std::vector<std::string> lines;
  for (auto change = variant.changes.begin(); change != variant.changes.end();) {
    const auto endOfMoves = std::find_if(change + 1, variant.changes.end(), [&](const baseline::Change& next) {
      return next.kind != baseline::Change::Kind::FieldMoved || next.kind != change->kind || next.view != change->view;
    });
    if (endOfMoves - change > kMostMoves) {
      lines.push_back(fmt::format("{}, and {} fields after it moved too", describe(*change), endOfMoves - change - 1));
      change = endOfMoves;
    }
    for (; change != endOfMoves; ++change) lines.push_back(describe(*change));
  }
  return lines;
}

}  // namespace clrlayout::report
