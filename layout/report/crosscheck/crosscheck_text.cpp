#include "layout/report/crosscheck/crosscheck_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using native::Comparison;
using native::Verdict;
using Comparisons = std::span<const Comparison>;

/// The platforms on which a pair of types has the same verdict and cause.
struct AlikeComparisons {
  const Comparison* first = nullptr;
  std::vector<Platform> platforms;
};

/// Merges the platforms for which the same words would be printed, and puts those with differences first.
std::vector<AlikeComparisons> groupAlikeComparisons(Comparisons pair) {
  const auto causeOf = [](const Comparison& each) {
    const bool isPlain = each.differences.empty();
    return std::tuple<Verdict, std::string_view>(each.verdict,
                                                 isPlain ? each.reason : each.differences.front().message);
  };
  std::vector<AlikeComparisons> groups;
  for (const Comparison& comparison : pair) {
    auto group =
        std::ranges::find_if(groups, [&](const auto& known) { return causeOf(*known.first) == causeOf(comparison); });
    if (group == groups.end()) group = groups.insert(group, {&comparison, {}});
    group->platforms.push_back(comparison.type->platform);
  }
  std::ranges::stable_partition(groups, [](const auto& group) { return !group.first->differences.empty(); });
  return groups;
}

/// Lists a few fields of both sides, from two before the cause on. A side that lacks the field at fault, as C# does
/// where a field is missing, starts from that field's offset instead.
void writeBothSides(Terminal& terminal, const Comparison& comparison) {
  constexpr std::ptrdiff_t kBefore = 2;
  constexpr std::ptrdiff_t kRows = 6;
  const native::Difference& cause = comparison.differences.front();
  const std::vector<native::Member> ours = native::membersOf(*comparison.type, comparison.view);
  const std::vector<native::PlacedField> theirs = native::namedFieldsOf(*comparison.record);
  const auto ourCause = std::ranges::find(ours, cause.field, &native::Member::field);
  const auto theirCause = std::ranges::find(theirs, cause.nativeField, &native::PlacedField::field);
  Bytes offset = INT64_MAX;
  if (ourCause != ours.end()) offset = ourCause->offset;
  if (theirCause != theirs.end()) offset = std::min(offset, theirCause->offset);
  const auto startOf = [&](const auto& fields, auto found) {
    if (found == fields.end())
      found = std::ranges::find_if(fields, [&](const auto& each) { return each.offset >= offset; });
    return std::max<std::ptrdiff_t>(found - fields.begin() - kBefore, 0);
  };
  auto our = ours.begin() + startOf(ours, ourCause);
  auto their = theirs.begin() + startOf(theirs, theirCause);

  Table table("lrrlrrl");
  table.add({"", "offset", "size",
             fmt::format("C#, {} on {}", nameOf(comparison.view), nameOf(comparison.type->platform.target)), "offset",
             "size", "native"},
            Style::Faint);
  for (std::ptrdiff_t row = 0; row < kRows && (our != ours.end() || their != theirs.end()); ++row) {
    std::vector<std::string> cells(7);
    if (our != ours.end()) {
      if (our == ourCause) cells[0] = ">";
      cells[1] = fmt::to_string(our->offset);
      cells[2] = fmt::to_string(our->size());
      cells[3] = fmt::format("{} {}", shortName(*our->field->type), our->name);
      ++our;
    }
    if (their != theirs.end()) {
      const native::CField& field = *their->field;
      if (their == theirCause && ourCause == ours.end()) cells[0] = ">";
      cells[4] = fmt::to_string(their->offset);
      cells[5] = fmt::to_string(field.size);
      cells[6] = fmt::format("{} {}{}", field.type->spelling, field.name,
                             field.bitWidth > 0 ? fmt::format(" : {}", field.bitWidth) : "");
      ++their;
    }
    const Style style = cells[0].empty() ? Style::Plain : Style::Bold;
    table.add(std::move(cells), style);
  }
  table.add({"", "", fmt::to_string(layoutIn(*comparison.type, comparison.view)->size), "in all", "",
             fmt::to_string(comparison.record->size), "in all"},
            Style::Faint);
  table.writeTo(terminal, 4);
}

void writeLabelled(Terminal& terminal, std::string_view label, std::string_view text) {
  if (!text.empty()) terminal.spaces(4).write(label, Style::Faint).line(text);
}

void writeCause(Terminal& terminal, const Comparison& comparison, bool showsSides) {
  const native::Difference& cause = comparison.differences.front();
  terminal.spaces(4).line(cause.message, Style::Bold);
  if (cause.field != nullptr) writeLabelled(terminal, "C#:     ", toString(cause.field->decl->location));
  if (cause.nativeField != nullptr) writeLabelled(terminal, "native: ", toString(cause.nativeField->place));
  writeLabelled(terminal, "fix:    ", cause.fix);
  for (const native::Difference& other : std::span(comparison.differences).subspan(1)) {
    writeLabelled(terminal, "also:   ", other.fix.empty() ? other.message : other.message + "; " + other.fix);
  }
  if (comparison.shiftedFields > 0) {
    writeLabelled(terminal, "also:   ", "this shifts " + counted(comparison.shiftedFields, "later field"));
  }
  writeLabelled(terminal, "note:   ", comparison.reason);
  if (showsSides && cause.kind != native::Difference::Kind::Nested) writeBothSides(terminal, comparison);
}

std::string describePair(const Comparison& comparison) {
  const TypeRef& type = *comparison.type->type;
  const auto at = [](const std::string& place) { return place.empty() ? "" : " (" + place + ")"; };
  std::string ours = displayName(type) + at(type.decl != nullptr ? toString(type.decl->location) : "");
  // A generated struct, which is in no file, would only repeat a long C# name with `::` for its dots.
  if (comparison.record == nullptr ||
      (comparison.record->place.file.empty() && comparison.record->name.find("::") != std::string::npos))
    return ours;
  return fmt::format("{} and {}{}", ours, comparison.record->name, at(toString(comparison.record->place)));
}

void writeDifferingOrSkippedPair(Terminal& terminal, Comparisons pair) {
  terminal.line(describePair(pair.front()), Style::Bold);
  bool showsSides = true;
  std::string_view noSingleDeclaration;
  for (const auto& [first, platforms] : groupAlikeComparisons(pair)) {
    const bool isMismatch = first->verdict == Verdict::Mismatch;
    const bool isByDesign = !isMismatch && !first->differences.empty();
    Style style = first->verdict == Verdict::Match && !isByDesign ? Style::Green : Style::Yellow;
    if (isMismatch && !first->isWaived) style = Style::Red;
    terminal.spaces(2).write(isByDesign ? "differs by design" : nameOf(first->verdict), style);
    terminal.write(isMismatch && first->isWaived ? " (waived): " : ": ").line(describePlatforms(platforms));
    if (first->differences.empty()) {
      writeLabelled(terminal, "", first->reason);
    } else {
      writeCause(terminal, *first, std::exchange(showsSides, false) && isMismatch);
    }
    if (isMismatch) noSingleDeclaration = first->noSingleDeclaration;
  }
  if (!noSingleDeclaration.empty()) terminal.spaces(2).write(noSingleDeclaration).line(".");
  terminal.endLine();
}

void writeUnpaired(Terminal& terminal, const std::vector<native::UnpairedType>& types) {
  std::vector<std::string> names;
  for (const native::UnpairedType& type : types) names.push_back(type.name);
  constexpr std::size_t kMostNames = 10;
  if (names.empty()) return;
  terminal.line(fmt::format("{} had no partner in the headers: {}{}", counted(std::ssize(names), "type"),
                            fmt::join(std::span(names).first(std::min(names.size(), kMostNames)), ", "),
                            names.size() > kMostNames ? "... (--format json lists all)" : "."));
}

}  // namespace

void writeCrosscheck(Terminal& terminal, const native::CrosscheckResult& result, const Snapshot& snapshot) {
  constexpr std::int64_t kMostListedMatches = 30;
  Table matches("lll");
  std::int64_t matching = 0;
  std::int64_t byDesign = 0;
  std::int64_t waived = 0;
  std::int64_t mismatching = 0;
  std::int64_t skipped = 0;
  for (const Comparisons pair : native::splitByPair(std::span(result.comparisons))) {
    const auto has = [&](Verdict verdict) { return std::ranges::count(pair, verdict, &Comparison::verdict) > 0; };
    const bool differs = std::ranges::any_of(pair, [](const Comparison& each) { return !each.differences.empty(); });
    if (differs || has(Verdict::Skipped)) writeDifferingOrSkippedPair(terminal, pair);
    if (has(Verdict::Mismatch)) {
      ++(pair.front().isWaived ? waived : mismatching);
    } else if (differs || has(Verdict::Skipped)) {
      ++(differs ? byDesign : skipped);
    } else if (++matching <= kMostListedMatches) {
      const Comparison& first = pair.front();
      matches.add({"match", displayName(*first.type->type),
                   first.record->name + (first.reason.empty() ? "" : " (" + first.reason + ")")});
    }
  }
  if (matching > 0 && matching <= kMostListedMatches) {
    matches.writeTo(terminal);
    terminal.endLine();
  }

  std::string counts = fmt::format("{} matching, {} mismatching", withThousands(matching), withThousands(mismatching));
  for (const auto& [count, label] :
       {std::pair(waived, "waived"), {byDesign, "differing by design"}, {skipped, "skipped"}}) {
    if (count > 0) counts += fmt::format(", {} {}", withThousands(count), label);
  }
  terminal.line(fmt::format("Checked {} for {}: {}.",
                            counted(matching + byDesign + waived + mismatching + skipped, "type"),
                            describePlatforms(snapshot.platforms()), counts));
  writeUnpaired(terminal, result.unpaired);
  for (const std::string& note : result.notes) terminal.line(note, Style::Faint);
  writePlatformNotes(terminal, snapshot);
}

}  // namespace clrlayout::report
