#include "layout/check/suppressions.h"

#include <gmock/gmock.h>

#include "layout/check/gate.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::check {
namespace {

/// In `source`, a finding at a name that begins with "Yes" is covered, and one at a name that begins with "No" is not.
/// `@@` stands for "clrlayout-ignore CL2106".
struct CoverageCase {
  std::string name;
  std::string source;
};

std::string withIgnoreMarkers(std::string source) {
  for (std::size_t at = source.find("@@"); at != std::string::npos; at = source.find("@@")) {
    source.replace(at, 2, "clrlayout-ignore CL2106");
  }
  return source;
}

class SuppressionCoverage : public testing::TestWithParam<CoverageCase> {};

TEST_P(SuppressionCoverage, IsWhatTheManualSays) {
  test::TestInputs inputs(withIgnoreMarkers(GetParam().source));
  const Suppressions suppressions(inputs.snapshot().programs());
  const SourceFile& file = inputs.store.document("a.cs")->text();
  int probes = 0;
  for (const std::string_view word : {"Yes", "No"}) {
    for (std::size_t at = file.text.find(word); at != std::string::npos; at = file.text.find(word, at + 1), ++probes) {
      const SourceLocation place{&file, static_cast<std::uint32_t>(at)};
      EXPECT_EQ(suppressions.covers({.code = Code::UnstatedWidth, .location = place}), word == "Yes")
          << toString(place);
      EXPECT_FALSE(suppressions.covers({.code = Code::SizeTooSmall, .location = place}));
    }
  }
  EXPECT_GT(probes, 0);
}

const std::vector<CoverageCase> kCoverageCases{
    {"AfterCode", "struct S {\nbool No1;\nbool Yes1; bool Yes2; // @@\nbool No2; }"},
    {"BlockAfterCode", "struct S {\nbool Yes1; /* @@ */ bool Yes2;\nbool No; }"},
    {"AfterAnArrayType", "struct S {\nint[] // @@\nNo; }"},
    {"AfterAnIndex", "class S { int Yes = a[0] // @@\n, No; }"},
    {"AfterAnAttribute", "struct S { bool No1;\n[A] [B] // @@\nbool Yes; bool No2; }"},
    {"AfterTheFirstAttribute", "[A] // @@\nstruct Yes { bool No; }"},
    {"AfterAStringOfManyLines", "class S { string No1 = \"\"\"\nx\n\"\"\", Yes; // @@\nbool No2; }"},
    {"AfterAStringWithAQuote", "class S { char Yes = '\"'; string s = \"\\\"\"; // @@\nbool No; }"},
    {"AboveAField", "struct S { bool No1;\n// @@\nbool Yes1, Yes2; bool No2; }"},
    {"AboveAGenericField", "struct S {\n// @@\nPair<int, int> Yes; bool No; }"},
    {"BlockBeforeAField", "struct S {\n/* @@ */ bool Yes; bool No; }"},
    {"Documentation", "struct S {\n/// @@\nbool Yes1;\n/** @@ */\nbool Yes2; bool No; }"},
    {"AboveAType", "// @@\n[A] struct Yes { bool No1; } struct No2 {}"},
    {"AboveAMethod", "class C {\n// @@\nstatic extern void Yes1(bool Yes2, bool Yes3); bool No; }"},
    {"AboveAnExpressionBody", "struct S {\n// @@\nbool Yes => a[\"]\"] == '['; bool No; }"},
    {"AboveAProperty", "struct S {\n// @@\nbool Yes { get; } bool No; }"},
    {"AboveAParameter", "record struct R(bool No1,\n// @@\n[A(1, 2)] P<int, int> Yes, bool No2);"},
    {"AboveAParameterWithADefault", "record R(\n// @@\nint Yes = 1 << 2, bool No);"},
    {"AboveTheLastParameter", "record R(\n// @@\nbool Yes) : No1 { bool No2; }"},
    {"AboveAnEnumMember", "enum E : int { No1,\n// @@\n[A] Yes = 1 << 2, No2 } struct No3 {}"},
    {"AboveTheLastEnumMember", "enum E {\n// @@\nYes }\nstruct No {}"},
    {"AboveAnAssemblyAttribute", "// @@\n[assembly: Yes]\nstruct No {}"},
    {"AfterAnAssemblyAttribute", "[assembly: Yes] // @@\nstruct No {}"},
    {"BeforeAClosingBrace", "struct S { bool No1;\n// @@\n}\nstruct No2 { bool No3; }"},
    {"BeforeAnOpeningBrace", "struct No1\n// @@\n{ bool No2; }"},
    {"AtTheEnd", "struct No1 { bool No2; }\n// @@"},
    {"OverlappingStretches", "class C {\n// @@\nvoid Yes1(\nbool Yes2, // @@\nbool Yes3);\nbool No; }"},
    {"TwoCommentsOnOneLine", "struct S {\n/* @@ */ bool Yes1; bool Yes2; // @@\nbool No; }"},
    {"BracketInAString", "struct S {\n// @@\n[Obsolete(\"range [0, 1)\")] bool Yes;\nbool No1; }\nstruct No2 {}"},
    {"BracketInEveryLiteral", R"(struct S {
        // @@
        [A("];", '[', ']', '\'', @"\""[", """ "[ """, $"{"["}[", $$"""{[{{'['}}""", "["u8)] bool Yes; bool No; })"},
    {"BracketInAComment", "struct S {\n// @@\n/* [ ; */ // [ {\nbool Yes; bool No; }"},
    {"BracesInAnAttribute", "struct S {\n// @@\n[A(new[] { 1, 2 })] bool Yes; bool No; }"},
    {"BracketInADirective", "struct S {\n// @@\n#region it's [0; 1\nbool Yes; bool No;\n#endregion\n}"},
    {"BracketInInactiveCode", "struct S {\n// @@\n#if A\n[ \" ;\n#endif\nbool Yes; bool No; }"},
    {"BracketNeverClosed", "struct S {\n// @@\n[A( bool Yes; bool No1; }\nstruct No2 {}"},
    {"InAString", "class S { string No1 = \"// @@\";\nbool No2; }"},
    {"InAVerbatimString", "class S { string s = @\"\n// @@\n// clrlayout-ignore\nNo1\"; bool No2; }"},
    {"InARawString", "class S { string s = \"\"\"\n// @@\n// clrlayout-ignore nothing\n\"\"\", No1; bool No2; }"},
    {"InAnInterpolation", "class S { string s = $@\"{F(\"}\")}\n// @@\n\", No1; bool No2; }"},
    {"InABlockComment", "struct S { /*\n// @@\n// clrlayout-ignore\n*/ bool No; }"},
    {"InCodeThatIsCommentedOut", "struct S {\n// bool a; // @@\nbool No; }"},
    {"InProse", "struct S {\n/// Write // clrlayout-ignore here.\nbool No; }"},
    {"InADirective", "struct S {\n#region // @@\nbool No;\n#endregion\n}"},
    {"InAnInactiveBranch", "struct S {\n#if A\n// @@\n// clrlayout-ignore\n#endif\nbool No; }"},
    {"InAnActiveBranch", "struct S {\n#if A\n#else\n// @@\n#endif\nbool Yes; bool No; }"},
    {"BesideAMergeConflict", "struct S {\n<<<<<<< a\n// @@\n=======\nbool No;\n>>>>>>> it's\nbool Yes; // @@\n}"},
    {"CarriageReturns", "struct S {\rbool No1;\r\nbool Yes; // @@\r\nbool No2; }"},
    {"LineSeparators", "struct S { bool No1;\u2028bool Yes; // @@\u2028bool No2; }"},
};

INSTANTIATE_TEST_SUITE_P(, SuppressionCoverage, testing::ValuesIn(kCoverageCases), test::CaseName());

TEST(Suppressions, HoldOnlyOnThePlatformsThatCompileThem) {
  test::TestInputs inputs(
      withIgnoreMarkers("struct S {\n#if WIN\n// @@\n#endif\nbool Both;\n"
                        "#if WIN\nbool Own; // @@\n#endif\n}"));
  const Snapshot& snapshot = inputs.snapshot({.targets = {"win-x64", "linux-x64"}, .symbols = {"win-*:WIN"}});
  const SourceFile& file = inputs.store.document("a.cs")->text();
  const auto covers = [&](std::string_view name, std::vector<Platform> platforms) {
    const SourceLocation place{&file, static_cast<std::uint32_t>(file.text.find(name))};
    return Suppressions(snapshot.programs())
        .covers({.code = Code::UnstatedWidth, .location = place, .platforms = std::move(platforms)});
  };
  EXPECT_TRUE(covers("Both", {{Target::WinX64, kDefaultRuntime}}));
  EXPECT_FALSE(covers("Both", {{Target::LinuxX64, kDefaultRuntime}}));
  EXPECT_FALSE(covers("Both", {}));
  EXPECT_TRUE(covers("Own", {}));
}

/// `field` declares Online, beside the field Busy that no comment is about.
struct SilencingCase {
  std::string name;
  std::string field;
  bool isSilenced;
};

class SuppressionInCheck : public testing::TestWithParam<SilencingCase> {};

TEST_P(SuppressionInCheck, SilencesOneFinding) {
  test::TestInputs inputs("struct Status {\n" + GetParam().field + R"(
      public bool Busy; }
      static class Native { [DllImport("x")] static extern void f(ref Status s); })");
  const Gate gate(inputs.store, {.paths = {"a.cs"}}, {}, BaselineMode::Compare);
  const std::vector<Diagnostic>& findings = gate.outcome.findings;
  ASSERT_EQ(findings.size(), GetParam().isSilenced ? 1U : 2U);
  EXPECT_THAT(findings.back().message, testing::HasSubstr("Busy"));
}

const std::vector<SilencingCase> kSilencingCases{
    {"AfterTheField", "public bool Online; // clrlayout-ignore CL2106", true},
    {"WithTwoRulesAndAReason",
     "// clrlayout-ignore CL2108, unstated-width: a BOOL; see the header\r\n"
     "/// <summary>{on;}</summary>\n[Obsolete(\";\")]\npublic bool Online;",
     true},
    {"InABlockComment", "/* clrlayout-ignore CL2106 */ public bool Online;", true},
    {"AboveAnOpenRange", "// clrlayout-ignore CL2106\n[Obsolete(\"range [0, 1)\")] public bool Online;", true},
    {"ForAnotherRule", "public bool Online; // clrlayout-ignore CL2108", false},
    {"InAString", "public bool Online; const string S = \"// clrlayout-ignore CL2106\";", false},
};

INSTANTIATE_TEST_SUITE_P(, SuppressionInCheck, testing::ValuesIn(kSilencingCases), test::CaseName());

std::string refusalOfComment(const std::string& comment) {
  test::TestInputs inputs("struct S {\n int a; " + comment + "\n}");
  try {
    const Suppressions suppressions(inputs.snapshot().programs());
  } catch (const InputError& error) {
    return error.where + ": " + error.what();
  }
  return "accepted";
}

TEST(Suppressions, RefuseAnUnknownRuleOrNone) {
  EXPECT_THAT(refusalOfComment("// clrlayout-ignore unstated-widht"),
              testing::AllOf(testing::StartsWith("a.cs:2:12: "), testing::HasSubstr("did you mean 'unstated-width'")));
  EXPECT_THAT(refusalOfComment("/* clrlayout-ignore */"), testing::HasSubstr("name the rule to ignore"));
  EXPECT_THAT(refusalOfComment("// clrlayout-ignore CL2003"), testing::HasSubstr("is always an error"));
}

}  // namespace
}  // namespace clrlayout::check
