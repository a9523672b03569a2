// Tests the rules about declarations that say one thing while the runtime does another. The examples of docs/rules.md
// show each rule firing; these cases are about where it must stay quiet, and what it says.
#include <gmock/gmock.h>

#include "layout/check/gate.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::check {
namespace {

struct DeclarationCase {
  std::string name;
  std::string source;
  /// A part of the one finding's message, or nothing where there is no finding.
  std::string message;
};

class CheckedDeclaration : public testing::TestWithParam<DeclarationCase> {};

TEST_P(CheckedDeclaration, HasOneFindingOrNone) {
  test::TestInputs inputs("using System; using System.Runtime.InteropServices;\n" + GetParam().source);
  const Gate gate(inputs.store, {.paths = {"."}, .runtimes = {"net8.0,net10.0"}}, {}, BaselineMode::Compare);
  const std::vector<Diagnostic>& findings = gate.outcome.findings;
  ASSERT_EQ(findings.size(), GetParam().message.empty() ? 0 : 1) << testing::PrintToString(test::idsOf(findings));
  for (const Diagnostic& finding : findings) EXPECT_THAT(finding.message, testing::HasSubstr(GetParam().message));
}

INSTANTIATE_TEST_SUITE_P(
    Declarations, CheckedDeclaration,
    testing::ValuesIn(std::vector<DeclarationCase>{
        {"OrdinaryStruct", "struct S { bool a; string b; char c; object d; int[] e; }"},
        {"SequentialForTheMarshaler",
         "[StructLayout(LayoutKind.Sequential)] struct S { int size; [MarshalAs(UnmanagedType.LPStr)] string name; }"},
        {"PointerAsOneArmOfAUnion", R"([StructLayout(LayoutKind.Explicit)] struct S {
             [FieldOffset(0)] IntPtr all; [FieldOffset(0)] int low; [FieldOffset(4)] int high; })"},
        {"SizeThatFitsTheManagedLayout",
         "[StructLayout(LayoutKind.Explicit, Size = 1)] struct S { [FieldOffset(0)] bool on; }"},
        {"UndefinedSymbolInAClass", "class Node { Node next; byte a; long b;\n#if TRACING\nint hits;\n#endif\n}"},
        {"SizePadsAStruct",
         "[StructLayout(LayoutKind.Explicit, Size = 128)] struct S { [FieldOffset(64)] long value; }"},
        {"SizeDoesNotPadAClass",
         "[StructLayout(LayoutKind.Explicit, Size = 128)] class C { [FieldOffset(64)] long value; }",
         "Size = 128 is ignored in managed memory, where it holds 72"},
        {"PackOnAutoLayout", "[StructLayout(LayoutKind.Auto, Pack = 1)] struct S { byte a; int b; }",
         "Pack = 1 is ignored"},
    }),
    test::CaseName());

TEST(CheckedDeclarationTest, AVectorOfAStatedWidthIsNoPointer) {
  test::TestInputs inputs(R"(using System.Numerics; using System.Runtime.InteropServices;
      [StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] Vector<int> all; [FieldOffset(32)] int ninth; })");
  const Gate gate(inputs.store, {.paths = {"."}, .vectorWidth = 64}, {}, BaselineMode::Compare);
  EXPECT_THAT(test::idsOf(gate.outcome.findings), testing::IsEmpty());
}

}  // namespace
}  // namespace clrlayout::check
