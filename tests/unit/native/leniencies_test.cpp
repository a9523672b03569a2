// The manual's page on matching, held to the table of leniencies and to the comparer.
#include <fmt/core.h>

#include <set>

#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

/// A row of the page's table: the name, what it lets through, and an example on each side.
std::vector<std::vector<std::string>> leniencyRowsOfTheManual() {
  const std::string page = test::readRepositoryFile("docs/crosscheck-matching.md");
  const std::size_t start = page.find("## Leniencies");
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line :
       split(std::string_view(page).substr(start, page.find("\n## ", start) - start), "\n")) {
    if (!line.starts_with("| `")) continue;
    const std::vector<std::string_view> cells = split(line, "|");
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

std::string withoutBackticks(const std::string& cell) {
  return cell.substr(1, cell.size() - 2);
}

std::set<std::string> rulesOf(const auto& comparison) {
  std::set<std::string> rules;
  for (const Assumption& each : comparison.assumptions) rules.emplace(nameOf(each.rule));
  return rules;
}

TEST(LenienciesTest, TheManualHasEachRowOfTheTable) {
  std::vector<std::pair<std::string, std::string>> shown;
  for (const auto& row : leniencyRowsOfTheManual()) shown.emplace_back(withoutBackticks(row.at(0)), row.at(1));
  std::vector<std::pair<std::string, std::string>> table;
  table.reserve(Leniencies::kSize);
  for (const LeniencyRow& row : Leniencies::kRows) table.emplace_back(row.name, row.summary);
  EXPECT_EQ(shown, table);
}

using LeniencyExamplesTest = ClangTest;

TEST_F(LeniencyExamplesTest, EachExampleOfTheManualMatchesOnItsRuleAlone) {
  request.targets = {"linux-arm64"};
  for (const auto& row : leniencyRowsOfTheManual()) {
    const std::string rule = withoutBackticks(row.at(0));
    // This one takes a P/Invoke and the system's headers. ComparerTest has its case.
    if (rule == nameOf(Leniency::GenericAddress)) continue;
    const CrosscheckResult& result =
        check(withoutBackticks(row.at(3)), "#include <stdint.h>\n" + withoutBackticks(row.at(2)));
    if (!result.constants.empty()) {
      EXPECT_THAT(rulesOf(result.constants[0]), testing::ElementsAre(rule));
      continue;
    }
    if (!result.functions.empty()) {
      EXPECT_THAT(rulesOf(result.functions[0]), testing::ElementsAre(rule));
      continue;
    }
    ASSERT_FALSE(result.comparisons.empty()) << rule;
    EXPECT_EQ(nameOf(result.comparisons[0].verdict), "match") << rule;
    EXPECT_THAT(rulesOf(result.comparisons[0]), testing::ElementsAre(rule));
  }
}

struct AssumptionsCase {
  std::string name;
  /// The fields of a struct S on each side.
  std::string csharp;
  std::string header;
  std::set<std::string> rules;
};

class AssumptionsTest : public ClangTest, public testing::WithParamInterface<AssumptionsCase> {};

TEST_P(AssumptionsTest, AMatchListsJustWhatItRestsOn) {
  const CrosscheckResult& result = check(fmt::format("unsafe struct S {{ {} }}", GetParam().csharp),
                                         fmt::format("#include <stdint.h>\nstruct S {{ {} }};", GetParam().header));
  const Comparison& comparison = result.comparisons.at(0);
  ASSERT_EQ(nameOf(comparison.verdict), "match") << comparison.differences.at(0).message;
  EXPECT_EQ(rulesOf(comparison), GetParam().rules);
}

std::vector<AssumptionsCase> assumptionsCases() {
  return {
      {"OrdinaryRightFields", "IntPtr p; E e; fixed int v[3]; CLong n; Action run; string text; enum E { A }",
       "void *p; int e; int v[3]; long n; void (*run)(void); const char *text;"},
      {"FrameworkTypes", "Guid id; Vector3 at; Half h; Int128 big; System.Runtime.Intrinsics.Vector128<float> lanes;",
       "struct { uint32_t Data1; uint16_t Data2, Data3; uint8_t Data4[8]; } id; float at[3]; _Float16 h; __int128 big;"
       "float __attribute__((vector_size(16))) lanes;"},
      {"RegroupedAndRenamed", "int MinX, MinY, v0, v1, other; P at; struct P { int z, w; }",
       "struct { int x, y; } min; int v[2], n, z, w;"},
      {"FillersOfOneName", "byte a; fixed byte _pad[3]; uint dwReserved;", "char a, _pad[3]; uint32_t dwReserved;"},
      {"SplitInteger", "uint count, flags;", "uint64_t length;", {"split-integer"}},
      {"SplitIntegerWithLowInAName", "uint count, overflow;", "uint64_t length;", {"split-integer"}},
      {"DataOnAFiller", "int a, added;", "int a, reserved;", {"filler"}},
      {"FillerOnData", "int a, reserved;", "int a, b;", {"filler"}},
      {"ThoseOfANestedType",
       "P at; struct P { uint lo, hi; }",
       "struct P { uint64_t v; } __attribute__((packed, aligned(4))) at;",
       {"split-integer"}},
      {"DecimalForIntegers",
       "decimal d;",
       "struct { uint16_t a; uint8_t b, c; uint32_t hi; uint64_t lo; } d;",
       {"raw-bytes"}},
      {"BytesForALongDouble", "fixed byte d[16];", "long double d;", {"raw-bytes"}},
      {"FirstOfAFlexibleArrayOfPointers",
       "long n; IntPtr items;",
       "int64_t n; struct item *items[];",
       {"flexible-array"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Bindings, AssumptionsTest, testing::ValuesIn(assumptionsCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
