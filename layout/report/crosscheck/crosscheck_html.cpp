#include <fmt/format.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/report/comparison_html.h"
#include "layout/report/layouts/layout_html.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// Makes the sheets that show a C# type beside its C type.
class NativeSheets {
 public:
  explicit NativeSheets(HtmlPage& page) : page_(page) {}

  /// `comparisons` are those of one type. Platforms with the same pictures and the same verdict share a strip.
  Sheet sheetFor(const std::vector<const native::Comparison*>& comparisons) {
    const TypeLayout& type = *comparisons.front()->type;
    Sheet sheet{.name = displayName(*type.type), .kind = std::string(keywordOf(type))};
    if (type.type->decl != nullptr) sheet.place = toString(type.type->decl->location);
    std::map<std::string, std::size_t> stripOf;
    std::vector<std::vector<Platform>> platforms;
    for (const native::Comparison* comparison : comparisons) {
      std::vector<Panel> strip = stripFor(*comparison);
      const auto [known, isNew] = stripOf.try_emplace(identityOf(strip), sheet.strips.size());
      if (isNew) {
        noteFigures(sheet, strip.front());
        sheet.strips.push_back(std::move(strip));
        platforms.emplace_back();
      }
      std::vector<Platform>& shared = platforms[known->second];
      addOnce(shared, comparison->type->platform);
      const std::string tag(comparison->isWaived ? "waived" : nameOf(comparison->verdict));
      addOnce(sheet.tags, tag);
    }
    for (std::size_t i = 0; i < platforms.size(); ++i) {
      for (Panel& panel : sheet.strips[i]) panel.platforms = describePlatforms(platforms[i]);
    }
    return sheet;
  }

 private:
  /// Gives a key that is equal for two strips if they would look the same.
  std::string identityOf(const std::vector<Panel>& strip) {
    std::string identity;
    for (const Panel& panel : strip) {
      identity += fmt::format("{}\n{}\n{}\n{}\n{}\n", page_.addMap(panel), panel.title, panel.summary, panel.error,
                              fmt::join(panel.remarks, "\n"));
    }
    return identity;
  }

  std::vector<Panel> stripFor(const native::Comparison& comparison) {
    const TypeLayout& type = *comparison.type;
    Panel ours;
    if (type.error || layoutIn(type, comparison.view) != nullptr) {
      ours = panelOf(type, comparison.view);
    }
    ours.title = fmt::format("C#, {}", nameOf(comparison.view));
    ours.summary = fmt::format("{}{}{}", nameOf(comparison.verdict), ours.summary.empty() ? "" : ": ", ours.summary);
    if (!comparison.reason.empty()) ours.remarks.push_back(comparison.reason);
    if (comparison.verdict == native::Verdict::Match) {
      for (const native::Assumption& each : comparison.assumptions)
        ours.remarks.push_back("It assumes: " + each.message);
    }
    if (comparison.record == nullptr) return {ours};

    const native::Record& record = *comparison.record;
    Panel theirs = draw(record);
    theirs.title = "C: " + record.name;
    theirs.summary = summarize(Layout{.size = record.size, .alignment = record.alignment});
    if (!record.place.file.empty()) theirs.remarks.push_back(toString(record.place));
    for (const native::Difference& difference : comparison.differences) {
      ours.remarks.push_back(difference.message);
      if (difference.field != nullptr)
        ours.marks.push_back({std::string(sourceNameOfField(difference.field->decl->name)), difference.message});
      if (difference.nativeField != nullptr) theirs.marks.push_back({difference.nativeField->name, difference.message});
    }
    return {ours, theirs};
  }

  Panel draw(const native::Record& record) {
    Panel panel;
    for (const auto& [field, offset, isInUnion] : namedFieldsOf(record)) {
      const native::CType& type = *field->type;
      panel.rows.push_back({.offset = offset,
                            .size = field->size,
                            .type = type.spelling,
                            .name = field->name,
                            .note = field->bitWidth > 0 ? counted(field->bitWidth, "bit") : ""});
      const bool opens = type.record != nullptr && type.form == native::Form::Record && !type.isArray;
      panel.insides.push_back(opens ? insideOf(*type.record) : -1);
    }
    addHoles(panel, record.size);
    return panel;
  }

  int insideOf(const native::Record& record) {
    const auto [known, isNew] = insides_.try_emplace(&record, -1);
    if (isNew) known->second = page_.addMap(draw(record));
    return known->second;
  }

  HtmlPage& page_;
  std::map<const native::Record*, int> insides_;
};

}  // namespace

void writeCrosscheckHtml(io::Sink& sink, const check::HeaderGate& gate, const Snapshot& snapshot) {
  const native::CrosscheckResult& result = gate.result;
  std::vector<std::vector<const native::Comparison*>> types;
  std::map<std::string, std::size_t> placeOf;
  for (const native::Comparison& comparison : result.comparisons) {
    const auto [known, isNew] = placeOf.try_emplace(reflectionName(*comparison.type->type), types.size());
    (isNew ? types.emplace_back() : types[known->second]).push_back(&comparison);
  }
  // Types that do not match everywhere come first.
  const auto matching = std::ranges::stable_partition(types, [](const auto& comparisons) {
    return std::ranges::any_of(comparisons, [](const auto* each) { return each->verdict != native::Verdict::Match; });
  });

  FindingsByType findings(gate.outcome.findings);
  HtmlPage page;
  page.title = "C# beside C";
  page.summary = fmt::format("{} of {} match everywhere, for {}.", withThousands(std::ssize(matching)),
                             counted(std::ssize(types), "type"), describePlatforms(snapshot.platforms()));
  NativeSheets sheets(page);
  for (const std::vector<const native::Comparison*>& comparisons : types) {
    Sheet sheet = sheets.sheetFor(comparisons);
    sheet.findings = findings.take(reflectionName(*comparisons.front()->type->type));
    page.add(sheet);
  }
  page.findings = findings.rest();
  if (!result.functions.empty() || !result.constants.empty()) page.notes.push_back(check::noteOnComparisons(result));
  std::vector<std::string> unpaired;
  unpaired.reserve(result.unpaired.size());
  for (const native::UnpairedType& type : result.unpaired) unpaired.push_back(type.name);
  if (!unpaired.empty()) page.notes.push_back(fmt::format("Without a partner in C: {}.", fmt::join(unpaired, ", ")));
  page.notes.insert(page.notes.end(), result.notes.begin(), result.notes.end());
  page.notes.insert(page.notes.end(), snapshot.platformNotes().begin(), snapshot.platformNotes().end());
  page.write(sink);
}

}  // namespace clrlayout::report
