#pragma once

#include <span>

#include "layout/diagnostics/rules.h"
#include "layout/report/formats/terminal.h"

/// What `explain` prints.
namespace clrlayout::report {

/// Gives the rule's section of docs/rules.md, without its heading. The text is only ever shown.
std::string_view pageOf(const Rule& rule);

void writeRuleList(Terminal& terminal);
void writeRulePage(Terminal& terminal, const Rule& rule);
void writeRulesJson(io::Sink& sink, std::span<const Rule> rules);

}  // namespace clrlayout::report
