// `crosscheck` without a header.
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::HasSubstr;
using testing::Pair;
using testing::UnorderedElementsAre;

constexpr const char* kTypesUnlikeCpp =
    "[StructLayout(LayoutKind.Auto)] struct Auto { byte a; long b; byte c; }"
    "[StructLayout(LayoutKind.Sequential, Size = 6)] struct Sized { int a; }"
    "struct Outer { Sized s; byte after; } struct Outermost { Outer o; } class Node { byte a; Node next; }"
    "[StructLayout(LayoutKind.Explicit)] struct Odd { [FieldOffset(1)] int a; [FieldOffset(2)] short b; }";

using NaturalCheckTest = ClangTest;

TEST_F(NaturalCheckTest, DifferencesByDesignAreShownAndPass) {
  const CrosscheckResult& result = check(kTypesUnlikeCpp, std::nullopt);
  EXPECT_FALSE(result.fails());
  std::map<std::string, std::string> causes;
  for (const Comparison& each : result.comparisons) {
    if (!each.differences.empty()) causes[each.type->type->decl->name] = each.differences.front().message;
  }
  EXPECT_THAT(causes,
              UnorderedElementsAre(Pair("Auto", HasSubstr("auto layout")), Pair("Node", HasSubstr("auto layout")),
                                   Pair("Sized", HasSubstr(": with Size = 6")),
                                   Pair("Outer", HasSubstr(": in Sized, with Size = 6")),
                                   Pair("Outermost", HasSubstr(": in Sized, with Size = 6"))));
}

TEST_F(NaturalCheckTest, ADifferenceThatCrossesIsAMismatch) {
  const CrosscheckResult& result =
      check(kTypesUnlikeCpp + imports({"void go(Auto* a, ref Outer b, Odd c)"}), std::nullopt);
  EXPECT_TRUE(result.fails());
  std::map<std::string, std::string> fixes;
  for (const Comparison& each : result.comparisons) {
    if (each.verdict == Verdict::Mismatch) fixes[each.type->type->decl->name] = each.differences.front().fix;
  }
  EXPECT_THAT(fixes, UnorderedElementsAre(Pair("Auto", HasSubstr("LayoutKind.Sequential")),
                                          Pair("Sized", testing::StartsWith("set Size = 8")),
                                          Pair("Outer", testing::StartsWith("in Sized, set Size = 8"))));
}

}  // namespace
}  // namespace clrlayout::native
