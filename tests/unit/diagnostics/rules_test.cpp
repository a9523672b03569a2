#include "layout/diagnostics/rules.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "layout/support/text.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

TEST(RulesTest, TheManualHasExactlyTheRulesOfTheTable) {
  std::vector<std::string> expected;
  for (const Rule& rule : allRules()) {
    const std::string_view level = nameOf(rule.level);
    expected.push_back(fmt::format("## {} {}", rule.id, rule.name));
    expected.push_back(fmt::format("{}{}. {}", toUpper(level.substr(0, 1)), level.substr(1), rule.summary));
  }
  const std::string manual = test::readRepositoryFile("docs/rules.md");
  const std::vector<std::string_view> lines = split(manual, "\n");
  std::vector<std::string> found;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    if (lines[i].starts_with("## CL")) found.insert(found.end(), {std::string(lines[i]), std::string(lines[i + 1])});
  }
  EXPECT_EQ(found, expected);
}

TEST(RulesTest, FindsARuleByIdOrNameInAnyCase) {
  EXPECT_EQ(findRule("cl1001").code, Code::LoadFailure);
  EXPECT_EQ(findRule("Load-Failure").code, Code::LoadFailure);
  EXPECT_THAT([] { findRule("load-failur"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("'load-failure'")));
}

TEST(RulesTest, AnExpectationThatGuardsNothingCannotBeSilenced) {
  EXPECT_EQ(adjustableRule("CL2002", {}), Code::ExpectationFailed);
  EXPECT_THROW(adjustableRule("CL2003", {}), InputError);
}

}  // namespace
}  // namespace clrlayout
