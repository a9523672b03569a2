// What crosscheck makes of headers that rest on the system's. The expected verdicts are those of the real headers.
#include <fmt/core.h>

#include <map>

#include "layout/native/clang/clang_part.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

struct SystemSizeCase {
  std::string name;
  std::string target;
  /// This declares a struct S.
  std::string header;
  /// Its size with the real headers.
  std::int64_t size = 0;
  std::vector<std::string> arguments;
};

class SystemSizeTest : public ClangTest, public testing::WithParamInterface<SystemSizeCase> {};

TEST_P(SystemSizeTest, IsThatOfTheRealHeaders) {
  request.targets = {GetParam().target};
  const CrosscheckResult& result =
      check("struct S { byte a; }", GetParam().header, {.clangArguments = GetParam().arguments});
  ASSERT_EQ(result.comparisons.size(), 1);
  EXPECT_NE(result.comparisons[0].verdict, Verdict::Skipped) << result.comparisons[0].reason;
  EXPECT_EQ(result.comparisons[0].record->size, GetParam().size);
  EXPECT_THAT(result.notes, Contains(HasSubstr("System headers: clrlayout's facts")));
}

/// Makes a struct of 2 bytes where the condition holds, and of 1 elsewhere.
std::string twoBytesIf(std::string_view header, std::string_view condition) {
  return fmt::format("#include <{}>\nstruct S {{ char a;\n#if {}\nchar b;\n#endif\n}};", header, condition);
}

std::string holding(std::string_view before, std::string_view header, std::string_view field) {
  return fmt::format("{}\n#include <{}>\nstruct S {{ {}; }};", before, header, field);
}

std::vector<SystemSizeCase> systemSizeCases() {
  const std::string lean = "#define WIN32_LEAN_AND_MEAN\n";
  return {
      {"ByteOrder", "osx-arm64", twoBytesIf("sys/types.h", "BYTE_ORDER == BIG_ENDIAN"), 1},
      {"WordSizeFromStdint", "osx-x64", twoBytesIf("stdint.h", "__WORDSIZE == 64"), 2},
      {"WordSizeNotFromTypes", "osx-x64", twoBytesIf("sys/types.h", "defined __WORDSIZE"), 1},
      {"WideCharacterLimit", "osx-x64", twoBytesIf("stdint.h", "WCHAR_MAX > 0xffff"), 2},
      {"ByteOrderUnderStrictC", "linux-x64", twoBytesIf("sys/types.h", "defined BYTE_ORDER"), 1, {"-std=c11"}},
      {"TargetConditionals", "osx-arm64", twoBytesIf("TargetConditionals.h", "TARGET_OS_OSX && TARGET_CPU_ARM64"), 2},
      {"Availability", "osx-x64",
       holding("", "Availability.h",
               "int a; }; int f(void) __OSX_AVAILABLE_STARTING(__MAC_10_5, __IPHONE_2_0); struct T { int a"),
       4},
      {"MacroWithParameters", "linux-arm", twoBytesIf("stdint.h", "__GLIBC_PREREQ(2, 17) && UINT64_C(1) << 40"), 2},
      {"HeaderThatOnlyExists", "linux-arm64", twoBytesIf("stddef.h", "__has_include(<linux/kvm.h>)"), 2},
      {"SizeOfASocketAddress", "osx-x64", holding("", "sys/socket.h", "char a[sizeof(struct sockaddr_storage)]"), 128},
      {"SizeOfAMutex", "osx-arm64", holding("", "pthread.h", "char a[sizeof(pthread_mutex_t)]"), 64},
      {"JumpBuffer", "win-arm64", holding("", "setjmp.h", "jmp_buf a"), 192},
      {"NoGnuCOnWindows", "win-x64", twoBytesIf("stdio.h", "defined __GNUC__ || defined __MINGW32__"), 1},
      {"OwnSignedSizeOnWindows", "win-x64", holding("typedef short ssize_t;", "sys/types.h", "ssize_t a"), 2},
      {"OwnNameThatAnotherHeaderHas", "linux-x64", holding("struct stat { char a[3]; };", "stdio.h", "struct stat a"),
       3},
      {"Annotations", "win-x64", holding("", "stdio.h", "_Field_size_(1) _Scanf_format_string_impl_ char *a"), 8},
      {"WindowsWithIntrinsics", "win-arm64", holding(lean + "#include <windows.h>", "intrin.h", "DWORD a"), 4},
      {"LongDoubleOnWindows", "win-x64", holding("", "math.h", "long double a"), 8},
      {"PosixHeaderOnWindows", "win-x64", holding("", "unistd.h", "ssize_t a"), 8},
      {"MutexOfMusl", "linux-musl-arm64", holding("", "pthread.h", "pthread_mutex_t a"), 40},
      {"NoGlibcWithMusl", "linux-musl-x64", twoBytesIf("stdio.h", "defined __GLIBC__"), 1},
      {"MutexOfBionic", "android-arm", holding("", "pthread.h", "pthread_mutex_t a"), 4},
      {"NoGlibcOnAndroid", "android-x64", twoBytesIf("stdio.h", "defined __BIONIC__ && !defined __GLIBC__"), 2},
      {"ChosenApiLevel", "android-arm64", twoBytesIf("stdio.h", "__ANDROID_API__ < 26"), 2, {"-D__ANDROID_API__=24"}},
      {"LongDoubleInABrowser", "browser-wasm", holding("", "math.h", "char a; long double b"), 24},
      {"MacroOfEmcc", "browser-wasm", twoBytesIf("stddef.h", "defined EMSCRIPTEN && defined __EMSCRIPTEN__"), 2},
      {"NoKernelInABrowser", "browser-wasm", twoBytesIf("stddef.h", "__has_include(<linux/types.h>)"), 1},
      {"TargetConditionalsOnIos", "ios-arm64", twoBytesIf("TargetConditionals.h", "TARGET_OS_IOS && !TARGET_OS_OSX"),
       2},
      {"NoPosixHeaderOnWindows", "win-x64", twoBytesIf("stddef.h", "__has_include(<unistd.h>)"), 1},
      {"NarrowTime", "win-x86", holding("#define _USE_32BIT_TIME_T", "time.h", "time_t a"), 4},
      {"NarrowText", "win-x86", holding(lean + "#define _UNICODE", "Windows.h", "TCHAR a[3]"), 3},
      {"WideText", "win-x86", holding("#include <stdio.h>\n" + lean + "#define UNICODE", "windows.h", "LOGFONT a"), 92},
      {"OlderWindows", "win-x86", holding(lean, "windows.h", "NONCLIENTMETRICSW a"), 500, {"-D_WIN32_WINNT=0x0501"}},
      {"ExtraCryptoFields", "win-x86",
       holding("#define CERT_CHAIN_PARA_HAS_EXTRA_FIELDS", "windows.h", "CERT_CHAIN_PARA a"), 52},
      {"LeanWindows", "win-x64", lean + twoBytesIf("windows.h", "defined WAVE_FORMAT_PCM"), 1},
      {"WindowsAfterSockets", "win-x64", holding("#include <winsock2.h>", "windows.h", "WSABUF a[WAVE_FORMAT_PCM]"),
       16},
      {"WideOffsets",
       "linux-arm",
       holding("", "sys/types.h", "off_t a; time_t b[2]"),
       16,
       {"-D_TIME_BITS=32", "-D_FILE_OFFSET_BITS=64"}},
      {"GnuSource", "linux-arm64", holding("#define _GNU_SOURCE", "sys/socket.h", "struct ucred a"), 12},
      {"KernelHeader", "linux-arm", holding("", "linux/spi/spidev.h", "struct spi_ioc_transfer a"), 32},
      {"ShortWideCharacters", "osx-x64", holding("", "stdlib.h", "wchar_t a"), 2, {"-fshort-wchar"}},
      {"ContextForXOpen", "osx-x64", holding("#define _XOPEN_SOURCE 700", "ucontext.h", "ucontext_t a"), 768},
  };
}

INSTANTIATE_TEST_SUITE_P(Headers, SystemSizeTest, testing::ValuesIn(systemSizeCases()), test::CaseName());

struct UnknownCase {
  std::string name;
  /// This follows `#include <string>`, and declares a struct S.
  std::string header;
  /// What S rests on, or nothing if it is known.
  std::string cause;
  std::string target = "linux-x64";
};

class UnknownTest : public ClangTest, public testing::WithParamInterface<UnknownCase> {};

TEST_P(UnknownTest, SkipsOnlyWhatRestsOnIt) {
  request.targets = {GetParam().target};
  headerName = "a.hpp";
  const CrosscheckResult& result = check("struct S { int a; } struct Before { int a; }",
                                         "#include <string>\nstruct Before { int a; };\n" + GetParam().header);
  ASSERT_EQ(result.comparisons.size(), 2);
  EXPECT_EQ(result.comparisons[0].verdict == Verdict::Skipped, !GetParam().cause.empty());
  if (!GetParam().cause.empty()) {
    EXPECT_THAT(result.comparisons[0].reason, HasSubstr("rests on " + GetParam().cause));
  }
  EXPECT_EQ(result.comparisons[1].verdict, Verdict::Match);
}

std::vector<UnknownCase> unknownCases() {
  const std::string string = "std::string";
  const std::string macro = "the macro __GLIBCXX__";
  return {
      {"Field", "struct S { std::string a[2]; };", string},
      {"Base", "struct S : std::string { int a; };", string},
      {"Template", "#include <vector>\nstruct S { std::vector<int> a; };", "std::vector"},
      {"Pointer", "struct S { std::string *a; char b[sizeof(std::string *)]; };", ""},
      {"ArrayBound", "struct S { char a[sizeof(std::string)]; };", string},
      {"BoundInATypedef", "typedef char room[2 * sizeof(std::string)]; struct S { room a; };", string},
      {"LaterEnumerator", "enum { A = sizeof(std::string), B }; struct S { char a[B]; };", string},
      {"Constant", "constexpr int n() { return alignof(std::string); } const int N = n(); struct S { int a : N; };",
       string},
      {"Alignment", "struct S { alignas(std::string) int a; };", string},
      {"TemplateArgument", "#include <array>\nstruct S { std::array<char, sizeof(std::string)> a; };", string},
      {"SizeOfAVariable", "extern std::string text; struct S { char a[sizeof text]; };", string},
      {"AndroidApiLevel", "struct S { int a;\n#if __ANDROID_API__ >= 26\nint b;\n#endif\n};",
       "the macro __ANDROID_API__", "android-arm64"},
      {"AndroidItself", "struct S {\n#if defined __ANDROID_API__\nint a;\n#endif\n};", "", "android-arm64"},
      {"LibraryOfEmscripten", "struct S { int a;\n#if _LIBCPP_VERSION > 170000\nint b;\n#endif\n};",
       "the macro _LIBCPP_VERSION", "browser-wasm"},
      {"ConditionInside", "struct S { int a;\n#if __GLIBCXX__ > 20200101\nint b;\n#endif\n};", macro},
      {"ConditionAround", "#if 0\n#elif __GLIBCXX__ > 2\n#else\nstruct S { int a; };\n#endif", macro},
      {"ConditionElsewhere", "#if __GLIBCXX__ > 2\nvoid f();\n#endif\nstruct S { int a; };", ""},
      {"ConditionOnWhatIsDefined", "struct S { int a;\n#ifdef __GLIBCXX__\nint b;\n#endif\n};", ""},
      {"MacroOfASkippedBranch",
       "#if __GLIBCXX__ > 2\n#define NEW\n#endif\nstruct S { int a;\n#ifdef NEW\nint b;\n#endif\n};", macro},
      {"MacroAfterTheBrace",
       "#if __GLIBCXX__ > 2\n#define P __attribute__((packed))\n#else\n#define P\n#endif\nstruct S { int a; } P;",
       macro},
      {"AnEarlyWindows10",
       "#define NTDDI_VERSION 0x0A000001\n#include <windows.h>\nstruct S { PARTITION_INFORMATION_EX a; };",
       "a declaration of Windows under this NTDDI_VERSION", "win-x64"},
      {"PackingOfASkippedBranch", "#if __GLIBCXX__ > 2\n#pragma pack(1)\n#endif\nstruct S { int a; };", macro},
      {"LibraryFeature", "struct S { int a;\n#if defined __cpp_lib_span\nint b;\n#endif\n};", "a feature macro"},
      {"LibraryFeatureByValue", "struct S { int a;\n#if 0\n#elif __cpp_lib_span > 2\nint b;\n#endif\n};",
       "a feature macro"},
      {"OwnSetSize", "#define FD_SETSIZE 2048\n#include <sys/select.h>\nstruct S { fd_set a; };", "fd_set under",
       "osx-x64"},
      {"WhatMicrosoftHasOtherwise",
       "#define WIN32_LEAN_AND_MEAN\n#include <windows.h>\nstruct S { EMREXTCREATEPEN a; };",
       "a declaration that Microsoft's", "win-x64"},
  };
}

INSTANTIATE_TEST_SUITE_P(Headers, UnknownTest, testing::ValuesIn(unknownCases()), test::CaseName());

class TimeBitsTest : public ClangTest {
 protected:
  const CrosscheckResult& checkStamp(std::string_view field, std::optional<int> timeBits = {}) {
    request = {.targets = {"linux-arm"}, .runtimes = {"net8.0", "net9.0"}};
    return check("struct Stamp { long when; }", fmt::format("#include <time.h>\nstruct Stamp {{ {}; }};", field),
                 {.timeBits = timeBits});
  }
};

TEST_F(TimeBitsTest, TheRuntimeChoosesAndANoteSaysSo) {
  const CrosscheckResult& result = checkStamp("time_t when");
  EXPECT_THAT(verdictsOf(result), ElementsAre("Stamp, Stamp: mismatch", "Stamp, Stamp: match"));
  EXPECT_THAT(result.notes, Contains(AllOf(HasSubstr("64 bits, as .NET 9"), HasSubstr("of Stamp; --time-bits 32"))));
  EXPECT_THAT(result.notes, Contains(HasSubstr("32 bits, as runtimes before .NET 9")));
}

TEST_F(TimeBitsTest, TheUserMayChoose) {
  EXPECT_THAT(verdictsOf(checkStamp("time_t when", 64)), testing::Each("Stamp, Stamp: match"));
  EXPECT_THAT(verdictsOf(checkStamp("time_t when", 32)), testing::Each("Stamp, Stamp: mismatch"));
}

TEST_F(TimeBitsTest, OnlyATypeThatDependsOnItGetsANote) {
  EXPECT_THAT(checkStamp("char when[sizeof(time_t)]").notes, Contains(HasSubstr("--time-bits")));
  EXPECT_THAT(checkStamp("long long when").notes, Not(Contains(HasSubstr("--time-bits"))));
}

using SystemHeadersTest = ClangTest;

TEST_F(SystemHeadersTest, ABrowserHasTheEmscriptenOfItsRuntime) {
  request = {.targets = {"browser-wasm"}, .runtimes = {"net8.0", "net10.0", "net11.0", "il2cpp"}};
  const auto sizesWith = [&](std::optional<int> timeBits) {
    const std::string header =
        "#include <errno.h>\n#include <stdint.h>\n#include <sys/stat.h>\n"
        "_Static_assert(EAGAIN == 6 && UINT64_C(1) << 40, \"\"); struct S { struct stat a; };";
    std::map<Runtime, std::int64_t> sizes;
    for (const Comparison& each : check("struct S { byte a; }", header, {.timeBits = timeBits}).comparisons)
      sizes[each.type->platform.runtime] = each.record != nullptr ? each.record->size : 0;
    return sizes;
  };
  using enum Runtime;
  using testing::Pair;
  EXPECT_THAT(sizesWith({}), ElementsAre(Pair(Net8, 112), Pair(Net10, 96), Pair(Net11, 96), Pair(Il2Cpp, 112)));
  EXPECT_THAT(sizesWith(32), ElementsAre(Pair(Net8, 112), Pair(Net10, 96), Pair(Net11, 96), Pair(Il2Cpp, 88)));
}

TEST_F(SystemHeadersTest, AHeaderThatFailsOnOneTargetCostsOnlyThat) {
  request.targets = {"linux-x64", "osx-x64"};
  const CrosscheckResult& result =
      check("struct S { int a; }",
            "#ifdef __APPLE__\n#include <CoreFoundation/CoreFoundation.h>\n#endif\nstruct S { int a; };");
  EXPECT_THAT(verdictsOf(result), testing::UnorderedElementsAre("S, S: match", "S, S: skipped"));
  EXPECT_TRUE(result.fails());
  ASSERT_EQ(result.diagnostics.size(), 1);
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr("no facts about the system header <CoreFoundation/"));
  EXPECT_THAT(result.diagnostics[0].fix.description, AllOf(HasSubstr("--sysroot"), HasSubstr("'--target linux-x64'")));
  EXPECT_THAT(result.diagnostics[0].platforms, ElementsAre(Field(&Platform::target, Target::OsxX64)));
}

TEST_F(SystemHeadersTest, ASystemTypeHasOneNameAndAPlaceOnEveryTarget) {
  request.targets = {"win-x64", "linux-arm", "osx-x64"};
  const CrosscheckResult& result =
      check("struct TimeVal { long tv_sec, tv_usec; }", "#include <sys/time.h>\ntypedef struct timeval audio_stamp_t;");
  ASSERT_EQ(result.comparisons.size(), 3);
  for (const Comparison& each : result.comparisons) {
    EXPECT_EQ(each.record->name, "timeval");
    EXPECT_THAT(toString(each.record->place), testing::MatchesRegex("<.*\\.h>"));
  }
}

TEST_F(SystemHeadersTest, AShaderIsNotReadAsC) {
  headerName = "light.hlsli";
  EXPECT_THAT([&] { check("struct S { int a; }", "struct S { int a; };"); },
              testing::ThrowsMessage<InputError>(HasSubstr("light.hlsli' is not a C or C++ header")));
  headerName = "light.api";
  EXPECT_FALSE(check("struct S { int a; }", "struct S { int a; };", {.clangArguments = {"-x", "c"}}).fails());
}

TEST_F(SystemHeadersTest, ASysrootWins) {
  request.targets = {"osx-x64"};
  writeFile("sdk/usr/include/time.h", "typedef short time_t;");
  EXPECT_FALSE(check("struct S { short a; }", "#include <time.h>\nstruct S { time_t a; };",
                     {.clangArguments = {"-isysroot", (folder / "sdk").generic_string()}})
                   .fails());
}

TEST_F(SystemHeadersTest, OnlyMinGwsOwnHeadersSeeGnuC) {
  request.targets = {"win-x64"};
  writeFile("mingw/_mingw.h", "");
  writeFile("mingw/d3d.h", "#include <_mingw.h>\n#if __GNUC__ && __MINGW32__\ntypedef short format;\n#endif");
  EXPECT_FALSE(check("struct S { short a; }",
                     "#include <D3D.h>\n#if !defined __GNUC__ && !defined __MINGW32__\nstruct S { format a; };\n#endif",
                     {.clangArguments = {"-I" + (folder / "mingw").generic_string()}})
                   .fails());
}

}  // namespace
}  // namespace clrlayout::native
