#include "layout/native/system/kernel_headers.h"

#include <fmt/core.h>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::native {

std::optional<std::string> KernelHeaders::textOf(std::string_view path) {
  // A named header may include others of the kernel's, of which the facts have only some.
  std::optional<std::string> text = contains(named_, path) ? std::nullopt : facts_->textOf(path);
  const std::string file = childPath(folder_, path);
  if (text || !isKernelHeader(path) || !files_.isFile(file)) return text;
  try {
    return fmt::format("#line 1 \"{}\"\n{}", file, files_.readText(file).text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace clrlayout::native
