#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/native/clang/clang_part.h"
#include "layout/native/system/abi.h"
#include "layout/native/system/system_facts.h"

namespace clrlayout::native {

/// Where this machine keeps the headers of its libraries.
inline constexpr std::string_view kHostHeaders = "/usr/include";

/// How Clang is told to compile for an ABI, with one choice of system headers.
struct Toolchain {
  /// Tells the user where the system headers come from, as in "mingw-w64".
  std::string systemHeaders;
  std::vector<std::string> arguments;
  /// The files of other C libraries, which Clang must not see.
  std::vector<std::string> hiddenPaths;
  /// As in ParseRequest.
  std::vector<std::string> libraryFolders;
  std::shared_ptr<MemoryFolder> memoryFolder;
  bool usesFacts = false;
};

/// Gives an argument such as "--target=i686-pc-windows-msvc".
std::string targetArgument(Target target);

/// Debian keeps here the headers that differ between processors, of the C library and of other libraries alike.
std::string processorFolderOf(Target target);

/// Names the Debian package that has a target's real system headers. It gives nothing where there is none.
std::string_view packageOfRealHeaders(Target target);

/// Gives "sys/stat.h" for "/usr/include/x86_64-linux-gnu/sys/stat.h". Any other path is given back as it is.
std::string_view nameOfSystemHeader(std::string_view path);

/// Gives the name by which a header that the user names is looked up on the include path, or nothing if it is a file of
/// their own. A header of this machine's C library means the target's header of that name.
std::string nameOnIncludePath(const io::FileSystem& files, const std::string& header);

class Toolchains {
 public:
  /// Reads the facts about these targets. `headers` are those that the user names.
  Toolchains(const LoadedClang& clang, std::span<const Target> targets, std::span<const std::string> headers = {});

  /// Lists the toolchains to try in turn, until one compiles the headers.
  ///
  /// System headers that `userArguments` name are the only choice. Otherwise the facts come first, and then the real
  /// headers, if they are installed. So a package can give an answer where there was none, but can never change one.
  /// Only a kernel header that the user names is read from the disk before the facts are tried.
  std::vector<Toolchain> choicesFor(Abi abi, const std::vector<std::string>& userArguments) const;

 private:
  Toolchain withFacts(Abi abi, const Toolchain& bare) const;
  Toolchain withMinGw(Target target, const std::string& folder, const Toolchain& bare) const;
  std::optional<Toolchain> withInstalledHeaders(Target target, const Toolchain& bare) const;
  void searchLibraries(Target target, Toolchain& toolchain) const;

  const LoadedClang& clang_;
  std::map<std::string_view, SystemFacts> facts_;
  /// Those that the user names and that are installed.
  std::vector<std::string> kernelHeaders_;
};

}  // namespace clrlayout::native
