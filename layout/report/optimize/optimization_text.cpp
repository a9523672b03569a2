#include <fmt/format.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/report/formats/patch.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/report/optimize/optimization.h"
#include "layout/report/pictures/summary.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using optimize::Advice;

void writeAdviceLine(Terminal& terminal, std::string_view label, std::string_view text, Style style = Style::Plain) {
  terminal.spaces(2).write(label, style).write(": ").line(text);
}

void writeSaving(Terminal& terminal, const analysis::Saving& saving, std::size_t indent) {
  for (const std::string& line : analysis::describeEach(saving)) terminal.spaces(indent).line(line);
}

void writeOrder(Terminal& terminal, const Advice& advice) {
  std::vector<std::string_view> names;
  std::vector<std::string_view> moved;
  for (const std::string& name : advice.order.names) {
    names.push_back(sourceNameOfField(name));
    if (advice.order.moved.contains(name)) moved.push_back(names.back());
  }
  writeAdviceLine(terminal, "order", fmt::format("{} (moves {})", fmt::join(names, ", "), fmt::join(moved, ", ")),
                  Style::Green);
  writeSaving(terminal, *advice.saving, 4);
  if (!advice.isSmallest) terminal.spaces(4).line("the search was cut short, so a smaller order may exist");
  if (!advice.hasFewestMoves) terminal.spaces(4).line("the search was cut short, so fewer moves may do");
}

void writeAdvice(Terminal& terminal, const Advice& advice) {
  terminal.write(keywordOf(*advice.entry->layouts.front())).spaces(1).write(titleOf(*advice.entry), Style::Bold);
  if (const std::string place = toString(locationOf(*advice.entry)); !place.empty())
    terminal.spaces(2).write(place, Style::Faint);
  terminal.endLine();
  if (!advice.order.names.empty()) writeOrder(terminal, advice);
  if (advice.verdict == Advice::Verdict::LeftAlone) {
    writeAdviceLine(terminal, "left alone", describe(*advice.obstacle), Style::Yellow);
  } else if (advice.verdict == Advice::Verdict::Follows) {
    terminal.spaces(2).line("shrinks with the types inside it");
    if (advice.noGain) terminal.spaces(2).line(describeNoGain(advice));
    writeSaving(terminal, *advice.saving, 4);
  } else if (advice.verdict == Advice::Verdict::Unchanged) {
    writeAdviceLine(terminal, "nothing to gain", describeNoGain(advice));
  }
  if (advice.byAuto) {
    writeAdviceLine(terminal, "consider", "[StructLayout(LayoutKind.Auto)], if it never reaches native code",
                    Style::Cyan);
    writeSaving(terminal, *advice.byAuto, 4);
  }
  if (advice.byEnums) {
    std::vector<std::string> enums;
    for (const auto& each : advice.byEnums->enums) {
      enums.push_back(fmt::format("enum {} : {}", each.decl->name, clrlayout::keywordOf(each.underlying)));
    }
    writeAdviceLine(terminal, "consider",
                    fmt::format("{}, with the fields in their best order", fmt::join(enums, " and ")), Style::Cyan);
    writeSaving(terminal, *advice.byEnums, 4);
  }
  terminal.endLine();
}

bool isWorthTelling(const Advice& advice, const OptimizationOptions& options) {
  return options.areTypesNamed || advice.verdict != Advice::Verdict::Unchanged || advice.byAuto || advice.byEnums;
}

void writePlanTotals(Terminal& terminal, const optimize::Plan& plan, bool isWritten) {
  const auto countOf = [&](optimize::NoGain reason) {
    return std::ranges::count(plan.advice, reason, &Advice::noGain);
  };
  const std::int64_t reordered = plan.count(Advice::Verdict::Reordered);
  terminal.write(fmt::format("{} {} of {}", isWritten ? "Reordered" : "Would reorder", withThousands(reordered),
                             counted(std::ssize(plan.advice), "type")));
  if (reordered > 0) terminal.write(", in " + counted(std::ssize(plan.files), "file"));
  if (const std::int64_t left = plan.count(Advice::Verdict::LeftAlone)) {
    terminal.write(fmt::format("; {} left alone", withThousands(left)));
  }
  if (const std::int64_t narrow = countOf(optimize::NoGain::OnlyOn32BitTargets)) {
    terminal.write(fmt::format("; {} would gain only on 32-bit targets (--target names them)", withThousands(narrow)));
  }
  if (const std::int64_t byRuntime = countOf(optimize::NoGain::RuntimeReorders)) {
    terminal.write(fmt::format("; the runtime already reorders {}", withThousands(byRuntime)));
  }
  terminal.line(".");
}

}  // namespace

void writeOptimization(Terminal& terminal, io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                       const OptimizationOptions& options) {
  for (const Advice& advice : plan.advice) {
    if (isWorthTelling(advice, options)) writeAdvice(terminal, advice);
  }
  writePatch(terminal, sink, plan.files, options.isWritten ? PatchUse::ToRead : PatchUse::ToApply);
  if (!plan.files.empty()) terminal.endLine();
  writePlanTotals(terminal, plan, options.isWritten);
  if (!options.command.empty()) {
    terminal.line(options.commandAppliesAll
                      ? "To apply the diff:"
                      : "To apply a part of the diff, name its types. For the one that saves most:");
    terminal.spaces(2).line(options.command);
  }
  terminal.line(fmt::format("For {}.", describePlatforms(snapshot.platforms())), Style::Faint);
  writePlatformNotes(terminal, snapshot);
}

}  // namespace clrlayout::report
