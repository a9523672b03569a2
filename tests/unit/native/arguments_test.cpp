// The arguments that Clang is given: those of a target's toolchain, and those from a compile database.
#include <gmock/gmock.h>

#include "layout/native/clang/compile_database.h"
#include "layout/native/clang/toolchain.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::native {
namespace {

struct ToolchainCase {
  std::string name;
  /// The machine has this file. The target is never the host's.
  std::string installed;
  Target target = Target::WinX86;
  std::vector<std::string> userArguments;
  std::string systemHeaders;
  std::string oneArgument;
};

class ToolchainTest : public testing::TestWithParam<ToolchainCase> {};

TEST_P(ToolchainTest, TakesTheBestSystemHeadersAndHidesTheHosts) {
  const test::MemoryFileSystem files(test::Files{{GetParam().installed, ""}});
  const Toolchain toolchain =
      toolchainFor(GetParam().target, GetParam().userArguments, {.standIns = "/stand_ins", .files = &files});
  EXPECT_EQ(toolchain.systemHeaders, GetParam().systemHeaders);
  EXPECT_THAT(toolchain.arguments, testing::Contains(GetParam().oneArgument));
  EXPECT_THAT(toolchain.hiddenPaths, testing::Contains("/usr/include/stdio.h"));
}

std::vector<ToolchainCase> toolchainCases() {
  const std::string mingw = "/usr/share/mingw-w64/include";
  const std::string cross = "/usr/arm-linux-gnueabihf/include";
  const std::string standIns = "clrlayout's stand-ins";
  return {
      {"MinGw", mingw + "/stdio.h", Target::WinX86, {}, "mingw-w64", "-idirafter" + mingw},
      {"CrossLibrary", cross + "/stdio.h", Target::LinuxArm, {}, "the cross C library", "-idirafter" + cross},
      {"WindowsStandIns", cross + "/stdio.h", Target::WinX86, {}, standIns, "-idirafter/stand_ins/windows"},
      {"PosixStandIns", mingw + "/stdio.h", Target::LinuxArm, {}, standIns, "-idirafter/stand_ins/posix"},
      {"Sysroot",
       mingw + "/stdio.h",
       Target::WinX86,
       {"--sysroot=sdk"},
       "the Clang arguments",
       "--target=i686-pc-windows-msvc"},
  };
}

INSTANTIATE_TEST_SUITE_P(Machines, ToolchainTest, testing::ValuesIn(toolchainCases()), test::CaseName());

/// Takes the place of Clang's reader of databases, and gives the database's name as its one command.
void commandFromName(const std::string& database, const std::string& /*file*/, CompileCommand& command) {
  for (const std::string_view word : split(database, " ")) command.words.emplace_back(word);
  command.directory = "/src";
}

struct DatabaseCase {
  std::string name;
  std::string command;
  std::vector<std::string> kept;
};

class CompileDatabaseTest : public testing::TestWithParam<DatabaseCase> {};

TEST_P(CompileDatabaseTest, KeepsWhatBearsOnLayouts) {
  const ClangPart part{.findCommand = commandFromName};
  const test::MemoryFileSystem files;
  EXPECT_EQ(argumentsFromDatabase({.part = &part, .files = &files}, GetParam().command, "a.h"), GetParam().kept);
}

std::vector<DatabaseCase> databaseCases() {
  return {
      {"Gcc",
       "cc -m64 -O2 -I inc -I/opt/inc -DWIDE=1 -U NARROW -std=c11 -fshort-enums -o a.o -c a.c",
       {"-I/src/inc", "-I/opt/inc", "-DWIDE=1", "-UNARROW", "-std=c11", "-fshort-enums"}},
      {"Msvc", "cl.exe /O2 /Iinc /D WIDE /Zp4 a.c", {"-I/src/inc", "-DWIDE", "-fpack-struct=4"}},
      {"MsvcDefaults", "C:\\LLVM\\clang-cl.exe -Zp /std:c++latest Dialog.cpp", {"-fpack-struct=1", "-std=c++23"}},
      {"AnotherFrontEnd", "clang -Xclang -include -Xclang pch.h -include-pch a.pch -DA a.c", {"-DA"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Commands, CompileDatabaseTest, testing::ValuesIn(databaseCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
