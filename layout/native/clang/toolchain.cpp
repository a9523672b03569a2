#include "layout/native/clang/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/native/system/fact_headers.h"
#include "layout/native/system/kernel_headers.h"
#include "layout/native/system/mingw_headers.h"
#include "layout/support/enum_table.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

struct TargetSystem {
  /// On Linux this is also the name of Debian's folders for the target.
  std::string_view triple;
  /// The file of facts.
  std::string_view facts;
  std::string_view package;
};

constexpr std::optional<TargetSystem> targetSystemRow(Target target) {
  switch (target) {
    case Target::WinX86: return TargetSystem{"i686-pc-windows-msvc", "windows", "mingw-w64-common"};
    case Target::WinX64: return TargetSystem{"x86_64-pc-windows-msvc", "windows", "mingw-w64-common"};
    case Target::WinArm64: return TargetSystem{"aarch64-pc-windows-msvc", "windows", "mingw-w64-common"};
    case Target::LinuxX64: return TargetSystem{"x86_64-linux-gnu", "linux", "libc6-dev-amd64-cross"};
    case Target::LinuxArm: return TargetSystem{"arm-linux-gnueabihf", "linux", "libc6-dev-armhf-cross"};
    case Target::LinuxArm64: return TargetSystem{"aarch64-linux-gnu", "linux", "libc6-dev-arm64-cross"};
    case Target::OsxX64: return TargetSystem{"x86_64-apple-macosx11", "macos"};
    case Target::OsxArm64: return TargetSystem{"arm64-apple-macosx11", "macos"};
    case Target::LinuxMuslX64: return TargetSystem{"x86_64-linux-musl", "linux", "musl-dev:amd64"};
    case Target::LinuxMuslArm64: return TargetSystem{"aarch64-linux-musl", "linux", "musl-dev:arm64"};
    case Target::BrowserWasm: return TargetSystem{"wasm32-unknown-emscripten", "emscripten"};
    case Target::AndroidArm: return TargetSystem{"armv7a-linux-androideabi35", "android"};
    case Target::AndroidArm64: return TargetSystem{"aarch64-linux-android35", "android"};
    case Target::AndroidX64: return TargetSystem{"x86_64-linux-android35", "android"};
    case Target::IosArm64: return TargetSystem{"arm64-apple-ios12.2", "ios"};
  }
  return std::nullopt;
}

const TargetSystem& systemOf(Target target) {
  return EnumTable<Target, targetSystemRow>::rowOf(target);
}

std::string nameInFacts(Abi abi) {
  return abi.emscripten.empty() ? std::string(nameOf(abi.target)) : fmt::format("emscripten-{}", abi.emscripten);
}

constexpr std::string_view kLocalHeaders = "/usr/local/include";
constexpr std::string_view kMinGwHeaders = "/usr/share/mingw-w64/include";

/// What the C and C++ libraries and the kernel put in /usr/include. The rest belongs to other libraries, whose
/// headers serve any target.
constexpr std::string_view kSystemFolders =
    "arpa asm asm-generic bits c++ gnu linux misc mtd net netash netatalk netax25 neteconet netinet netipx netiucv "
    "netpacket netrom netrose nfs protocols rdma rpc scsi sound sys video xen";
constexpr std::string_view kSystemHeaders =
    "a.out aio aliases alloca ar argp argz assert byteswap complex cpio crypt ctype dirent dlfcn elf endian envz err "
    "errno "
    "error execinfo fcntl features features-time64 fenv fmtmsg fnmatch fpu_control fstab fts ftw gconv getopt glob "
    "gnu-versions "
    "grp gshadow iconv ieee754 ifaddrs inttypes langinfo lastlog libgen libintl limits link locale malloc math mcheck "
    "memory "
    "mntent monetary mqueue netdb nl_types nss obstack paths poll printf proc_service pthread pty pwd re_comp regex "
    "regexp resolv sched search semaphore setjmp sgtty shadow signal spawn stab stdc-predef stdint stdio stdio_ext "
    "stdlib string strings syscall sysexits syslog tar termio termios tgmath thread_db threads time ttyent uchar "
    "ucontext ulimit unistd utime utmp utmpx values wait wchar wctype wordexp";

std::vector<std::string> hostSystemPaths() {
  std::vector<std::string> paths;
  for (const std::string& root : {std::string(kHostHeaders), processorFolderOf(hostTarget())}) {
    for (const auto name : split(kSystemFolders, " ")) paths.push_back(childPath(root, name));
    for (const auto name : split(kSystemHeaders, " ")) paths.push_back(childPath(root, name) + ".h");
  }
  return paths;
}

bool choosesSystemHeaders(const std::string& argument) {
  return std::ranges::any_of(std::array{"--sysroot", "-isysroot", "-Xmicrosoft-windows-sys-root", "-nostdlibinc"},
                             [&](const char* option) { return argument.starts_with(option); }) ||
         argument == "-nostdinc";
}

/// Finds a copy of mingw-w64's headers among the folders that the user names.
std::optional<std::string> namedMinGwFolder(const std::vector<std::string>& arguments, const io::FileSystem& files) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for (const std::string_view option : {"-I", "-isystem", "-idirafter", "--sysroot=", "--sysroot", "-isysroot"}) {
      if (!arguments[i].starts_with(option)) continue;
      std::string folder = arguments[i].substr(option.size());
      if (folder.empty() && i + 1 < arguments.size()) folder = arguments[i + 1];
      if (choosesSystemHeaders(arguments[i])) folder = childPath(folder, "include");
      if (files.isFile(childPath(folder, "_mingw.h"))) return folder;
    }
  }
  return std::nullopt;
}

void searchLast(std::string_view folder, Toolchain& toolchain) {
  toolchain.arguments.push_back(fmt::format("-idirafter{}", folder));
}

/// Each library is built for an API level of its own choice, so what rests on that is not known. The user's arguments
/// come later, and may define it.
void leaveApiLevelOpen(Toolchain& toolchain) {
  toolchain.arguments.insert(
      toolchain.arguments.end(),
      {"-D__clrlayout_unknown(what)=1", "-U__ANDROID_MIN_SDK_VERSION__",
       R"-(-D__ANDROID_MIN_SDK_VERSION__=(35*__clrlayout_unknown("the macro __ANDROID_API__")))-"});
}

/// Gives what emcc and its own Clang define, beside the macros of the triple.
void defineMacrosOfEmscripten(std::string_view version, Toolchain& toolchain) {
  if (version.starts_with("3.")) return toolchain.arguments.push_back("-DEMSCRIPTEN");
  // Its <stdint.h>, and through that its error numbers, count on these macros, which came with Clang 20.
  for (const std::string_view macro :
       {"INT8_C(c)=c", "INT16_C(c)=c", "INT32_C(c)=c", "INT64_C(c)=c##LL", "INTMAX_C(c)=c##LL", "UINT8_C(c)=c",
        "UINT16_C(c)=c", "UINT32_C(c)=c##U", "UINT64_C(c)=c##ULL", "UINTMAX_C(c)=c##ULL"}) {
    toolchain.arguments.push_back(fmt::format("-D__{}", macro));
  }
}

/// Has what every toolchain for the ABI shares.
Toolchain bareToolchain(Abi abi, const std::vector<std::string>& userArguments) {
  Toolchain toolchain{.arguments = {targetArgument(abi.target)}};
  if (!abi.emscripten.empty()) defineMacrosOfEmscripten(abi.emscripten, toolchain);
  const auto setsTimeBits = [](const std::string& word) {
    return word.starts_with("-D_TIME_BITS") || word.starts_with("_TIME_BITS");
  };
  if (abi.target == Target::LinuxArm && abi.timeBits == 64 && std::ranges::none_of(userArguments, setsTimeBits)) {
    // glibc has 64-bit times only together with 64-bit file offsets.
    toolchain.arguments.insert(toolchain.arguments.end(), {"-D_TIME_BITS=64", "-D_FILE_OFFSET_BITS=64"});
  }
  return toolchain;
}

}  // namespace

std::string targetArgument(Target target) {
  return fmt::format("--target={}", systemOf(target).triple);
}

std::string processorFolderOf(Target target) {
  return childPath(kHostHeaders, systemOf(target).triple);
}

std::string_view packageOfRealHeaders(Target target) {
  const bool isHost = target == hostTarget() && infoOf(target).os == OperatingSystem::Linux;
  return isHost ? "libc6-dev" : systemOf(target).package;
}

std::string_view nameOfSystemHeader(std::string_view path) {
  const auto holdsIt = [&](std::string_view folder) { return isWithin(path, folder); };
  if (holdsIt(kMinGwHeaders) && path != kMinGwHeaders) return path.substr(kMinGwHeaders.size() + 1);
  if (std::ranges::none_of(hostSystemPaths(), holdsIt)) return path;
  const std::string processorFolder = processorFolderOf(hostTarget());
  return path.substr((holdsIt(processorFolder) ? processorFolder.size() : kHostHeaders.size()) + 1);
}

std::string nameOnIncludePath(const io::FileSystem& files, const std::string& header) {
  const std::string full = resolvePath(files.currentFolder(), header);
  if (const std::string_view name = nameOfSystemHeader(full); name != full) return std::string(name);
  return files.exists(header) ? "" : header;
}

Toolchains::Toolchains(const LoadedClang& clang, std::span<const Target> targets, std::span<const std::string> headers)
    : clang_(clang) {
  for (const std::string& header : headers) {
    const std::string name = nameOnIncludePath(*clang.files, header);
    if (KernelHeaders::isKernelHeader(name) && clang.files->isFile(childPath(kHostHeaders, name)))
      kernelHeaders_.push_back(name);
  }
  constexpr std::size_t kLargestFile = 64 << 20;
  for (const Target target : targets) {
    const std::string_view name = systemOf(target).facts;
    if (facts_.contains(name)) continue;
    const std::string path = fmt::format("{}/facts/{}.txt", clang.systemFolder, name);
    facts_.try_emplace(name, clang.files->readBytes(path, kLargestFile), path);
  }
}

std::vector<Toolchain> Toolchains::choicesFor(Abi abi, const std::vector<std::string>& userArguments) const {
  Toolchain bare = bareToolchain(abi, userArguments);
  const bool isWindows = infoOf(abi.target).os == OperatingSystem::Windows;
  if (const auto folder = isWindows ? namedMinGwFolder(userArguments, *clang_.files) : std::nullopt)
    return {withMinGw(abi.target, *folder, bare)};
  if (std::ranges::any_of(userArguments, choosesSystemHeaders)) {
    bare.systemHeaders = "the Clang arguments";
    if (abi.target != hostTarget()) bare.hiddenPaths = hostSystemPaths();
    return {bare};
  }

  std::vector<Toolchain> choices;
  if (!kernelHeaders_.empty() && infoOf(abi.target).os == OperatingSystem::Linux) {
    Toolchain& withKernel = choices.emplace_back(withFacts(abi, bare));
    withKernel.systemHeaders += " and this machine's kernel headers";
    withKernel.memoryFolder =
        std::make_shared<KernelHeaders>(withKernel.memoryFolder, *clang_.files, kHostHeaders, kernelHeaders_);
  }
  choices.push_back(withFacts(abi, bare));
  if (isWindows) {
    // A header that was configured on Linux, such as Debian's <zconf.h>, includes <unistd.h> on every target.
    Toolchain& forUnixHeaders = choices.emplace_back(withFacts(abi, bare));
    forUnixHeaders.systemHeaders += " and MinGW's POSIX headers";
    searchLast(childPath(MemoryFolder::kPath, "mingw"), forUnixHeaders);
  }
  if (std::optional<Toolchain> real = withInstalledHeaders(abi.target, bare)) choices.push_back(std::move(*real));
  return choices;
}

Toolchain Toolchains::withFacts(Abi abi, const Toolchain& bare) const {
  const Target target = abi.target;
  Toolchain toolchain = bare;
  toolchain.systemHeaders = "clrlayout's facts";
  if (!abi.emscripten.empty()) toolchain.systemHeaders += fmt::format(" about Emscripten {}", abi.emscripten);
  if (infoOf(target).os == OperatingSystem::Android) leaveApiLevelOpen(toolchain);
  toolchain.usesFacts = true;
  toolchain.memoryFolder = std::make_shared<FactHeaders>(facts_.at(systemOf(target).facts), nameInFacts(abi));
  searchLast(MemoryFolder::kPath, toolchain);
  if (infoOf(target).os == OperatingSystem::Windows) searchLast(clang_.systemFolder + "/include/windows", toolchain);
  searchLibraries(target, toolchain);
  searchLast(childPath(MemoryFolder::kPath, kHeadersWithoutFacts), toolchain);
  return toolchain;
}

Toolchain Toolchains::withMinGw(Target target, const std::string& folder, const Toolchain& bare) const {
  Toolchain toolchain = bare;
  toolchain.systemHeaders = "mingw-w64";
  toolchain.memoryFolder = std::make_shared<MinGwWrappers>(*clang_.files, folder);
  toolchain.arguments.push_back(fmt::format("-isystem{}/include/mingw-w64", clang_.systemFolder));
  toolchain.arguments.push_back(fmt::format("-isystem{}", MemoryFolder::kPath));
  searchLast(folder, toolchain);
  searchLibraries(target, toolchain);
  return toolchain;
}

std::optional<Toolchain> Toolchains::withInstalledHeaders(Target target, const Toolchain& bare) const {
  const auto holdsCLibrary = [&](std::string_view folder) {
    return clang_.files->exists(childPath(folder, "stdio.h"));
  };
  if (infoOf(target).os == OperatingSystem::Windows) {
    return holdsCLibrary(kMinGwHeaders) ? std::optional(withMinGw(target, std::string(kMinGwHeaders), bare))
                                        : std::nullopt;
  }
  Toolchain toolchain = bare;
  if (target == hostTarget() && holdsCLibrary(kHostHeaders)) {
    toolchain.systemHeaders = "this machine";
    return toolchain;
  }
  // Debian has nothing but musl itself in the folder of a musl target.
  const std::string crossHeaders =
      infoOf(target).isMusl ? processorFolderOf(target) : fmt::format("/usr/{}/include", systemOf(target).triple);
  if (!holdsCLibrary(crossHeaders)) return std::nullopt;
  toolchain.systemHeaders = "the cross C library";
  searchLast(crossHeaders, toolchain);
  searchLibraries(target, toolchain);
  return toolchain;
}

/// Adds the outline of the C++ library, and this machine's libraries other than its C library.
void Toolchains::searchLibraries(Target target, Toolchain& toolchain) const {
  toolchain.arguments.emplace_back("-nostdlibinc");
  searchLast(clang_.systemFolder + "/include/cpp", toolchain);
  searchLast(kLocalHeaders, toolchain);
  if (infoOf(target).os == OperatingSystem::Linux && !infoOf(target).isMusl)
    searchLast(processorFolderOf(target), toolchain);
  searchLast(kHostHeaders, toolchain);
  toolchain.hiddenPaths = hostSystemPaths();
  toolchain.libraryFolders = {std::string(kHostHeaders), std::string(kLocalHeaders)};
}

}  // namespace clrlayout::native
