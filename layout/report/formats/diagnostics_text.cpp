#include "layout/report/formats/diagnostics_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::size_t kDetailIndent = 4;

std::string tabsToSpaces(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  return spaced;
}

/// Generated files can be one long line, so only the part near the caret is shown.
void writeSourceLine(Terminal& terminal, std::string_view line, std::size_t caret) {
  constexpr std::size_t kContext = 100;
  if (trim(line).empty()) return;
  const std::size_t start = std::min(caret, std::max(line.find_first_not_of(" \t"), caret - std::min(caret, kContext)));
  const std::string before = tabsToSpaces(line.substr(start, caret - start));
  terminal.spaces(kDetailIndent).write(before).line(tabsToSpaces(line.substr(caret, kContext)));
  terminal.spaces(kDetailIndent + displayWidth(before)).line("^", Style::Green);
}

Style styleOf(Severity severity) {
  if (severity == Severity::Error) return Style::Red;
  return severity == Severity::Warning ? Style::Yellow : Style::Cyan;
}

void writePlace(Terminal& terminal, const std::string& where) {
  terminal.write(where.empty() ? "clrlayout" : where, Style::Bold).write(": ");
}

void writeNote(Terminal& terminal, const Note& note) {
  terminal.spaces(kDetailIndent).write("note: ", Style::Faint);
  if (note.location.file != nullptr) terminal.write(toString(note.location)).write(": ");
  terminal.line(note.message);
}

}  // namespace

void writeDiagnostics(Terminal& terminal, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    writePlace(terminal, toString(diagnostic.location));
    terminal.write(fmt::format("{} {}", nameOf(diagnostic.severity), ruleOf(diagnostic.code).id),
                   styleOf(diagnostic.severity));
    terminal.write(": ")
        .write(diagnostic.message)
        .line(fmt::format(" [{}]", ruleOf(diagnostic.code).name), Style::Faint);
    const SourcePosition position = positionOf(diagnostic.location);
    writeSourceLine(terminal, position.lineText, position.before.size());
    if (!diagnostic.platforms.empty()) {
      terminal.spaces(kDetailIndent).write("for: ", Style::Faint).line(describePlatforms(diagnostic.platforms));
    }
    for (const Note& note : diagnostic.notes) writeNote(terminal, note);
    if (!diagnostic.fix.description.empty()) {
      terminal.spaces(kDetailIndent).write("fix: ", Style::Faint).line(diagnostic.fix.description);
    }
    if (!diagnostic.fix.command.empty())
      terminal.spaces(kDetailIndent).write("run: ", Style::Faint).line(diagnostic.fix.command);
  }
}

void writeError(Terminal& terminal, const InputError& error) {
  writePlace(terminal, error.where);
  terminal.write("error", Style::Red).write(": ");
  std::size_t indent = 0;
  for (const std::string_view line : split(error.what(), "\n")) {
    terminal.spaces(indent).line(line);
    indent = kDetailIndent;
  }
  writeSourceLine(terminal, error.lineText, error.before.size());
}

}  // namespace clrlayout::report
