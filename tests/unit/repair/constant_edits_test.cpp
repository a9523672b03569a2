// The edits of enum members and constants. The C# compiler accepts each result.

#include "tests/unit/repair/edit_cases.h"

namespace clrlayout::repair {
namespace {

std::vector<EditCase> constantEditCases() {
  return {
      {"Styles",
       "const int $_A = 0x00ff, $_B = 1, $_C = (1 << 2), $_D = 0x1, $_E = 0b01; const uint $_F = 1u; const "
       "char $_G = 'a';",
       "#define $_A 0xab\n"
       "#define $_B 1000\n"
       "#define $_C 32\n"
       "#define $_D 0x80004005\n"
       "#define $_E 2\n"
       "#define $_F 7\n"
       "#define $_G 'b'\n",
       "const int $_A = 0x00ab, $_B = 1000, $_C = (1 << 5), $_D = unchecked((int)0x80004005), $_E = 0b10; "
       "const uint $_F = 7u; const char $_G = 'b';"},
      {"Implicit", "enum $ { $_A = 1, $_B, $_C, $_D, $_E }", "enum { $_A = 1, $_B = 3, $_C, $_D = 4, $_E };",
       "enum $ { $_A = 1, $_B = 3, $_C, $_D = 4, $_E }"},
      {"Dependent", "enum $ { $_A = 0x1, $_B = 0x4, $_ALL = $_A | $_B }", "enum { $_A = 1, $_B = 2, $_ALL = 3 };",
       "enum $ { $_A = 0x1, $_B = 0x2, $_ALL = $_A | $_B }"},
      {"BreaksAnother", "const int $_A = 1, $_B = $_A + 1;", "enum { $_A = 5, $_B = 2 };", kUnchanged,
       "$_B would no longer match on"},
      {"WiderEnum", "enum $ : byte { $_A = 1, $_B = 2 }", "enum { $_A = 300, $_B = 2 };",
       "enum $ : int { $_A = 300, $_B = 2 }"},
      {"WiderConstant", "const byte $_A = 0x1;", "enum { $_A = 300 };", "const uint $_A = 0x12C;"},
      {"SharedType", "const byte $_A = 1, $_B = 2;", "enum { $_A = 300, $_B = 2 };", kUnchanged,
       "other constants share its type"},
      {"OfAnEnum", "enum $Kind { Mine } const $Kind $_A = $Kind.Mine;", "enum { $_A = -2 };",
       "enum $Kind { Mine } const $Kind $_A = ($Kind)(-2);"},
      {"Overflow", "enum $ : byte { $_A = 1, Mine }", "enum { $_A = 255 };", kUnchanged,
       "Mine would follow it beyond the enum's range"},
      {"Label", "const int $_A = 1, Mine = 2; static int F(int x) => x switch { $_A => 1, Mine => 2, _ => 0 };",
       "enum { $_A = 2 };", kUnchanged, "may have to change"},
      {"SwappedLabels",
       "enum $ { $_A = 1, $_B = 2 } static void F($ x) { switch (x) { case $.$_A: case $.$_B: break; } }",
       "enum { $_A = 2, $_B = 1 };",
       "enum $ { $_A = 2, $_B = 1 } static void F($ x) { switch (x) { case $.$_A: case $.$_B: break; } }"},
      {"NarrowUse", "const int $_A = 1; static byte b = $_A;", "enum { $_A = 300 };", kUnchanged, "may have to change"},
      {"ByTarget", "const int $_A = 8;", "#define $_A sizeof(long)\n", kUnchanged,
       "its value differs between the targets"},
  };
}

INSTANTIATE_TEST_SUITE_P(Constants, EditCases, testing::Values(EditGroup{"Constants", constantEditCases()}),
                         test::CaseName());

class ConstantEdits : public RepairTest {};

TEST_F(ConstantEdits, DoNotShiftAWaivedMember) {
  options.waivers = {{"Mode", "MODE_B"}};
  EXPECT_EQ(fixed("enum Mode { MODE_A, MODE_B }", "enum mode { MODE_A = 4, MODE_B };"),
            "enum Mode { MODE_A = 4, MODE_B = 1 }");
}

TEST_F(ConstantEdits, NameTheMembersThatMoveAlong) {
  EXPECT_EQ(fixed("enum Mode { MODE_A, Count }", "enum mode { MODE_A = 4 };"), "enum Mode { MODE_A = 4, Count }");
  EXPECT_THAT(repairOf("Mode.MODE_A").changedTypes, testing::ElementsAre("Mode.Count follows MODE_A, and so is now 5"));
}

}  // namespace
}  // namespace clrlayout::repair
