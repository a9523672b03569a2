#include "layout/native/clang/clang_part.h"

#include <fmt/core.h>

#include "layout/io/file_system.h"
#include "layout/support/input_error.h"
#include "layout/support/paths.h"

#ifdef CLRLAYOUT_CLANG_PART
#include <dlfcn.h>
#endif

namespace clrlayout::native {

#ifdef CLRLAYOUT_CLANG_PART

LoadedClang loadClang() {
  const auto unavailable = [](std::string_view cause) {
    return InputError(
        fmt::format("crosscheck needs clrlayout's Clang part and Clang 19: {}\n"
                    "On Debian: apt-get install libclang-cpp19 libclang-common-19-dev\n"
                    "The part is lib/clrlayout, next to the program's bin folder. It is built where libclang-19-dev, "
                    "libclang-cpp19-dev and llvm-19-dev are installed.\n"
                    "Without it, 'clrlayout export --to cpp' writes a header that any C++ compiler checks.",
                    cause));
  };
  void* module = dlopen(CLRLAYOUT_CLANG_PART, RTLD_LAZY | RTLD_LOCAL);
  if (module == nullptr) throw unavailable(dlerror());
  const auto* part = static_cast<const ClangPart*>(dlsym(module, kClangPartSymbol));
  Dl_info file{};
  if (part == nullptr || dladdr(part, &file) == 0) throw unavailable("the part is from another version of clrlayout");
  const std::string systemFolder = resolvePath(parentOf(file.dli_fname), "system");
  for (const std::string& needed : {childPath(part->resourceDirectory, "include"), systemFolder}) {
    if (!io::disk().isFolder(needed)) throw unavailable(needed + " is missing");
  }
  return {part, systemFolder, &io::disk()};
}

#else

LoadedClang loadClang() {
  throw InputError(
      "crosscheck needs Clang's libraries, which the Windows build of clrlayout does not have\n"
      "'clrlayout export --to cpp' writes a header with static_asserts, to check with MSVC or any other C++ compiler.");
}

#endif

}  // namespace clrlayout::native
