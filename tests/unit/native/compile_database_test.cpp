// How the command of a compile database is followed. The macros and sizes that are expected on a command's own target
// are those of the real gcc, clang and clang-cl.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class CompileDatabaseTest : public ClangTest {
 protected:
  /// Writes a database of one command, which is run in the folder `build` and compiles the file that it names last.
  std::string writeDatabase(const std::string& command, const std::string& place = "build") const {
    const nlohmann::json entry{{"directory", (folder / "build").generic_string()},
                               {"file", command.substr(command.rfind(' ') + 1)},
                               {"command", command}};
    return writeFile(place + "/compile_commands.json", nlohmann::json::array({entry}).dump());
  }

  /// The struct matches where a constant expression of C is true.
  const CrosscheckResult& checkThat(std::string_view condition, const std::string& database,
                                    std::vector<std::string> clangArguments = {}) {
    CrosscheckOptions options;
    options.compileDatabase = database;
    options.clangArguments = std::move(clangArguments);
    const std::string header = fmt::format(
        "#define TEXT(x) #x\n#define HAS(x) (sizeof TEXT(x) != sizeof #x)\n"
        "enum kind {{ ONE }}; struct later; struct wide {{ char c; double d; }};\n"
        "struct S {{ int values[({}) ? 2 : 3]; }};",
        condition);
    return check("unsafe struct S { fixed int values[2]; }", header, options);
  }

  static std::string targetsThatMatch(const CrosscheckResult& result) {
    std::vector<std::string_view> names;
    for (const Comparison& each : result.comparisons) {
      if (each.verdict == Verdict::Match) names.push_back(nameOf(each.type->platform.target));
    }
    return fmt::format("{}", fmt::join(names, " "));
  }
};

struct CommandCase {
  std::string name;
  std::string command;
  std::string condition;
  /// Those of win-x86, win-x64, linux-x64 and linux-arm64 on which the condition holds.
  std::string targets = "win-x86 win-x64 linux-x64 linux-arm64";
};

class CommandTest : public CompileDatabaseTest, public testing::WithParamInterface<CommandCase> {};

TEST_P(CommandTest, HoldsOnTheTargetsThatItIsFor) {
  writeFile("build/more.rsp", "-DFROM_FILE=2 @inner.rsp");
  writeFile("build/inner.rsp", "\"-DQUOTED=(1 + 2)\"");
  writeFile("inc/all.h", "enum { FORCED = 1 };");
  writeFile("inc/all.h.pch", "not for us");
  request.targets = {"win-x86", "win-x64", "linux-x64", "linux-arm64"};
  EXPECT_EQ(targetsThatMatch(checkThat(GetParam().condition, writeDatabase(GetParam().command))), GetParam().targets);
}

std::vector<CommandCase> commandCases() {
  const std::string windows = "win-x86 win-x64";
  const std::string linuxes = "linux-x64 linux-arm64";
  return {
      {"ProcessorFeature", "gcc -mavx2 -c x.c", "HAS(__AVX__)", "win-x86 win-x64 linux-x64"},
      {"FeatureOfOneWidth", "gcc -m32 -mavx2 -c x.c", "HAS(__AVX__)", "win-x86"},
      {"FeatureOfOneTriple", "clang --target=x86_64-linux-gnu -march=haswell -c x.c", "HAS(__AVX__)", "linux-x64"},
      {"FeatureOfACrossCompiler", "ccache /bin/aarch64-linux-gnu-gcc-12 -march=armv8-a+crc -c x.c",
       "HAS(__ARM_FEATURE_CRC32)", "linux-arm64"},
      {"TargetIsNotTaken", "gcc -m32 -arch i386 --target=i686-linux-gnu -c x.c", "sizeof(void *) == 4", "win-x86"},
      {"ShortEnums", "gcc -fno-short-enums -fshort-enums -c x.c", "sizeof(enum kind) == 1", linuxes},
      {"LastFlagWins", "gcc -fshort-enums -fno-short-enums -c x.c", "sizeof(enum kind) == 4"},
      {"LastMacroWins", "gcc -DA=1 -U A -D B=1 -UB -DB=22 -c x.c", "!HAS(A) && B == 22"},
      {"RefusedOnlyWhereClangRefusesIt", "gcc -fPIC -fpack-struct=2 -c x.c", "sizeof(struct wide) == 10"},
      {"AsGccMeansIt", "gcc -malign-double -c x.c", "_Alignof(long double) == 16", linuxes},
      {"Optimization", "gcc -O2 -pthread -Wall -Werror -g -MD -MF x.d -o x.o -c x.c", "HAS(__OPTIMIZE__)"},
      {"ForThePreprocessor", "gcc -Wp,-MD,x.d,-DA=2 -Xpreprocessor -DB=3 -UA -c x.c", "A + B == 5"},
      {"ForTheFrontEnd", "clang -Xclang -fpack-struct=4 -Xclang -D -Xclang A=2 -c x.c", "sizeof(struct wide) == 6 * A"},
      {"ResponseFiles", "gcc @more.rsp -c x.c", "FROM_FILE * QUOTED == 6"},
      {"ForcedInclude", "clang -include ../inc/all.h -c x.c", "FORCED"},
      {"ForcedIncludeOnThePath", "gcc -include all.h -I../inc -c x.c", "FORCED"},
      {"PrecompiledHeader", "clang -include-pch ../inc/all.h.pch -c x.c", "FORCED"},
      {"PrecompiledHeaderOfCMake",
       "clang -Xclang -include-pch -Xclang ../inc/all.h.pch -Xclang -include -Xclang ../inc/all.h -c x.c", "FORCED"},
      {"LanguageOfTheFile", "gcc -c x.cpp", "sizeof('a') == 1"},
      {"LanguageOfTheCompiler", "sccache clang++-19 -c x.c", "sizeof('a') == 1"},
      {"LanguageStated", "g++ -x c -std=c11 -c x.cpp", "sizeof('a') == 4"},
      {"MsvcLanguage", "cl.exe /TP /std:c++20 /c x.c", "__cplusplus == 202002"},
      {"MsvcDebugLibrary", "cl.exe /nologo /MD /MDd /c x.c", "HAS(_DEBUG) && HAS(_DLL)", windows},
      {"MsvcLibraryOverridden", "cl.exe /MDd /U_DEBUG /c x.c", "!HAS(_DEBUG) && HAS(_DLL)", windows},
      {"MsvcMemberPointers", "cl.exe /vmg /vms /c x.cpp", "sizeof(void (later::*)()) == 4", "win-x86"},
      {"MsvcDefaults", "cl.exe /c x.cpp", "HAS(_MT) && !HAS(_DLL) && !HAS(_CPPUNWIND) && HAS(_CPPRTTI)", windows},
      {"MsvcFeatures", "clang-cl /EHsc /GR- /J /c x.cpp", "HAS(_CPPUNWIND) && !HAS(_CPPRTTI) && (char)-1 > 0", windows},
      {"MsvcPacking", "clang --driver-mode=cl -Zp /Zp4 /c -- /Users/x.c", "sizeof(struct wide) == 12", windows},
      {"MsvcProcessor", R"(C:\VS\bin\Hostx64\x64\cl.exe /arch:AVX2 /c x.c)", "HAS(__AVX2__)", "win-x64"},
      {"MsvcMacrosAndPaths", R"(CL.EXE /D A#2 /I..\inc /FIall.h /Yuall.h /Fpx.pch /c x.c)", "A == 2 && FORCED"},
      {"MsvcNameOfTheSystem", "cl.exe /DWIN32 /D_WINDOWS /c x.c", "HAS(WIN32) || HAS(_WINDOWS)", windows},
      {"MsvcPassingOn", "clang-cl /clang:-D /clang:A=2 /c x.c", "A == 2"},
  };
}

INSTANTIATE_TEST_SUITE_P(Commands, CommandTest, testing::ValuesIn(commandCases()), test::CaseName());

TEST_F(CompileDatabaseTest, SaysWhatItLeavesOutIfThatMayMatter) {
  request.targets = {"linux-x64", "linux-arm64"};
  const std::string database =
      writeDatabase("gcc -fplan9-extensions -fno-tree-pre -Wlogical-op -mavx2 @absent --sysroot=absent -c x.c");
  EXPECT_THAT(checkThat("1", database).notes,
              testing::IsSupersetOf({testing::EndsWith("follow it: -fplan9-extensions @absent --sysroot=absent."),
                                     testing::EndsWith("on linux-arm64, where it does not apply or Clang refuses it: "
                                                       "-mavx2.")}));
}

TEST_F(CompileDatabaseTest, SkipsTypesUnderAnOptionThatChangesLayoutsAndCannotBeFollowed) {
  for (const std::string option :
       {"-fplan9-extensions", "@absent.rsp", "--config=more.cfg", "-include-pch absent.pch"}) {
    const CrosscheckResult& result = checkThat("1", writeDatabase(fmt::format("gcc {} -c x.c", option)));
    ASSERT_EQ(result.comparisons.size(), 1U);
    EXPECT_EQ(result.comparisons.front().verdict, Verdict::Skipped) << option;
    EXPECT_THAT(result.comparisons.front().reason, HasSubstr(option + " in the compile database"));
  }
  request.targets = {"linux-x64", "linux-arm"};
  const std::string database =
      writeDatabase("arm-linux-gnueabihf-gcc -mstructure-size-boundary=32 -fconserve-stack @x.modmap -c x.c");
  EXPECT_EQ(targetsThatMatch(checkThat("1", database)), "linux-x64");
}

TEST_F(CompileDatabaseTest, WritesNothingAndLoadsNothing) {
  const std::string out = (folder / "out").generic_string();
  writeFile("out/only", "");
  const std::string database = writeDatabase(fmt::format(
      "clang -MD -MF {0}/a -MJ {0}/b --serialize-diagnostics {0}/c -ftime-trace={0}/d -save-temps -save-stats "
      "-fmodules "
      "-fmodules-cache-path={0}/e -gen-cdb-fragment-path {0}/f -Xclang -stats-file={0}/g -Xclang -diagnostic-log-file "
      "-Xclang {0}/h -Wp,-header-include-file,{0}/i -fplugin={0}/only -Xclang -load -Xclang {0}/only "
      "-o {0}/j -c x.c",
      out));
  EXPECT_EQ(targetsThatMatch(checkThat("!__has_feature(modules)", database)), "linux-x64");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(out), {}), 1);
}

TEST_F(CompileDatabaseTest, GivesASysrootOnlyToItsOwnTarget) {
  request.targets = {"win-x64", "linux-x64", "linux-arm64"};
  writeFile("sdk/usr/include/of_the_sdk.h", "");
  const std::string database = writeDatabase("aarch64-linux-gnu-gcc --sysroot ../sdk -c x.c");
  EXPECT_EQ(targetsThatMatch(checkThat("\n#if __has_include(<of_the_sdk.h>)\n1\n#else\n0\n#endif\n", database)),
            "linux-arm64");
}

TEST_F(CompileDatabaseTest, KnowsTheBuildsForPhonesBrowsersAndMusl) {
  request.targets = {"linux-x64", "osx-arm64", "linux-musl-x64", "browser-wasm", "android-arm64", "ios-arm64"};
  for (const std::string place : {"sdk/usr", "sdk", "iPhoneOS.sdk/usr", "iPhoneSimulator.sdk/usr"})
    writeFile(place + "/include/of_the_sdk.h", "");
  const auto targetsOf = [&](const std::string& command) {
    return targetsThatMatch(
        checkThat("\n#if __has_include(<of_the_sdk.h>)\n1\n#else\n0\n#endif\n", writeDatabase(command + " -c x.c")));
  };
  EXPECT_EQ(targetsOf("gcc --sysroot ../sdk"), "linux-x64");
  EXPECT_EQ(targetsOf("x86_64-alpine-linux-musl-gcc --sysroot ../sdk"), "linux-musl-x64");
  EXPECT_EQ(targetsOf("/emsdk/emcc --sysroot ../sdk"), "browser-wasm");
  EXPECT_EQ(targetsOf("clang --target=aarch64-none-linux-android24 --sysroot=../sdk"), "android-arm64");
  EXPECT_EQ(targetsOf("cc -arch arm64 -isysroot ../iPhoneOS.sdk -miphoneos-version-min=13.0"), "ios-arm64");
  EXPECT_EQ(targetsOf("cc -arch arm64 -isysroot ../iPhoneSimulator.sdk"), "");
}

TEST_F(CompileDatabaseTest, GivesAndroidsMacrosAndLevelOnlyToAndroid) {
  request.targets = {"linux-x64", "android-arm", "android-arm64"};
  const std::string database = writeDatabase("aarch64-linux-android24-clang -DANDROID -c x.c");
  EXPECT_EQ(targetsThatMatch(checkThat("HAS(ANDROID)", database)), "android-arm android-arm64");
  request.targets = {"android-arm64"};
  EXPECT_EQ(targetsThatMatch(checkThat("__ANDROID_API__ == 24", database)), "android-arm64");
}

TEST_F(CompileDatabaseTest, YieldsToTheUsersOwnArguments) {
  const std::string database = writeDatabase("g++ -Wp,-DA=1 -fshort-enums -c x.cpp");
  EXPECT_EQ(targetsThatMatch(checkThat("A == 2 && sizeof(enum kind) == sizeof('a')", database,
                                       {"-DA=2", "-fno-short-enums", "-xc"})),
            "linux-x64");
}

TEST_F(CompileDatabaseTest, MayBeAnotherForEachTarget) {
  request.targets = {"win-x86", "linux-x64"};
  writeDatabase("cl.exe /DWIDTH=4 /c x.c", "build/win-x86");
  writeDatabase("gcc -DWIDTH=8 -c x.c", "build/linux-x64");
  EXPECT_EQ(targetsThatMatch(checkThat("WIDTH == sizeof(void *)", (folder / "build/{target}").generic_string())),
            "win-x86 linux-x64");
}

TEST_F(CompileDatabaseTest, TakesTheCSourceThatIsMostLikeTheHeader) {
  const std::string database = writeFile("compile_commands.json", R"([
      {"directory": ".", "file": "other/b.c", "arguments": ["cc", "-DCHOSEN=1", "other/b.c"]},
      {"directory": ".", "file": "a.S", "arguments": ["cc", "-DCHOSEN=2", "a.S"]},
      {"directory": "src", "file": "a.c", "arguments": ["cc", "-DCHOSEN=3", "a.c"]}])");
  const CrosscheckResult& result = checkThat("CHOSEN == 3", database);
  EXPECT_THAT(verdictsOf(result), ElementsAre("S, S: match"));
  EXPECT_THAT(result.notes, Contains(HasSubstr("src/a.c, which is C.")));
}

TEST_F(CompileDatabaseTest, RefusesOneThatCannotBeRead) {
  writeFile("build/loop.rsp", "@loop.rsp");
  EXPECT_THROW(checkThat("1", writeDatabase("gcc @loop.rsp x.c")), InputError);
  EXPECT_THROW(checkThat("1", writeFile("empty.json", "[]")), InputError);
  EXPECT_THROW(checkThat("1", writeFile("other.json", R"({"version": 1})")), InputError);
}

}  // namespace
}  // namespace clrlayout::native
