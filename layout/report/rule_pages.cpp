#include "layout/report/rule_pages.h"

#include <fmt/core.h>

#include "layout/io/text.h"
#include "layout/report/diagnostics_json.h"

namespace clrlayout::report {

void writeRuleList(Terminal& terminal) {
  Table table("llll");
  for (const check::Rule& rule : check::allRules()) {
    table.add({std::string(rule.code.id), std::string(rule.code.name), toLower(rule.level), std::string(rule.summary)});
  }
  table.writeTo(terminal);
  terminal.endLine().line("'clrlayout explain CODE' prints a rule's page.", Style::Faint);
}

void writeRulePage(Terminal& terminal, const check::Rule& rule) {
  terminal.line(fmt::format("{} {}", rule.code.id, rule.code.name), Style::Bold).endLine();
  bool isCode = false;
  for (std::size_t start = 0; start < rule.page.size();) {
    const std::size_t end = std::min(rule.page.find('\n', start), rule.page.size());
    std::string_view line = rule.page.substr(start, end - start);
    start = end + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("```")) {
      isCode = !isCode;
    } else {
      terminal.spaces(isCode && !line.empty() ? 4 : 0).line(line, isCode ? Style::Cyan : Style::Plain);
    }
  }
}

void writeRulesJson(io::Sink& sink, std::span<const check::Rule> rules) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("rules").beginArray();
  for (const check::Rule& rule : rules) {
    json.beginObject().key("code").string(rule.code.id).key("name").string(rule.code.name);
    json.key("level")
        .string(toLower(rule.level))
        .key("summary")
        .string(rule.summary)
        .key("page")
        .string(rule.page)
        .end();
  }
  json.end().end();
}

}  // namespace clrlayout::report
