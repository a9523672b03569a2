#include "layout/report/crosscheck/crosscheck_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "layout/model/type_name.h"
#include "layout/report/crosscheck/cause_text.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using native::Comparison;
using native::Verdict;

/// What a pair of types, a function or a constant counts as. It is the worst that it is on any platform.
enum class Tally : std::uint8_t { Matching, Assuming, ByDesign, Waived, Skipped, Mismatching };

template <typename Compared>
Tally tallyOf(const Compared& each) {
  if (each.isWaived) return Tally::Waived;
  if (each.verdict != Verdict::Match) return each.verdict == Verdict::Skipped ? Tally::Skipped : Tally::Mismatching;
  return each.assumptions.empty() ? Tally::Matching : Tally::Assuming;
}

Tally tallyOfPair(std::span<const Comparison> pair) {
  Tally worst = Tally::Matching;
  for (const Comparison& each : pair) {
    const bool isByDesign = each.verdict == Verdict::Match && !each.differences.empty();
    worst = std::max(worst, isByDesign ? Tally::ByDesign : tallyOf(each));
  }
  return worst;
}

template <typename Compared>
std::vector<Tally> talliesOfMembers(const std::vector<Compared>& all) {
  std::map<native::MemberComparison::Key, Tally> worst;
  for (const Compared& each : all) {
    Tally& known = worst[each.key()];
    known = std::max(known, tallyOf(each));
  }
  std::vector<Tally> tallies;
  tallies.reserve(worst.size());
  for (const auto& entry : worst) tallies.push_back(entry.second);
  return tallies;
}

std::string sayCounts(const std::vector<Tally>& tallies) {
  const auto count = [&](Tally tally) { return std::ranges::count(tallies, tally); };
  std::string text = withThousands(count(Tally::Matching) + count(Tally::Assuming)) + " matching";
  if (count(Tally::Assuming) > 0) text += fmt::format(" ({} on assumptions)", withThousands(count(Tally::Assuming)));
  text += fmt::format(", {} mismatching", withThousands(count(Tally::Mismatching)));
  for (const auto& [tally, label] :
       {std::pair(Tally::Waived, "waived"), {Tally::ByDesign, "differing by design"}, {Tally::Skipped, "skipped"}}) {
    if (count(tally) > 0) text += fmt::format(", {} {}", withThousands(count(tally)), label);
  }
  return text;
}

/// Writes a line each for the types, functions and constants, where there are any. The first names the platforms.
void writeCounts(Terminal& terminal, const std::vector<Tally>& types, const native::CrosscheckResult& result,
                 const Snapshot& snapshot) {
  std::string platforms = " for " + describePlatforms(snapshot.platforms());
  const auto write = [&](const std::vector<Tally>& tallies, std::string_view noun, std::string_view rest) {
    terminal.line(fmt::format("Checked {}{}: {}{}.", counted(std::ssize(tallies), noun), std::exchange(platforms, ""),
                              sayCounts(tallies), rest),
                  result.fails() ? Style::Red : Style::Green);
  };
  if (!types.empty() || !result.unpaired.empty() || (result.functions.empty() && result.constants.empty())) {
    write(types, "type",
          result.unpaired.empty() ? "" : fmt::format("; {} unpaired", withThousands(std::ssize(result.unpaired))));
  }
  if (!result.functions.empty()) write(talliesOfMembers(result.functions), "function", "");
  if (!result.constants.empty()) write(talliesOfMembers(result.constants), "constant", "");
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
  std::vector<Tally> types;
  std::vector<const Comparison*> matching;
  for (const auto pair : native::splitByPair(std::span(result.comparisons))) {
    if (types.emplace_back(tallyOfPair(pair)) <= Tally::Assuming) matching.push_back(&pair.front());
  }
  writeCounts(terminal, types, result, snapshot);
  terminal.endLine();

  const std::vector<CrosscheckCause> causes = causesOf(result);
  for (const CrosscheckCause& cause : causes) {
    writeCauseLine(terminal, cause, snapshot.platforms());
    if (detail == Detail::Brief) continue;
    writeCauseDetails(terminal, cause, snapshot.platforms());
    terminal.endLine();
  }
  writeUnpaired(terminal, result.unpaired, detail);
  const bool listsMatches = detail == Detail::Full || matching.size() <= kMostListedMatches;
  if (listsMatches) writeMatches(terminal, matching);
  if (!result.unpaired.empty() || (listsMatches && !matching.empty()) || (detail == Detail::Brief && !causes.empty())) {
    terminal.endLine();
  }
  if (detail == Detail::Brief && !causes.empty()) {
    terminal.line("For places, fixes and both layouts, add --details, or --type NAME for one type.");
  }
  for (const std::string& note : result.notes) terminal.line(note, Style::Faint);
  writePlatformNotes(terminal, snapshot);
}

}  // namespace clrlayout::report
