#include "layout/native/system/mingw_headers.h"

#include <fmt/core.h>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {

std::optional<std::string> MinGwWrappers::textOf(std::string_view path) {
  // Code for Windows may write <WinSock2.h>.
  for (const std::string& name : {std::string(path), toLower(path)}) {
    if (files_.isFile(childPath(folder_, name)))
      return fmt::format("#include <clrlayout_gcc_on.h>\n#include_next <{}>\n#include <clrlayout_gcc_off.h>\n", name);
  }
  return std::nullopt;
}

}  // namespace clrlayout::native
