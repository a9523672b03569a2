// What changes with the target: the system's headers, and whether one C# declaration can fit them all.
#include <fmt/core.h>

#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::AllOf;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

std::vector<Comparison> mismatchesOf(const CrosscheckResult& result) {
  std::vector<Comparison> found = result.comparisons;
  std::erase_if(found, [](const Comparison& each) {
    return each.type->type->decl->name != "S" || each.verdict != Verdict::Mismatch;
  });
  return found;
}

struct SingleDeclarationCase {
  std::string name;
  /// The fields of a struct S that is wrong on some target.
  std::string fields;
  std::string header;
  /// Words of the reason why no declaration can be right everywhere, or nothing if one can.
  std::string reason;
  std::vector<std::string> runtimes;
};

class SingleDeclarationTest : public ClangTest, public testing::WithParamInterface<SingleDeclarationCase> {};

TEST_P(SingleDeclarationTest, SaysWhereNoneFits) {
  request = {.targets = {"all"}, .runtimes = GetParam().runtimes};
  headerName = "a.hpp";
  const auto mismatches = mismatchesOf(check("struct S { " + GetParam().fields + " }", GetParam().header));
  ASSERT_FALSE(mismatches.empty());
  for (const Comparison& each : mismatches) {
    EXPECT_EQ(each.noSingleDeclaration.empty(), GetParam().reason.empty()) << each.noSingleDeclaration;
    EXPECT_THAT(each.noSingleDeclaration, HasSubstr(GetParam().reason));
  }
}

std::vector<SingleDeclarationCase> singleDeclarationCases() {
  return {
      {"LongOnMono", "long n;", "struct S { long n; };", "mono has no CLong", {"mono"}},
      {"Long", "long n;", "struct S { long n; };", ""},
      {"TailPaddingOfABase", "nint vt; int a, b;", "struct B { virtual ~B(); int a; }; struct S : B { int b; };",
       "padding"},
      {"BaseWhoseTailIsUnused", "int a;", "struct B { void *p; int a; B(); }; struct S : B { void *q; };", ""},
      {"BitFieldsOfTwoTypes", "uint bits;", "struct S { char a : 1; int b : 1; };", "padding"},
      {"ReservedUpToAPointer", "byte a;", "struct S { short a; char reserved[sizeof(void *) - 2]; void *p; };", ""},
      {"GapsThatPaddingFills", "byte a;",
       "struct S { void *p; int a : 1; int b; char c; alignas(4) char d; void *q; };", ""},
      {"WideCharacterInAStruct", "int c;", "struct S { struct { wchar_t c; } text; };", "in 'text', the size of 'c'"},
  };
}

INSTANTIATE_TEST_SUITE_P(Headers, SingleDeclarationTest, testing::ValuesIn(singleDeclarationCases()), test::CaseName());

using TargetsTest = ClangTest;

TEST_F(TargetsTest, TheFixSuitsTheTargetsThatMatch) {
  request = {.targets = {"linux-x64", "linux-arm"}, .runtimes = {"mono"}};
  const auto mismatches = mismatchesOf(check("struct S { long n; }", "struct S { long n; };"));
  ASSERT_EQ(mismatches.size(), 1);
  EXPECT_EQ(mismatches[0].differences.front().fix, "declare it as 'nint n'");
  EXPECT_EQ(mismatches[0].noSingleDeclaration, "");
}

TEST_F(TargetsTest, StandardHeadersWorkForEveryTarget) {
  constexpr std::string_view kNames =
      "assert errno inttypes limits math signal stdarg stdbool stdio stdlib string sys/types time wchar";
  std::string header;
  for (const std::string_view name : split(kNames, " ")) header += fmt::format("#include <{}.h>\n", name);
  header += "struct S { FILE *file; size_t n; uint64_t id; time_t when; };";
  request.targets = {"all"};
  const CrosscheckResult& result = check("struct S { nint file; nuint n; ulong id; long when; }", header);
  EXPECT_EQ(result.comparisons.size(), 8);
  EXPECT_THAT(result.comparisons, testing::Each(Field(&Comparison::verdict, Verdict::Match)));
}

TEST_F(TargetsTest, TheCLibraryOfTheHostIsNotUsedForAnotherTarget) {
  request.targets = {"win-x64", "osx-x64"};
  EXPECT_FALSE(check("struct S { int a; }", "#if __has_include(<features.h>)\n#error\n#endif\nstruct S { int a; };",
                     {.clangArguments = {"-I/usr/include"}})
                   .fails());
}

TEST_F(TargetsTest, WindowsTargetsSeeMicrosoftsCompiler) {
  request.targets = {"win-x86"};
  EXPECT_FALSE(check("struct S { byte a; int b; }",
                     "#include <windows.h>\n#ifdef _MSC_VER\n#include <intrin.h>\n"
                     "struct S { BYTE a : 1; DWORD b : 1; };\n#endif")
                   .fails());
}

TEST_F(TargetsTest, ErrorsNameTheHeadersAndTheTargets) {
  writeFile("inner.h", "\nwidget w;");
  request.targets = {"win-x64", "linux-x64"};
  EXPECT_THAT([&] { check("struct S { int a; }", "#include \"inner.h\""); },
              testing::ThrowsMessage<InputError>(AllOf(
                  HasSubstr("do not compile for win-x64, linux-x64\n"), HasSubstr("a.h:1:\n"),
                  HasSubstr("inner.h:2:1: error: unknown type name 'widget'"), Not(HasSubstr("clrlayout-input")))));
}

TEST_F(TargetsTest, ErrorsAreThoseOfTheLanguageWithFewer) {
  EXPECT_THAT([&] { check("struct S { int a; }", "class A {}; class B {}; class C { widget w; };"); },
              testing::ThrowsMessage<InputError>(AllOf(HasSubstr("'widget'"), Not(HasSubstr("type name 'class'")))));
}

}  // namespace
}  // namespace clrlayout::native
