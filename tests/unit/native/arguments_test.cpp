// The arguments that Clang is given for a target's toolchain.
#include <gmock/gmock.h>

#include "layout/native/clang/toolchain.h"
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

}  // namespace
}  // namespace clrlayout::native
