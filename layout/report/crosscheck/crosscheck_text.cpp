#include "layout/report/crosscheck/crosscheck_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/report/crosscheck/cause_text.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using native::Comparison;
using native::Verdict;

/// Counts the pairs of types, each by the worst that it is on any platform.
struct PairCounts {
  std::vector<const Comparison*> matching;
  std::int64_t assuming = 0;
  std::int64_t mismatching = 0;
  std::int64_t waived = 0;
  std::int64_t byDesign = 0;
  std::int64_t skipped = 0;

  void add(std::span<const Comparison> pair) {
    const auto any = [&](auto holds) { return std::ranges::any_of(pair, holds); };
    if (any([](const Comparison& each) { return each.verdict == Verdict::Mismatch && !each.isWaived; })) {
      ++mismatching;
    } else if (any([](const Comparison& each) { return each.verdict == Verdict::Skipped && !each.isWaived; })) {
      ++skipped;
    } else if (any(&Comparison::isWaived)) {
      ++waived;
    } else if (any([](const Comparison& each) { return !each.differences.empty(); })) {
      ++byDesign;
    } else {
      matching.push_back(&pair.front());
      assuming += any([](const Comparison& each) { return !each.assumptions.empty(); }) ? 1 : 0;
    }
  }

  std::int64_t total() const { return std::ssize(matching) + mismatching + waived + byDesign + skipped; }
};

void writeCounts(Terminal& terminal, const PairCounts& counts, const native::CrosscheckResult& result,
                 const Snapshot& snapshot) {
  std::string text = withThousands(std::ssize(counts.matching)) + " matching";
  if (counts.assuming > 0) text += fmt::format(" ({} on assumptions)", withThousands(counts.assuming));
  text += fmt::format(", {} mismatching", withThousands(counts.mismatching));
  for (const auto& [count, label] :
       {std::pair(counts.waived, "waived"), {counts.byDesign, "differing by design"}, {counts.skipped, "skipped"}}) {
    if (count > 0) text += fmt::format(", {} {}", withThousands(count), label);
  }
  if (!result.unpaired.empty()) text += fmt::format("; {} unpaired", withThousands(std::ssize(result.unpaired)));
  terminal.line(fmt::format("Checked {} for {}: {}.", counted(counts.total(), "type"),
                            describePlatforms(snapshot.platforms()), text),
                result.fails() ? Style::Red : Style::Green);
}

/// Those with a suggestion get a line each, since that is where a map or a rename would gain a check.
void writeUnpaired(Terminal& terminal, const std::vector<native::UnpairedType>& types, Detail detail) {
  constexpr std::size_t kMostNames = 10;
  std::vector<std::string> others;
  std::size_t suggested = 0;
  for (const native::UnpairedType& type : types) {
    if (type.nearest.empty() || (detail == Detail::Brief && ++suggested > kMostNames)) {
      others.push_back(type.name);
      continue;
    }
    terminal.write("unpaired  ", Style::Faint).write(type.name, Style::Bold);
    terminal.line(fmt::format(": if it binds {1}, add --map '{0}={1}'", type.name, type.nearest));
  }
  if (others.empty()) return;
  terminal.write("unpaired  ", Style::Faint)
      .line(listFirst(others, detail == Detail::Full ? others.size() : kMostNames));
}

void writeMatches(Terminal& terminal, std::span<const Comparison* const> matching) {
  Table table("lll");
  for (const Comparison* each : matching) {
    table.add({"match   ", displayName(*each->type->type),
               each->record->name + (each->reason.empty() ? "" : " (" + each->reason + ")")});
  }
  table.writeTo(terminal);
}

}  // namespace

void writeCrosscheck(Terminal& terminal, const native::CrosscheckResult& result, const Snapshot& snapshot,
                     Detail detail) {
  constexpr std::size_t kMostListedMatches = 10;
  PairCounts counts;
  for (const auto pair : native::splitByPair(std::span(result.comparisons))) counts.add(pair);
  writeCounts(terminal, counts, result, snapshot);
  terminal.endLine();

  const std::vector<CrosscheckCause> causes = causesOf(result);
  for (const CrosscheckCause& cause : causes) {
    writeCauseLine(terminal, cause, snapshot.platforms());
    if (detail == Detail::Brief) continue;
    writeCauseDetails(terminal, cause, snapshot.platforms());
    terminal.endLine();
  }
  writeUnpaired(terminal, result.unpaired, detail);
  const bool listsMatches = detail == Detail::Full || counts.matching.size() <= kMostListedMatches;
  if (listsMatches) writeMatches(terminal, counts.matching);
  if (!result.unpaired.empty() || (listsMatches && !counts.matching.empty()) ||
      (detail == Detail::Brief && !causes.empty())) {
    terminal.endLine();
  }
  if (detail == Detail::Brief && !causes.empty()) {
    terminal.line("For places, fixes and both layouts, add --details, or --type NAME for one type.");
  }
  for (const std::string& note : result.notes) terminal.line(note, Style::Faint);
  writePlatformNotes(terminal, snapshot);
}

}  // namespace clrlayout::report
