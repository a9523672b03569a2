#include <fmt/format.h>

#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

/// The C# is `[ATTRIBUTE] static extern int f();`, beside a right import of `other` from the same library.
struct EntryPointCase {
  const char* name;
  const char* target;
  const char* attribute;
  const char* header;
  /// The C name, the verdict, and any difference's severity and facts. It is empty if there is no comparison.
  const char* outcome;
  const char* runtime = "net10.0";
  const char* headerName = "a.h";
};

constexpr const char* kPlain = R"(DllImport("lib"))";
constexpr const char* kAnsi = R"(DllImport("lib", CallingConvention = CallingConvention.Cdecl))";
constexpr const char* kUnicode = R"(DllImport("lib", CharSet = CharSet.Unicode))";
constexpr const char* kAuto = R"(DllImport("lib", CharSet = CharSet.Auto))";
constexpr const char* kDecorated = R"(DllImport("lib", EntryPoint = "_f@0"))";
constexpr const char* kBothLetters = "int fA(void); int fW(void);\n#define f fW\n";
constexpr const char* kAllThree = "int f(void); int fA(void); int fW(void);";

// Which of f, fA and fW is called was measured with the real runtimes.
constexpr EntryPointCase kEntryPointCases[] = {
    {"AnsiAddsA", "win-x64", kPlain, kBothLetters, "fA match"},
    {"AnsiPrefersThePlainName", "win-x64", kPlain, kAllThree, "f match"},
    {"UnicodePrefersW", "win-x64", kUnicode, kAllThree, "fW match"},
    {"AutoIsUnicodeOnWindows", "win-x64", kAuto, kAllThree, "fW match"},
    {"AnsiNeverAddsW", "win-x64", kPlain, "int fW(void);", "fW mismatch error suffix"},
    {"ExactSpellingAddsNothing", "win-x64", R"(DllImport("lib", ExactSpelling = true))", kBothLetters,
     "fA mismatch error suffix"},
    {"LibraryImportAddsNothing", "win-x64", R"(LibraryImport("lib"))", kBothLetters, "fW mismatch error suffix"},
    {"LinuxAddsNothing", "linux-x64", kUnicode, kBothLetters, "fW mismatch error suffix"},
    {"LinuxCallsThePlainName", "linux-x64", kUnicode, kAllThree, "f match"},
    {"MonoAddsWOnLinux", "linux-x64", kUnicode, kAllThree, "fW match", "mono"},
    {"MonoTakesAutoForAnsiOnLinux", "linux-x64", kAuto, kBothLetters, "fA match", "mono"},
    {"StaticInline", "linux-x64", kPlain, "static inline int f(void) { return 1; }", "f mismatch error static"},
    {"StaticThenDeclaredAgain", "linux-x64", kPlain, "static int f(void); int f(void);", "f mismatch error static"},
    {"StaticHidesNoOtherProbe", "win-x64", kPlain, "static int f(void) { return 1; } int fA(void);", "fA match"},
    {"InlineOfC", "linux-x64", kPlain, "inline int f(void) { return 1; }", "f match"},
    {"InlineOfCpp", "linux-x64", kPlain, "extern \"C\" inline int f() { return 1; }", "f match warning inline",
     "net10.0", "a.hpp"},
    {"ImportedInline", "win-x64", kPlain, "extern \"C\" __declspec(dllimport) inline int f() { return 1; }", "f match",
     "net10.0", "a.hpp"},
    {"OnlyAMacro", "linux-x64", kPlain, "#define f() other()\n", "f mismatch error macro"},
    {"MacroOrFunctionByChoice", "linux-x64", kPlain, "#ifdef REAL\nint f(void);\n#else\n#define f() 1\n#endif\n",
     "f skipped warning macro"},
    {"MacroForAnotherFunction", "linux-x64", kPlain, "#define f f_v2\nint f(void);", "f mismatch error macro"},
    {"MacroBesideADeclaration", "linux-x64", kPlain, "int f(void);\n#define f() 1\n", "f match"},
    {"MacroForAVariable", "linux-x64", kPlain, "extern int (*loaded)(void);\n#define f loaded\n",
     "f skipped warning missing"},
    {"AsmLabel", "linux-x64", kPlain, "int f(void) __asm(\"f64\");", "f skipped warning renamed"},
    {"AsmLabelAsEntryPoint", "osx-x64", R"(DllImport("lib", EntryPoint = "f$NEW"))", "int f(void) __asm(\"_f$NEW\");",
     "f match"},
    {"MangledBesideExternC", "linux-x64", kPlain, "int f();", "f mismatch error mangled", "net10.0", "a.hpp"},
    {"OverloadOfExternC", "linux-x64", kPlain, "extern \"C\" int f(); int f(int);", "f match", "net10.0", "a.hpp"},
    {"Decorated", "win-x86", kDecorated, "int __stdcall f(void);", "f match"},
    {"DecoratedButCdecl", "win-x86", kDecorated, "int f(void);", "f mismatch error decorated"},
    {"DecoratedOnX64", "win-x64", kDecorated, "int f(void);", "f match warning decorated"},
    {"Ordinal", "win-x64", R"(DllImport("lib", EntryPoint = "#12"))", "", "#12 skipped"},
    {"Missing", "linux-x64", kPlain, "", "f skipped warning missing"},
    {"OfAnotherLibrary", "linux-x64", R"(DllImport("else"))", "", ""},
};

std::string outcomeOf(const CrosscheckResult& result, std::string_view member, Target target) {
  std::string outcome;
  for (const CallComparison& each : result.functions) {
    if (each.member != member || each.platform.target != target) continue;
    outcome += fmt::format("{} {}", each.nativeName, nameOf(each.verdict));
    for (const CallDifference& difference : each.differences) {
      if (difference.kind == CallDifference::Kind::EntryPoint)
        outcome += fmt::format(" {} {}", nameOf(difference.severity), difference.facts);
    }
  }
  return outcome;
}

std::string importsOf(std::initializer_list<std::string_view> names) {
  std::string methods;
  for (const std::string_view name : names) methods += fmt::format("[{}] static extern int {}();", kAnsi, name);
  return withUsings("static class Native {" + methods + "}");
}

class EntryPointTest : public ClangTest, public testing::WithParamInterface<EntryPointCase> {};

TEST_P(EntryPointTest, IsFoundAsTheRuntimeFindsIt) {
  const EntryPointCase& row = GetParam();
  request.targets = {row.target};
  request.runtimes = {row.runtime};
  headerName = row.headerName;
  const std::string_view modifier = std::string_view(row.attribute).starts_with("Library") ? "partial" : "extern";
  const std::string source =
      fmt::format("static partial class Native {{ [{}] private static {} int f(); [{}] static extern int other(); }}",
                  row.attribute, modifier, kAnsi);
  const std::string other = headerName == "a.h" ? "int other(void);\n" : "extern \"C\" int other();\n";
  EXPECT_EQ(outcomeOf(check(withUsings(source), other + row.header), "f", *findTarget(row.target)), row.outcome);
}

INSTANTIATE_TEST_SUITE_P(Imports, EntryPointTest, testing::ValuesIn(kEntryPointCases), test::CaseName());

class MissingFunctionTest : public ClangTest {};

TEST_F(MissingFunctionTest, ANearNameIsSuggested) {
  const CrosscheckResult& result =
      check(importsOf({"lamp_on", "Lamp_off"}), "int lamp_on(void), lamp_off(void), lamp_dim(void);");
  EXPECT_THAT(result.functions.at(1).differences.at(0).message, testing::EndsWith("did you mean 'lamp_off'?"));
}

TEST_F(MissingFunctionTest, NothingIsSaidWhereMostHeadersAreMissing) {
  EXPECT_EQ(check(importsOf({"a", "b", "c", "d", "e"}), "int a(void);").functions.size(), 1);
}

TEST_F(MissingFunctionTest, OneThatAnotherTargetHasIsOnlySkipped) {
  request.targets = {"win-x64", "linux-x64"};
  const CrosscheckResult& result = check(importsOf({"a", "b"}), "int a(void);\n#ifdef _WIN32\nint b(void);\n#endif\n");
  EXPECT_EQ(outcomeOf(result, "b", Target::WinX64), "b match");
  EXPECT_EQ(outcomeOf(result, "b", Target::LinuxX64), "b skipped");
}

TEST_F(MissingFunctionTest, AHeaderWithoutExternCMayBelongToALibraryInC) {
  headerName = "a.hpp";
  EXPECT_EQ(outcomeOf(check(importsOf({"a"}), "int a();"), "a", Target::LinuxX64), "a match warning mangled");
}

}  // namespace
}  // namespace clrlayout::native
