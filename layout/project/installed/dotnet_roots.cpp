// Looks where the host does, by fxr_resolver.cpp and pal.*.cpp of dotnet/runtime. The host takes the installation for
// its own processor, but a library's fields are the same for all, so any of them serves here.

#include "layout/project/installed/dotnet_roots.h"

#include <array>

#include "layout/io/operating_system.h"
#include "layout/project/installed/nuget_folders.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

constexpr std::array kHostProcessors{"x64", "arm64", "x86", "arm"};
#ifdef _WIN32
constexpr std::string_view kSearchPathSeparator = ";";
constexpr std::string_view kHostFile = "dotnet.exe";
#else
constexpr std::string_view kSearchPathSeparator = ":";
constexpr std::string_view kHostFile = "dotnet";
#endif

class RootList {
 public:
  explicit RootList(const io::FileSystem& files) : files_(files) {}

  void add(std::string_view folder) {
    if (folder.empty()) return;
    const std::string path = resolvePath(files_.currentFolder(), folder);
    if (files_.isFolder(path)) addOnce(roots, path);
  }

  void addNamedByVariables() {
    for (const char* processor : kHostProcessors) add(files_.variable("DOTNET_ROOT_" + toUpper(processor)));
    add(files_.variable("DOTNET_ROOT"));
    add(files_.variable("DOTNET_ROOT(x86)"));
  }

  /// The `dotnet` command uses the folder that it lies in, once links are followed.
  void addOnSearchPath() {
    const std::string searchPath = files_.variable("PATH");
    for (const std::string_view folder : split(searchPath, kSearchPathSeparator)) {
      const std::string host = childPath(folder, kHostFile);
      if (files_.isFile(host)) return add(parentOf(files_.realPath(host)));
    }
  }

  void addRegistered() {
    for (const std::string processor : kHostProcessors) {
      add(io::readMachineRegistry(R"(SOFTWARE\dotnet\Setup\InstalledVersions\)" + processor, "InstallLocation"));
      addNamedIn("/etc/dotnet/install_location_" + processor);
    }
    addNamedIn("/etc/dotnet/install_location");
  }

  void addDefaults() {
    for (const char* name : {"ProgramFiles", "ProgramFiles(x86)"}) {
      if (const std::string folder = files_.variable(name); !folder.empty()) add(childPath(folder, "dotnet"));
    }
    for (const char* folder : {"/usr/share/dotnet", "/usr/local/share/dotnet", "/usr/local/share/dotnet/x64"}) {
      add(folder);
    }
    // This is where the dotnet-install script puts it.
    if (const std::string home = homeFolder(files_); !home.empty()) add(childPath(home, ".dotnet"));
  }

  std::vector<std::string> roots;

 private:
  void addNamedIn(const std::string& file) {
    if (!files_.isFile(file)) return;
    try {
      const std::string text = files_.readText(file).text;
      add(trim(std::string_view(text).substr(0, text.find('\n'))));
    } catch (const InputError&) {
      // The host too goes on to its default folder.
      return;
    }
  }

  const io::FileSystem& files_;
};

}  // namespace

std::vector<std::string> findDotNetRoots(const io::FileSystem& files) {
  RootList list(files);
  list.addNamedByVariables();
  // As for the host, a variable that names a folder ends the search.
  if (!list.roots.empty()) return list.roots;
  list.addOnSearchPath();
  list.addRegistered();
  list.addDefaults();
  return list.roots;
}

}  // namespace clrlayout::project
