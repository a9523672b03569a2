#include <fmt/core.h>

#include "layout/report/diff/diff.h"

namespace clrlayout::report {

namespace {

Style styleOfDifference(baseline::TypeDiff::Kind kind) {
  switch (kind) {
    case baseline::TypeDiff::Kind::Changed: return Style::Yellow;
    case baseline::TypeDiff::Kind::Added: return Style::Green;
    case baseline::TypeDiff::Kind::Removed: return Style::Red;
    case baseline::TypeDiff::Kind::Retyped: break;
  }
  return Style::Cyan;
}

}  // namespace

void writeDiffText(Terminal& terminal, const baseline::Versions& versions) {
  for (const baseline::TypeDiff& type : versions.diff.types) {
    terminal.write(nameOf(type.kind), styleOfDifference(type.kind)).spaces(1);
    terminal.write(fmt::format("{} {}", nameOf(type.type().shape), type.type().title()), Style::Bold);
    if (type.type().location.hasLine()) terminal.spaces(2).write(toString(type.type().location), Style::Faint);
    terminal.endLine();
    for (const baseline::VariantDiff& variant : type.variants) {
      terminal.spaces(2).line(describePlatforms(variant.platforms), Style::Faint);
      for (const std::string& line : linesOf(variant)) terminal.spaces(4).line(line);
    }
    terminal.endLine();
  }
  terminal.line(summarize(versions.diff), versions.fails() ? Style::Red : Style::Green);
  for (const std::string& note : versions.notes) terminal.line(note, Style::Faint);
}

}  // namespace clrlayout::report
