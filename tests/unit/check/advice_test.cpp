// The rules CL2201 to CL2206, which are off until they are asked for.
#include <gmock/gmock.h>

#include "layout/check/gate.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::check {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kLooseStruct = "struct S { public byte a; public long b; public byte c; }";

/// The findings of one piece of advice on the file a.cs.
class AdviceRun {
 public:
  AdviceRun(Code code, const std::string& source, std::vector<std::string> targets = {"linux-x64"},
            Configuration configuration = {})
      : inputs_(source),
        gate_(inputs_.store, {.paths = {"a.cs"}, .targets = std::move(targets)}, advising(std::move(configuration)),
              BaselineMode::Compare) {
    for (const Diagnostic& finding : gate_.outcome.findings) {
      if (finding.code == code) findings.push_back(finding);
    }
  }

  std::vector<Diagnostic> findings;

 private:
  static Configuration advising(Configuration configuration) {
    configuration.advises = true;
    return configuration;
  }

  test::TestInputs inputs_;
  Gate gate_;
};

struct AdviceCase {
  std::string name;
  Code code;
  std::string source;
  /// A part of the one finding's message. It is empty where there is no finding.
  std::string message;

  friend void PrintTo(const AdviceCase& each, std::ostream* out) { *out << each.source; }
};

std::vector<AdviceCase> adviceCases() {
  const std::string packed = "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S ";
  const std::string overlaid =
      "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] public int a; [FieldOffset(0)] ";
  return {
      {"LooseOrder", Code::WastedPadding, kLooseStruct,
       "S could be 8 bytes smaller (24 to 16) with its fields reordered"},
      {"TightOrder", Code::WastedPadding, "struct S { long b; byte a, c; }", ""},
      {"NativeCodeDictatesTheOrder", Code::WastedPadding,
       kLooseStruct + std::string(R"(class N { [DllImport("x")] static extern void f(S s); })"), ""},
      {"Misaligned", Code::MisalignedField, packed + "{ byte a; int b; }",
       "S.b is at offset 1, which is not a multiple of its alignment, 4"},
      {"PackedButAligned", Code::MisalignedField, packed + "{ int b; byte a; }", ""},
      {"Large", Code::LargeStruct, kLooseStruct, "S takes 24 bytes"},
      {"SixteenBytes", Code::LargeStruct, "struct S { long a, b; }", ""},
      {"LargeInlineArray", Code::LargeStruct, "[InlineArray(8)] struct S { long a; }", ""},
      {"Mutable", Code::MutableStruct, "struct S { readonly int a; int B { get; set; } }", "S is mutable through B"},
      {"MutableRefStruct", Code::MutableStruct, "ref struct S { int a; }", ""},
      {"HiddenOverlap", Code::HiddenOverlap, overlaid + "float b; }",
       "S.b is not public, and shares the bytes from offset 0 with a"},
      {"PublicOverlap", Code::HiddenOverlap, overlaid + "public float b; }", ""},
      {"PaddingSlowsEquals", Code::DefaultEquality, kLooseStruct,
       "reflection and boxes each field, because it has padding before b"},
      {"PaddingAtTheEnd", Code::DefaultEquality, "struct S { long a; byte b; }", "it has padding at its end"},
      {"BitwiseEquals", Code::DefaultEquality, "struct S { int a; }", "compares the bits"},
      {"RecordStruct", Code::DefaultEquality, "record struct S(int A);", ""},
  };
}

class AdviceTest : public testing::TestWithParam<AdviceCase> {};

TEST_P(AdviceTest, IsGivenWhereItHelps) {
  const AdviceRun run(GetParam().code, GetParam().source);
  if (GetParam().message.empty()) {
    EXPECT_THAT(test::idsOf(run.findings), IsEmpty());
  } else {
    ASSERT_THAT(run.findings, SizeIs(1));
    EXPECT_THAT(run.findings.front().message, HasSubstr(GetParam().message));
  }
}

INSTANTIATE_TEST_SUITE_P(Sources, AdviceTest, testing::ValuesIn(adviceCases()), test::CaseName());

TEST(PaddingAdviceTest, TheFixCarriesTheEditAndTheCommand) {
  const AdviceRun run(Code::WastedPadding, "public struct S { byte a; long b; byte c; }");
  ASSERT_THAT(run.findings, SizeIs(1));
  const Fix& fix = run.findings.front().fix;
  EXPECT_THAT(fix.description, HasSubstr("`clrlayout optimize a.cs --target linux-x64 --type S --write`"));
  ASSERT_THAT(fix.files, SizeIs(1));
  EXPECT_EQ(fix.files.front().newText(), "public struct S { long b; byte c; byte a; }");
}

TEST(PaddingAdviceTest, AGuardedTypeGetsTheReasonInPlaceOfTheEdit) {
  Configuration pinning;
  pinning.expectations.push_back({.type = {"S"}, .size = 24});
  const AdviceRun pinned(Code::WastedPadding, kLooseStruct, {"linux-x64"}, pinning);
  const AdviceRun serializable(Code::WastedPadding, std::string("[Serializable] ") + kLooseStruct);
  for (const AdviceRun* run : {&pinned, &serializable}) {
    ASSERT_THAT(run->findings, SizeIs(1));
    EXPECT_THAT(run->findings.front().fix.description, HasSubstr("optimize leaves it alone"));
    EXPECT_THAT(run->findings.front().fix.files, IsEmpty());
  }
}

TEST(PaddingAdviceTest, AGainWith32BitsCountsOnlyIfSuchATargetIsNamed) {
  for (const char* source : {"struct S { byte a; short s; byte b; nint p; }", "struct S { long a; int b; }"}) {
    EXPECT_THAT(test::idsOf(AdviceRun(Code::WastedPadding, source, {}).findings), IsEmpty()) << source;
    EXPECT_THAT(test::idsOf(AdviceRun(Code::WastedPadding, source, {"win-x64,win-x86"}).findings),
                ElementsAre("CL2201"))
        << source;
  }
}

}  // namespace
}  // namespace clrlayout::check
