#include "layout/native/clang/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/support/enum_table.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// The triples for Linux are also the folders of Debian's cross packages.
constexpr std::optional<std::string_view> tripleRow(Target target) {
  switch (target) {
    case Target::WinX86: return "i686-pc-windows-msvc";
    case Target::WinX64: return "x86_64-pc-windows-msvc";
    case Target::WinArm64: return "aarch64-pc-windows-msvc";
    case Target::LinuxX64: return "x86_64-linux-gnu";
    case Target::LinuxArm: return "arm-linux-gnueabihf";
    case Target::LinuxArm64: return "aarch64-linux-gnu";
    case Target::OsxX64: return "x86_64-apple-macosx11";
    case Target::OsxArm64: return "arm64-apple-macosx11";
  }
  return std::nullopt;
}

constexpr std::string_view kMinGwHeaders = "/usr/share/mingw-w64/include";

/// What the C and C++ libraries and the kernel put in /usr/include. The rest belongs to other libraries, whose
/// headers serve any target.
constexpr std::string_view kSystemFolders =
    "arpa asm asm-generic bits c++ gnu linux misc mtd net netash netatalk netax25 neteconet netinet netipx netiucv "
    "netpacket netrom netrose nfs protocols rdma rpc scsi sound sys video xen x86_64-linux-gnu aarch64-linux-gnu";
constexpr std::string_view kSystemHeaders =
    "aio aliases alloca ar argp argz assert byteswap complex cpio crypt ctype dirent dlfcn elf endian envz err errno "
    "error execinfo fcntl features features-time64 fenv fmtmsg fnmatch fstab fts ftw gconv getopt glob gnu-versions "
    "grp gshadow iconv ifaddrs inttypes langinfo lastlog libgen libintl limits link locale malloc math mcheck memory "
    "mntent monetary mqueue netdb nl_types nss obstack paths poll printf proc_service pthread pty pwd re_comp regex "
    "regexp resolv sched search semaphore setjmp sgtty shadow signal spawn stab stdc-predef stdint stdio stdio_ext "
    "stdlib string strings syscall sysexits syslog tar termio termios tgmath thread_db threads time ttyent uchar "
    "ucontext ulimit unistd utime utmp utmpx values wait wchar wctype wordexp";

std::string_view tripleOf(Target target) {
  return EnumTable<Target, tripleRow>::rowOf(target);
}

std::vector<std::string> hostSystemPaths() {
  std::vector<std::string> paths;
  for (const auto name : split(kSystemFolders, " ")) paths.push_back(fmt::format("{}/{}", kHostHeaders, name));
  for (const auto name : split(kSystemHeaders, " ")) paths.push_back(fmt::format("{}/{}.h", kHostHeaders, name));
  return paths;
}

bool choosesSystemHeaders(const std::string& argument) {
  return std::ranges::any_of(std::array{"--sysroot", "-isysroot", "-Xmicrosoft-windows-sys-root", "-nostdlibinc"},
                             [&](const char* option) { return argument.starts_with(option); }) ||
         argument == "-nostdinc";
}

}  // namespace

std::string targetArgument(Target target) {
  return fmt::format("--target={}", tripleOf(target));
}

Toolchain toolchainFor(Target target, const std::vector<std::string>& userArguments, const LoadedClang& clang) {
  const auto holdsCLibrary = [&](std::string_view folder) { return clang.files->exists(childPath(folder, "stdio.h")); };
  Toolchain toolchain{{targetArgument(target)}};
  const bool isHost = target == hostTarget();
  if (!isHost) toolchain.hiddenPaths = hostSystemPaths();
  if (std::ranges::any_of(userArguments, choosesSystemHeaders)) {
    toolchain.systemHeaders = "the Clang arguments";
    return toolchain;
  }
  if (isHost && holdsCLibrary(kHostHeaders)) {
    toolchain.systemHeaders = "this machine";
    return toolchain;
  }

  std::vector<std::string>& arguments = toolchain.arguments;
  arguments.emplace_back("-nostdlibinc");
  const auto search = [&](std::string_view folder) { arguments.push_back(fmt::format("-idirafter{}", folder)); };
  const bool isWindows = infoOf(target).os == OperatingSystem::Windows;
  const std::string crossHeaders = fmt::format("/usr/{}/include", tripleOf(target));
  if (isWindows && holdsCLibrary(kMinGwHeaders)) {
    // mingw-w64's headers are written for GCC. The triple still chooses Microsoft's layout rules, and _UCRT its 64-bit
    // time_t.
    arguments.insert(arguments.end(),
                     {"-fgnuc-version=12.2.0", "-fms-compatibility-version=19.33", "-fno-ms-compatibility", "-isystem",
                      clang.standIns + "/mingw", "-include", "mingw_prelude.h"});
    search(kMinGwHeaders);
    toolchain.systemHeaders = "mingw-w64";
  } else if (holdsCLibrary(crossHeaders)) {
    search(crossHeaders);
    toolchain.systemHeaders = "the cross C library";
  } else {
    search(clang.standIns + "/c");
    search(clang.standIns + (isWindows ? "/windows" : "/posix"));
    toolchain.systemHeaders = "clrlayout's stand-ins";
  }
  search(clang.standIns + "/cpp");
  search(kHostHeaders);
  return toolchain;
}

}  // namespace clrlayout::native
