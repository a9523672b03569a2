#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/model/type_name.h"
#include "layout/report/comparison_html.h"
#include "layout/report/diff/diff.h"
#include "layout/report/findings/findings.h"
#include "layout/report/layouts/layout_html.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// Draws one side of a diff. Without its baseline, nested structs stay closed.
class BaselinePanels {
 public:
  BaselinePanels(HtmlPage& page, std::string name, const baseline::Baseline* recorded)
      : page_(page), name_(std::move(name)), recorded_(recorded) {}

  Panel panelFor(const baseline::Variant* variant, LayoutView view, const baseline::VariantDiff& diff) {
    Panel panel;
    if (variant != nullptr && variant->layoutIn(view)) {
      const baseline::RecordedLayout& layout = *variant->layoutIn(view);
      panel = draw(layout, view, variant->platforms.front(), 0);
      panel.summary = summarize(Layout{.size = layout.size, .alignment = layout.alignment});
      if (view == LayoutView::Managed && variant->heapSize > 0) {
        panel.summary += fmt::format("; {} on the heap", withThousands(variant->heapSize));
      }
    } else if (variant != nullptr && variant->error) {
      panel.error = describe(*variant->error);
    } else if (variant != nullptr && variant->values) {
      panel.summary = fmt::format("{} of {}", counted(std::ssize(variant->values->members), "member"),
                                  variant->values->underlyingType);
    } else {
      panel.summary = variant == nullptr ? "does not exist" : "has no marshaled layout";
    }
    panel.title = name_ + (view == LayoutView::Marshaled ? ", marshaled" : "");
    panel.platforms = describePlatforms(diff.platforms);
    for (const baseline::Change& change : diff.changes) {
      if (change.view.value_or(view) != view) continue;
      for (const std::string& field : {change.field, change.otherField}) {
        if (!field.empty()) panel.marks.push_back({std::string(sourceNameOfField(field)), messageOf(change)});
      }
    }
    return panel;
  }

 private:
  Panel draw(const baseline::RecordedLayout& layout, LayoutView view, Platform platform, int depth) {
    Panel panel;
    for (const baseline::RecordedField& field : layout.fields) {
      panel.rows.push_back({.offset = field.offset,
                            .size = field.size,
                            .type = field.type,
                            .name = std::string(sourceNameOfField(field.name))});
      panel.insides.push_back(insideOf(field, view, platform, depth));
    }
    addHoles(panel, layout.size);
    return panel;
  }

  /// Gives the number of the map of the struct in a field, or -1 if the field cannot be opened.
  int insideOf(const baseline::RecordedField& field, LayoutView view, Platform platform, int depth) {
    if (recorded_ == nullptr || depth > limits::kDependencyDepth) return -1;
    const std::span<const baseline::RecordedType> types = recorded_->named(field.type);
    const baseline::Variant* variant =
        types.size() == 1 && types[0].shape == Shape::Struct ? types[0].on(platform) : nullptr;
    if (variant == nullptr || !variant->layoutIn(view) || variant->layoutIn(view)->size != field.size) return -1;
    const baseline::RecordedLayout& layout = *variant->layoutIn(view);
    const auto [known, isNew] = insides_.try_emplace({&layout, platform.target, platform.runtime}, -1);
    if (isNew) known->second = page_.addMap(draw(layout, view, platform, depth + 1));
    return known->second;
  }

  HtmlPage& page_;
  std::string name_;
  const baseline::Baseline* recorded_;
  std::map<std::tuple<const baseline::RecordedLayout*, Target, Runtime>, int> insides_;
};

bool drawAlike(const baseline::RecordedLayout& a, const baseline::RecordedLayout& b) {
  const auto drawn = [](const baseline::RecordedField& field) {
    return std::tie(field.offset, field.size, field.name, field.type);
  };
  return a.size == b.size && a.alignment == b.alignment && std::ranges::equal(a.fields, b.fields, {}, drawn, drawn);
}

/// The marshaled layouts get pictures of their own only where those would show something more.
bool needsMarshaledStrip(const baseline::VariantDiff& diff) {
  const auto differs = [](const baseline::Variant* side) {
    return side != nullptr && side->marshaled && !drawAlike(*side->marshaled, *side->managed);
  };
  const auto isMarshaled = [](const baseline::Change& change) { return change.view == LayoutView::Marshaled; };
  return differs(diff.before) || differs(diff.after) || std::ranges::any_of(diff.changes, isMarshaled);
}

Sheet sheetOfChange(const baseline::TypeDiff& type, BaselinePanels& older, BaselinePanels& newer) {
  Sheet sheet{.name = type.type().title(),
              .kind = std::string(nameOf(type.type().shape)),
              .place = toString(type.type().location),
              .tags = {std::string(nameOf(type.kind))}};
  for (const baseline::VariantDiff& variant : type.variants) {
    for (const LayoutView view : {LayoutView::Managed, LayoutView::Marshaled}) {
      if (view == LayoutView::Marshaled && !needsMarshaledStrip(variant)) continue;
      std::vector<Panel>& strip = sheet.strips.emplace_back();
      strip.push_back(older.panelFor(variant.before, view, variant));
      strip.push_back(newer.panelFor(variant.after, view, variant));
      if (view == LayoutView::Marshaled) continue;
      if (!variant.changes.empty()) strip.back().remarks = linesOf(variant);
      sheet.size = std::max(sheet.size, (variant.after != nullptr ? variant.after : variant.before)->heapSize);
      noteFigures(sheet, variant.after != nullptr ? strip.back() : strip.front());
    }
  }
  return sheet;
}

}  // namespace

void writeDiffHtml(io::Sink& sink, const baseline::Versions& versions) {
  HtmlPage page;
  page.title = fmt::format("Layout changes from {} to {}", versions.before.file.path, versions.after.file.path);
  page.summary = summarize(versions.diff);
  page.notes = versions.notes;
  BaselinePanels older(page, "Old", &versions.before.recorded);
  BaselinePanels newer(page, "New", &versions.after.recorded);
  FindingsByType findings(versions.diagnostics);
  for (const baseline::TypeDiff& type : versions.diff.types) {
    Sheet sheet = sheetOfChange(type, older, newer);
    sheet.findings = findings.take(sheet.name);
    tagByFindings(sheet);
    page.add(sheet);
  }
  page.findings = findings.rest();
  page.write(sink);
}

void writeCheckHtml(io::Sink& sink, check::Gate& gate) {
  HtmlPage page;
  page.title = gate.outcome.fails() ? "Layout check: failed" : "Layout check: passed";
  page.summary = summarize(gate.outcome);
  page.notes = gate.outcome.notes;
  BaselinePanels older(page, "Baseline", nullptr);
  BaselinePanels newer(page, "Now", nullptr);
  for (const baseline::TypeDiff& type : gate.diff ? std::span(gate.diff->types) : std::span<baseline::TypeDiff>()) {
    if (type.kind == baseline::TypeDiff::Kind::Added) continue;
    Sheet sheet = sheetOfChange(type, older, newer);
    sheet.name += " against the baseline";
    page.add(sheet);
  }
  // The types with the gravest findings come first.
  std::map<std::string_view, int> gravity;
  for (const Diagnostic& finding : gate.outcome.findings) {
    gravity[finding.type] = std::max(gravity[finding.type], 1 + static_cast<int>(finding.severity));
  }
  std::vector<TypeEntry> types = gate.snapshot().types();
  std::ranges::stable_sort(types, std::greater<>(), [&](const TypeEntry& entry) {
    const auto found = gravity.find(entry.name);
    return found != gravity.end() ? found->second : 0;
  });
  addLayouts(page, gate.snapshot(), types, gate.outcome.findings);
  page.write(sink);
}

}  // namespace clrlayout::report
