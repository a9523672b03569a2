// The text that `optimize` writes, and its diff.
#include "layout/optimize/unified_diff.h"
#include "tests/unit/optimize/optimized.h"

namespace clrlayout::optimize {
namespace {

struct RewriteCase {
  std::string name;
  std::string before;
  std::string after;

  friend void PrintTo(const RewriteCase& each, std::ostream* out) { *out << each.before; }
};

std::vector<RewriteCase> rewriteCases() {
  return {
      {"OneLine", "struct S { byte a; long b; byte c; }", "struct S { long b; byte c; byte a; }"},
      {"CommentsAndAttributes",
       "struct S // s\n{\n  /// Doc\n\n  [A] // x\n  byte a; /* y */ // z\n  long b;\n  byte c; // c\n}\n",
       "struct S // s\n{\n  long b;\n  byte c; // c\n  /// Doc\n\n  [A] // x\n  byte a; /* y */ // z\n}\n"},
      {"ACommentThatGoesOn", "struct S {\n  byte a; // one\n          // two\n  long b;\n  byte c;\n}",
       "struct S {\n  long b;\n  byte c;\n  byte a; // one\n          // two\n}"},
      {"AHeadingAndARegionStay",
       "struct S {\n  // Heading\n\n  byte a;\n#region R\n  long b;\n  byte c;\n#endregion\n}",
       "struct S {\n  // Heading\n\n#region R\n  long b;\n  byte c;\n  byte a;\n#endregion\n}"},
      {"ALineCommentNeedsItsLineEnd", "struct S {\n  byte a; // a\n  long b; byte c; }",
       "struct S {\n  long b; byte c;\n  byte a; // a\n  }"},
      {"ADirectiveNeedsItsLineEnd", "struct S {\n  byte a; short b; int c; long d;\n#region R\n#endregion\n  byte e; }",
       "struct S {\n  byte a;\n  byte e; short b; int c; long d;\n#region R\n#endregion\n  }"},
      {"OtherMembersStay", "struct S { byte a; const int K = 1; long B { get; } void M() { } byte c; static int s; }",
       "struct S { const int K = 1; long B { get; } void M() { } byte c; byte a; static int s; }"},
      {"ALaterPart", "partial struct S { } partial struct S { byte a; long b; byte c; }",
       "partial struct S { } partial struct S { long b; byte c; byte a; }"},
      {"ADeclarationIsSplitWithItsAttributes", "struct S { [A] public byte a, b, c; short d; int e; byte f; }",
       "struct S { [A] public byte a, b; short d; int e; byte f; [A] public byte c; }"},
      {"LineEndsAndTabsStay", "struct S\r\n{\r\n\tbyte a;\r\n\tlong b;\r\n\tbyte c;\r\n}",
       "struct S\r\n{\r\n\tlong b;\r\n\tbyte c;\r\n\tbyte a;\r\n}"},
  };
}

class RewriteTest : public testing::TestWithParam<RewriteCase> {};

TEST_P(RewriteTest, MovesOnlyTheFields) {
  EXPECT_EQ(Optimized(GetParam().before, naming("S"), forced()).newText(), GetParam().after);
}

TEST_P(RewriteTest, LeavesNothingForASecondRun) {
  EXPECT_EQ(Optimized(GetParam().after, naming("S"), forced()).outcomeOf("S"), "unchanged");
}

INSTANTIATE_TEST_SUITE_P(Sources, RewriteTest, testing::ValuesIn(rewriteCases()), test::CaseName());

// The expected lines are those that `diff -u` prints for the same texts.
TEST(UnifiedDiffTest, DistantChangesGetAHunkEach) {
  const SourceFile file{.path = "./a b.cs", .text = "a\n1\n2\n3\n4\n5\n6\n7\nz"};
  const EditedFile edited{&file, {{0, 1, "A"}, {16, 17, "Z"}}};
  EXPECT_THAT(unifiedDiff(edited),
              testing::ElementsAre("--- a/a b.cs\t", "+++ b/a b.cs\t", "@@ -1,4 +1,4 @@", "-a", "+A", " 1", " 2", " 3",
                                   "@@ -6,4 +6,4 @@", " 5", " 6", " 7", "-z", "\\ No newline at end of file", "+Z",
                                   "\\ No newline at end of file"));
}

}  // namespace
}  // namespace clrlayout::optimize
