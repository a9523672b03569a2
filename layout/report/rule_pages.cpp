#include "layout/report/rule_pages.h"

#include <fmt/core.h>

#include "layout/report/formats/diagnostics_json.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::embedded {
std::string_view rulesManual();
}

namespace clrlayout::report {

std::string_view pageOf(const Rule& rule) {
  const std::string_view manual = embedded::rulesManual();
  const std::size_t heading = manual.find(fmt::format("\n## {} ", rule.id));
  invariant(heading != std::string_view::npos, "every rule has a section in the manual");
  const std::size_t start = manual.find('\n', heading + 1);
  return trim(manual.substr(start, manual.find("\n## CL", start) - start));
}

void writeRuleList(Terminal& terminal) {
  Table table("llll");
  for (const Rule& rule : allRules()) {
    table.add(
        {std::string(rule.id), std::string(rule.name), std::string(nameOf(rule.level)), std::string(rule.summary)});
  }
  table.writeTo(terminal);
  terminal.endLine().line("'clrlayout explain CODE' prints a rule's page.", Style::Faint);
}

void writeRulePage(Terminal& terminal, const Rule& rule) {
  terminal.line(fmt::format("{} {}", rule.id, rule.name), Style::Bold).endLine();
  const std::string_view page = pageOf(rule);
  bool isCode = false;
  for (std::size_t start = 0; start < page.size();) {
    const std::size_t end = std::min(page.find('\n', start), page.size());
    std::string_view line = page.substr(start, end - start);
    start = end + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("```")) {
      isCode = !isCode;
    } else {
      terminal.spaces(isCode && !line.empty() ? 4 : 0).line(line, isCode ? Style::Cyan : Style::Plain);
    }
  }
}

void writeRulesJson(io::Sink& sink, std::span<const Rule> rules) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("rules").beginArray();
  for (const Rule& rule : rules) {
    json.beginObject().key("code").string(rule.id).key("name").string(rule.name);
    json.key("level")
        .string(nameOf(rule.level))
        .key("summary")
        .string(rule.summary)
        .key("page")
        .string(pageOf(rule))
        .end();
  }
  json.end().end();
}

}  // namespace clrlayout::report
