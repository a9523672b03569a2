// Which system headers are tried, in which order, on machines with different packages.
#include "layout/native/clang/toolchain.h"

#include <gmock/gmock.h>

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
  std::vector<std::string> systemHeaders;
};

class ToolchainTest : public testing::TestWithParam<ToolchainCase> {};

TEST_P(ToolchainTest, TriesTheFactsFirstAndHidesTheHostsLibrary) {
  const std::string facts = "group\t1:0\n@define 0\nA\n";
  const test::MemoryFileSystem files(test::Files{{GetParam().installed, ""},
                                                 {"/system/facts/linux.txt", facts},
                                                 {"/system/facts/windows.txt", facts},
                                                 {"/system/facts/android.txt", facts}});
  const LoadedClang clang{.systemFolder = "/system", .files = &files};
  const Toolchains toolchains(clang, {&GetParam().target, 1});
  std::vector<std::string> tried;
  for (const Toolchain& toolchain : toolchains.choicesFor({GetParam().target}, GetParam().userArguments)) {
    tried.push_back(toolchain.systemHeaders);
    EXPECT_THAT(toolchain.hiddenPaths, testing::Contains("/usr/include/stdio.h"));
  }
  EXPECT_EQ(tried, GetParam().systemHeaders);
}

std::vector<ToolchainCase> toolchainCases() {
  const std::string mingw = "/usr/share/mingw-w64/include/stdio.h";
  const std::string cross = "/usr/arm-linux-gnueabihf/include/stdio.h";
  const std::string facts = "clrlayout's facts";
  const std::string withPosix = facts + " and MinGW's POSIX headers";
  return {
      {"MinGw", mingw, Target::WinX86, {}, {facts, withPosix, "mingw-w64"}},
      {"CrossLibrary", cross, Target::LinuxArm, {}, {facts, "the cross C library"}},
      {"Musl", "/usr/include/x86_64-linux-musl/stdio.h", Target::LinuxMuslX64, {}, {facts, "the cross C library"}},
      {"GlibcIsNotMusl", "/usr/include/stdio.h", Target::LinuxMuslX64, {}, {facts}},
      {"GlibcIsNotBionic", "/usr/include/stdio.h", Target::AndroidX64, {}, {facts}},
      {"WindowsAlone", cross, Target::WinX86, {}, {facts, withPosix}},
      {"LinuxAlone", mingw, Target::LinuxArm, {}, {facts}},
      {"Sysroot", mingw, Target::WinX86, {"--sysroot=sdk"}, {"the Clang arguments"}},
      {"NamedMinGw", "/new/include/_mingw.h", Target::WinX86, {"--sysroot", "/new"}, {"mingw-w64"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Machines, ToolchainTest, testing::ValuesIn(toolchainCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
