#include "layout/check/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "layout/io/text.h"

namespace clrlayout {
namespace embedded {
std::string_view rulesManual();
}

namespace check {
namespace {

/// A section reads "## CODE name", a blank line, and then "Level. Summary." on a line of its own.
std::vector<Rule> readRulesManual() {
  constexpr std::string_view kHeading = "\n## CL";
  const std::string_view manual = embedded::rulesManual();
  std::vector<Rule> rules;
  for (std::size_t start = manual.find(kHeading); start != std::string_view::npos;) {
    const std::size_t next = manual.find(kHeading, start + 1);
    const std::string_view section = trim(manual.substr(start, next - start));
    const std::size_t headingEnd = section.find('\n');
    const std::vector<std::string_view> heading = split(section.substr(0, headingEnd), " ");
    const std::string_view page = trim(section.substr(headingEnd));
    const std::string_view lead = trim(page.substr(0, page.find('\n')));
    const std::size_t stop = lead.find('.');
    rules.push_back({{heading.at(1), heading.at(2)}, lead.substr(0, stop), trim(lead.substr(stop + 1)), page});
    start = next;
  }
  return rules;
}

}  // namespace

std::span<const Rule> allRules() {
  static const std::vector<Rule> rules = readRulesManual();
  return rules;
}

const Rule& findRule(std::string_view word, SourceLocation place) {
  std::vector<std::string_view> names;
  for (const Rule& rule : allRules()) {
    if (equalsIgnoringCase(word, rule.code.id) || equalsIgnoringCase(word, rule.code.name)) return rule;
    names.push_back(rule.code.name);
  }
  throw InputError(
      fmt::format("unknown rule '{}'{}\n'clrlayout explain' lists the rules.", word, suggestion(word, names)), place);
}

Code adjustableRule(std::string_view word, SourceLocation place) {
  const Code code = findRule(word, place).code;
  if (code == codes::kExpectationUnmatched) {
    throw InputError(fmt::format("{} is always an error; correct or remove the expectation", code.name), place);
  }
  return code;
}

}  // namespace check
}  // namespace clrlayout
