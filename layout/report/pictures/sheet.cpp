#include "layout/report/pictures/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "layout/report/pictures/summary.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

bool isOwnField(const Row& row) {
  return row.kind == Row::Kind::Field && row.depth == 0;
}

/// Marks each field whose offset or size is not the same in `other`. `where` names that panel, as in "when managed".
void markDifferences(Panel& panel, const Panel& other, std::string_view where) {
  if (!other.error.empty()) return;
  // The key includes the declaring type, because a derived class can reuse the name of an inherited field.
  std::map<std::pair<std::string_view, std::string_view>, const Row*> counterparts;
  const auto keyOf = [](const Row& row) {
    return std::pair<std::string_view, std::string_view>(row.field->owner->fullName, row.name);
  };
  for (const Row& row : other.rows) {
    if (isOwnField(row)) counterparts.emplace(keyOf(row), &row);
  }
  for (const Row& row : panel.rows) {
    if (!isOwnField(row)) continue;
    const auto counterpart = counterparts.find(keyOf(row));
    if (counterpart == counterparts.end()) {
      panel.marks.push_back({row.name, fmt::format("absent {}", where)});
    } else if (counterpart->second->offset != row.offset || counterpart->second->size != row.size) {
      panel.marks.push_back({row.name, fmt::format("{} at {} {}", counted(counterpart->second->size, "byte"),
                                                   counterpart->second->offset, where)});
    }
  }
}

/// Marks each field at whose declaration there is a finding that holds on one of the group's platforms.
void markFindings(Panel& panel, const LayoutGroup& group, std::span<const Diagnostic* const> findings) {
  std::multimap<std::pair<const SourceFile*, std::uint32_t>, const Diagnostic*> byPlace;
  for (const Diagnostic* finding : findings) {
    const auto& platforms = finding->platforms;
    const bool holdsHere =
        platforms.empty() || std::ranges::find_first_of(platforms, group.platforms) != platforms.end();
    if (holdsHere && finding->location.hasLine())
      byPlace.emplace(std::pair(finding->location.file, finding->location.offset), finding);
  }
  for (const Row& row : panel.rows) {
    if (!isOwnField(row)) continue;
    const SourceLocation location = row.field->decl->location;
    for (auto [at, end] = byPlace.equal_range({location.file, location.offset}); at != end; ++at) {
      panel.marks.push_back({row.name, fmt::format("{}: {}", ruleOf(at->second->code).id, at->second->message), true});
    }
  }
}

Panel managedPanelOf(const TypeEntry& entry, const LayoutGroup& group, int depth) {
  const TypeLayout& type = *group.layout;
  Panel panel = panelOf(type, LayoutView::Managed, depth);
  panel.platforms = describePlatforms(group.platforms);
  if (type.error) return panel;
  if (type.marshaled && !marshalsDifferently(type)) panel.title = "Managed and marshaled";
  panel.summary = summarize(entry, group);
  panel.remarks = remarksOn(type);
  if (type.defect) panel.error = "runtime defect: " + type.defect->message;
  return panel;
}

}  // namespace

Panel panelOf(const TypeLayout& type, LayoutView view, int depth) {
  Panel panel{.title = view == LayoutView::Managed ? "Managed" : "Marshaled", .view = view};
  if (type.error) {
    panel.error = fmt::format("{}: {}", describe(type.error->kind), describeCause(*type.error));
  } else {
    invariant(layoutIn(type, view) != nullptr, "a panel is drawn only for a view that the type has");
    panel.rows = rowsOf(type, view, depth);
    panel.summary = summarize(*layoutIn(type, view));
  }
  return panel;
}

void addHoles(Panel& panel, Bytes size) {
  invariant(panel.insides.size() == panel.rows.size(), "each row has an entry in `insides`");
  std::vector<std::pair<Row, int>> fields;
  fields.reserve(panel.rows.size());
  for (std::size_t i = 0; i < panel.rows.size(); ++i) fields.emplace_back(std::move(panel.rows[i]), panel.insides[i]);
  std::ranges::stable_sort(fields, {}, [](const auto& field) { return field.first.offset; });
  panel.rows.clear();
  panel.insides.clear();
  Bytes end = 0;
  const auto padUpTo = [&](Bytes offset, std::string note) {
    if (offset <= end) return;
    panel.rows.push_back(
        {.kind = Row::Kind::Padding, .offset = end, .size = offset - end, .name = "padding", .note = std::move(note)});
    panel.insides.push_back(-1);
  };
  for (auto& [row, inside] : fields) {
    padUpTo(row.offset, "before " + row.name);
    end = std::max(end, row.offset + row.size);
    panel.rows.push_back(std::move(row));
    panel.insides.push_back(inside);
  }
  padUpTo(size, "at the end");
}

void noteFigures(Sheet& sheet, const Panel& panel) {
  Bytes wasted = 0;
  for (const Row& row : panel.rows) {
    sheet.size = std::max(sheet.size, row.offset + row.size);
    if (row.kind == Row::Kind::Padding) wasted += row.size;
  }
  sheet.wasted = std::max(sheet.wasted, wasted);
  sheet.sizeText = sheet.size > 0 ? withThousands(sheet.size) : "-";
}

Sheet sheetOf(const TypeEntry& entry, std::span<const Diagnostic* const> findings, int depth) {
  Sheet sheet{.name = titleOf(entry),
              .kind = std::string(keywordOf(*entry.layouts.front())),
              .place = toString(locationOf(entry)),
              .findings = {findings.begin(), findings.end()}};
  std::vector<Panel> managed;
  std::vector<Panel> marshaled;
  const std::vector<LayoutGroup> groups = groupsToShow(entry);
  for (const LayoutGroup& group : groups) {
    Panel& panel = managed.emplace_back(managedPanelOf(entry, group, depth));
    markFindings(panel, group, findings);
    if (managed.size() > 1) {
      panel.remarks.insert(panel.remarks.begin(),
                           "differs in " + describeDifference(*groups.front().layout, *group.layout));
      markDifferences(panel, managed.front(), "on " + nameOf(groups.front().platforms.front()));
    }
    if (group.layout->error || !marshalsDifferently(*group.layout)) continue;
    Panel& native = marshaled.emplace_back(panelOf(*group.layout, LayoutView::Marshaled, depth));
    native.platforms = panel.platforms;
    markDifferences(native, panel, "when managed");
  }
  // With one layout for all platforms, there is room for the marshaled panel beside the managed one.
  if (groups.size() == 1) std::ranges::move(std::exchange(marshaled, {}), std::back_inserter(managed));
  sheet.strips.push_back(std::move(managed));
  if (!marshaled.empty()) sheet.strips.push_back(std::move(marshaled));
  return sheet;
}

}  // namespace clrlayout::report
