#include "layout/analysis/ranking.h"

#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::analysis {
namespace {

struct RankingCase {
  std::string name;
  RankingOptions options;
  std::string types;

  friend void PrintTo(const RankingCase& each, std::ostream* out) { *out << each.name; }
};

std::vector<RankingCase> rankingCases() {
  using Key = RankingOptions::Key;
  return {
      {"BySize", {}, "Tail Loose Plain Handle Flag Lost"},
      {"ByPadding", {.key = Key::Padding, .top = 2}, "Loose Tail"},
      {"BySaving", {.key = Key::Saving, .top = 2}, "Loose Flag"},
      {"ByName", {.key = Key::Name}, "Flag Handle Loose Lost Plain Tail"},
      {"ByDeclaration", {.key = Key::Declaration}, "Loose Tail Handle Flag Plain Lost"},
      {"Differing", {.onlyDiffering = true}, "Handle"},
      {"Blittable", {.onlyBlittable = true}, "Tail Loose Handle"},
      {"StructsThatAreNotBlittable", {.shape = Shape::Struct, .onlyNotBlittable = true}, "Flag"},
      {"Classes", {.shape = Shape::Class}, "Plain"},
      {"Failing", {.onlyFailing = true}, "Lost"},
      {"MinSize", {.minSize = 25}, "Tail"},
      {"MinPadding", {.minPadding = 7}, "Tail Loose"},
      {"MinSaving", {.minSaving = 1}, "Loose"},
      {"TopZero", {.top = 0}, ""},
  };
}

class RankingTest : public testing::TestWithParam<RankingCase> {};

TEST_P(RankingTest, ListsTheseTypes) {
  test::TestInputs inputs(
      "struct Loose { byte a; long b; byte c; } struct Tail { long a, b, c; byte d; } struct Handle { nint value; }"
      "struct Flag { bool on; } class Plain { int x; } struct Lost { Missing m; }");
  std::string names;
  for (const TypeFigures& type : rankTypes(inputs.snapshot({.targets = {"win-x64,win-x86"}}), GetParam().options)) {
    names += (names.empty() ? "" : " ") + type.entry->name;
  }
  EXPECT_EQ(names, GetParam().types);
}

INSTANTIATE_TEST_SUITE_P(Options, RankingTest, testing::ValuesIn(rankingCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::analysis
