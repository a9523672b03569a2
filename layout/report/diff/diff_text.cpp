#include <fmt/core.h>

#include "layout/report/diff/diff.h"

namespace clrlayout::report {

void writeDiffText(Terminal& terminal, const baseline::Versions& versions) {
  constexpr std::array kStyleOfKind{Style::Yellow, Style::Green, Style::Red, Style::Cyan};
  for (const baseline::TypeDiff& type : versions.diff.types) {
    terminal.write(nameOf(type.kind), kStyleOfKind.at(static_cast<std::size_t>(type.kind))).spaces(1);
    terminal.write(fmt::format("{} {}", nameOf(type.type().shape), titleOf(type)), Style::Bold);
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
