// Calls on phones, in browsers, and on the runtimes that have a marshaler of their own. browser_calls_test.cpp has the
// ones that could really be made.
#include <fmt/core.h>

#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::HasSubstr;

class OtherRuntimesTest : public ClangTest {
 protected:
  void compare(std::string_view csharp, std::string_view header) { result_ = &check(csharp, header); }

  const CallComparison* find(std::string_view member, Platform platform) const {
    const auto found = std::ranges::find_if(result_->functions, [&](const CallComparison& each) {
      return each.member == member && each.platform == platform;
    });
    return found != result_->functions.end() ? &*found : nullptr;
  }

  /// Gives a letter for each platform of the request, in its order, as signatures_test.cpp does.
  std::string grades(std::string_view member) const {
    std::string letters;
    for (const std::string& runtime : request.runtimes) {
      for (const std::string& target : request.targets) {
        const CallComparison* call = find(member, {*findTarget(target), *findRuntime(runtime)});
        if (call == nullptr) {
          letters += '-';
        } else if (call->verdict == Verdict::Match) {
          letters += call->differences.empty() ? '.' : 'w';
        } else {
          letters += call->verdict == Verdict::Mismatch ? 'E' : 's';
        }
      }
    }
    return letters;
  }

 private:
  const CrosscheckResult* result_ = nullptr;
};

TEST_F(OtherRuntimesTest, EachTargetHasItsOwnAbi) {
  request = {.targets = {"linux-musl-x64", "android-x64", "android-arm", "android-arm64", "ios-arm64", "browser-wasm"},
             .runtimes = {"net10.0"}};
  compare("struct Gain { float a; } struct Padded { float gain; int pad; double level; } struct Rgb { byte r, g, b; }" +
              imports({"void wrapped(Gain a)", "void padded(Padded a)", "void ignored()", "void wide(long a)",
                       "void print(int a, int b)", "void scale(int a, double b)",
                       "void late(long a, long b, long c, long d, long e, long f, long g, long h, Rgb i)"}),
          "typedef struct { float gain; double level; } Padded; typedef struct { char r, g, b; } Rgb;"
          "typedef long long L; void wrapped(float), padded(Padded), wide(int), print(int, ...), scale(int, ...),"
          "late(L, L, L, L, L, L, L, L, Rgb); int ignored(void);");
  EXPECT_EQ(grades("wrapped"), "......");
  EXPECT_EQ(grades("padded"), "EE....");
  EXPECT_EQ(grades("ignored"), "wwwwwE");
  EXPECT_EQ(grades("wide"), "wwwwwE");
  EXPECT_EQ(grades("print"), "....EE");
  // Android's 32-bit Arm has every double in integer registers, whether or not the function is variadic.
  EXPECT_EQ(grades("scale"), "EE..EE");
  EXPECT_EQ(grades("late"), "....ss");
  EXPECT_THAT(find("wide", {Target::BrowserWasm})->differences.at(0).message, HasSubstr("so the call traps"));
  EXPECT_EQ(find("wide", {Target::BrowserWasm})->differences.at(0).fix, "declare it as int");
}

TEST_F(OtherRuntimesTest, ABrowsersCallbackTakesOnlyNumbersAndPointers) {
  request = {.targets = {"browser-wasm", "android-arm64"}, .runtimes = {"net10.0"}};
  compare(
      "struct Point { int x, y; } delegate void Log(string text); delegate void Move(Point to);"
      "delegate int Count(IntPtr state, ref Point at);" +
          imports({"void log(Log a)", "void move(Move a)", "void count(Count a)"}),
      "typedef struct { int x, y; } Point;"
      "void log(void (*)(const char *)), move(void (*)(Point)), count(int (*)(void *, Point *));");
  EXPECT_EQ(grades("log"), "E.");
  EXPECT_EQ(grades("move"), "s.");
  EXPECT_EQ(grades("count"), "..");
}

TEST_F(OtherRuntimesTest, WhatAMarshalerMayDoOtherwiseIsSkipped) {
  request = {.targets = {"linux-x64"}, .runtimes = {"net10.0", "nativeaot10.0", "il2cpp"}};
  compare(imports({"void plain(string a, int[] b, out int c)", "void grid(int[,] a)", "void date(DateTime a)"}) +
              R"(class M { [DllImport("x", PreserveSig = false)] static extern void result(); })",
          "void plain(const char *, int *, int *), grid(int *), date(double); int result(void);");
  EXPECT_EQ(grades("plain"), "...");
  EXPECT_EQ(grades("grid").front(), '.');
  EXPECT_THAT(grades("grid").substr(1), testing::Not(HasSubstr(".")));
  EXPECT_EQ(grades("date"), "..s");
  EXPECT_EQ(grades("result"), "..s");
}

TEST_F(OtherRuntimesTest, NativeAotHasNoBuiltInCom) {
  request = {.targets = {"win-x64"}, .runtimes = {"net10.0", "nativeaot10.0"}};
  compare(
      R"([ComImport, Guid("00000000-0000-0000-0000-000000000001"), InterfaceType(ComInterfaceType.InterfaceIsIUnknown)]
             interface IRun { void Run(int n); })",
      "typedef struct IRun IRun; struct IRunVtbl { int (*QueryInterface)(IRun *, void *, void **),"
      "(*AddRef)(IRun *), (*Release)(IRun *), (*Run)(IRun *, int); }; struct IRun { struct IRunVtbl *v; };");
  EXPECT_EQ(grades("Run"), ".s");
}

TEST_F(OtherRuntimesTest, OnlyUnitysRuntimesAddALetterToANameOutsideWindows) {
  const std::string csharp =
      imports({"void open()"}) +
      R"(class M { [DllImport("__Internal", EntryPoint = "open")] static extern void linked(); })";
  request = {.targets = {"android-arm64"}, .runtimes = {"net10.0", "il2cpp"}};
  compare(csharp, "void openA(void);");
  EXPECT_EQ(grades("open"), "-.");
  EXPECT_EQ(grades("linked"), "--");
}

/// Mono 6.8 was seen to pass the two bytes of such a `char` as they are, as the Mono of browsers does.
TEST_F(OtherRuntimesTest, MonoDoesNotConvertAnExplicitStruct) {
  request = {.targets = {"linux-x64"}, .runtimes = {"net10.0", "mono"}};
  compare("[StructLayout(LayoutKind.Explicit)] struct Key { [FieldOffset(0)] char code; [FieldOffset(4)] int n; }" +
              imports({"void press(ref Key a)"}),
          "struct Key { unsigned short code; int n; }; void press(struct Key *);");
  EXPECT_EQ(grades("press"), "E.");
}

}  // namespace
}  // namespace clrlayout::native
