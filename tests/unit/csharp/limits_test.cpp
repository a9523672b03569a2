// Source that is over a limit ends the command, but only if the command needs it. broken_source_test.cpp has a case for
// each way of nesting within one type.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::test {
namespace {

/// Repeats `link`, a format that takes a number and the next one.
std::string links(std::string_view link, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(link), i, i + 1);
  return text;
}

std::string listOfLists(int depth) {
  return links("List<", depth) + "int" + links(">", depth);
}

struct LimitCase {
  std::string name;
  std::string source;
  std::string message;
};

class SourceOverALimit : public testing::TestWithParam<LimitCase> {};

INSTANTIATE_TEST_SUITE_P(
    , SourceOverALimit,
    testing::ValuesIn(std::vector<LimitCase>{
        {"Field", "struct Bad { " + listOfLists(300) + " a; }", "a type is nested deeper than the limit of 200"},
        {"MemberOfAStaticClass", "static class Bad { static " + listOfLists(300) + " a; }", "the limit of 200"},
        {"AfterAnotherError", "class Bad { int a int b; " + listOfLists(300) + " c; }", "the limit of 200"},
        {"Namespaces", links("namespace N {{", 300) + links("}}", 300), "declarations are nested deeper"},
        {"RecordParameter", "record struct Bad(" + listOfLists(300) + " A);", "the limit of 200"},
        {"Constants",
         "unsafe struct Bad { fixed byte a[C0]; const int C600 = 1;" + links("const int C{} = C{};", 600) + "}",
         "constants depend on one another deeper than the limit of 500"},
        {"NameInAFarBase",
         "class Bad : A0 { X x; } class A600 { public struct X { } }" + links("class A{} : A{} {{ }}", 600),
         "base types are chained deeper than the limit of 500"},
    }),
    test::CaseName());

TEST_P(SourceOverALimit, EndsACommandThatNeedsIt) {
  TestInputs inputs("struct Good { int a; }\n" + GetParam().source);
  EXPECT_THAT([&] { inputs.snapshot(); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(GetParam().message)));
  EXPECT_EQ(inputs.layoutOf("Good").managed->size, 4);
}

TEST(SourceWithinTheLimits, IsRead) {
  TestInputs inputs("unsafe struct S { fixed byte a[C0]; const int C400 = 3;" + links("const int C{} = C{};", 400) +
                    "}");
  EXPECT_EQ(inputs.layoutOf("S").managed->size, 3);
}

TEST(SourceWithinTheLimits, HasACycleThatIsNoLimit) {
  TestInputs inputs(
      "class A : B { Guid id; } class B : A { } unsafe struct S { const int X = Y, Y = X; fixed byte a[X]; }");
  EXPECT_EQ(inputs.layoutOf("A").error->kind, LayoutError::Kind::LoadFailure);
  EXPECT_EQ(inputs.layoutOf("S").error->kind, LayoutError::Kind::Unresolved);
}

}  // namespace
}  // namespace clrlayout::test
