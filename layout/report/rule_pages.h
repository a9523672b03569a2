#pragma once

#include <span>

#include "layout/check/rules.h"
#include "layout/report/terminal.h"

/// What `explain` prints.
namespace clrlayout::report {

void writeRuleList(Terminal& terminal);
void writeRulePage(Terminal& terminal, const check::Rule& rule);
void writeRulesJson(io::Sink& sink, std::span<const check::Rule> rules);

}  // namespace clrlayout::report
