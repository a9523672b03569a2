#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kSource = R"(
    namespace App.One { struct Point { int x, y; } class Outer { struct Inner { byte b; } } struct Twin { } }
    namespace App.Two { struct Twin { } struct Broken { Gone g; } struct Pair<T> { T a, b; } })";

std::vector<std::string> titlesOf(std::span<const TypeEntry> entries) {
  std::vector<std::string> titles;
  for (const TypeEntry& entry : entries) titles.push_back(entry.title);
  return titles;
}

struct QueryCase {
  std::string name;
  std::string query;
  std::string expected;
};

class Spelling : public testing::TestWithParam<QueryCase> {};

TEST_P(Spelling, MeansOneType) {
  test::TestInputs inputs(kSource);
  EXPECT_THAT(titlesOf(inputs.snapshot({.types = {GetParam().query}}).types()), ElementsAre(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(TypeQuery, Spelling,
                         testing::ValuesIn(std::vector<QueryCase>{
                             {"OwnBeforeFramework", "Point", "App.One.Point"},
                             {"EndOfNamespace", "One.Point", "App.One.Point"},
                             {"Global", "global::App.One.Point", "App.One.Point"},
                             {"NestedWithDot", "Outer.Inner", "App.One.Outer+Inner"},
                             {"NestedWithPlus", "App.One.Outer+Inner", "App.One.Outer+Inner"},
                             {"Instantiation", "Pair<Point>", "App.Two.Pair<App.One.Point>"},
                             {"InSystem", "Guid", "System.Guid"},
                             {"Keyword", "short", "System.Int16"},
                             {"Nullable", "int?", "int?"},
                             {"ArrayWithLengths", "int[2, 1_000]", "int[2,1000]"},
                             {"StringWithLength", "string(20)", "string(20)"},
                             {"GlobInNamespace", "One.P*", "App.One.Point"},
                         }),
                         test::CaseName());

class Refusal : public testing::TestWithParam<QueryCase> {};

TEST_P(Refusal, SaysWhy) {
  test::TestInputs inputs(kSource);
  EXPECT_THAT([&] { inputs.snapshot({.types = {GetParam().query}}); },
              testing::ThrowsMessage<InputError>(HasSubstr(GetParam().expected)));
}

INSTANTIATE_TEST_SUITE_P(TypeQuery, Refusal,
                         testing::ValuesIn(std::vector<QueryCase>{
                             {"Ambiguous", "Twin", "App.One.Twin\nApp.Two.Twin"},
                             {"Misspelt", "Piont", "did you mean 'Point'"},
                             {"GlobalButShort", "global::One.Point", "did you mean 'App.One.Point'"},
                             {"OpenGeneric", "Pair", "with its type arguments"},
                             {"GlobOfNothing", "Vk*", "no type matches"},
                             {"NegativeLength", "int[-1]", "a length is"},
                             {"MissingLength", "int[2,]", "each dimension"},
                             {"Void", "void", "no layout"},
                             {"NullableReference", "Nullable<string>", "cannot be one"},
                             {"PointerArgument", "List<int*>", "cannot be one"},
                             {"ReflectionSpelling", "List`1[System.Int32]", "as C# does"},
                         }),
                         test::CaseName());

TEST(TypeQueryTest, AGlobTakesEveryListedTypeThatItMatches) {
  test::TestInputs inputs(kSource);
  EXPECT_THAT(titlesOf(inputs.snapshot().find("Tw?n*")), ElementsAre("App.One.Twin", "App.Two.Twin"));
  EXPECT_THAT(titlesOf(inputs.snapshot().find("P*")), ElementsAre("App.One.Point"));
}

TEST(TypeQueryTest, LengthsReachTheEngine) {
  test::TestInputs inputs(kSource);
  const Platform x86{Target::WinX86};
  EXPECT_EQ(inputs.layoutOf("Point[10_000_000]").heap->total, 80'000'024);
  EXPECT_EQ(inputs.layoutOf("Point[10_000_000]", x86).heap->total, 80'000'012);
  EXPECT_EQ(inputs.layoutOf("string(1)").heap->total, 24);
  EXPECT_EQ(inputs.layoutOf("string(1)", x86).heap->total, 16);
  EXPECT_EQ(inputs.layoutOf("int[2,3]").heap->total, 64);
}

TEST(TypeQueryTest, WithoutAPathTheFrameworkComesFirstAndThenTheFolder) {
  test::TestInputs inputs({{"a.cs", kSource}, {"broken.cs", "/* never closed"}});
  EXPECT_THAT(Snapshot(inputs.store, {.types = {"Guid"}}).inputPaths(), testing::IsEmpty());
  EXPECT_THAT(titlesOf(Snapshot(inputs.store, {.types = {"Inner"}}).types()), ElementsAre("App.One.Outer+Inner"));
}

}  // namespace
}  // namespace clrlayout
