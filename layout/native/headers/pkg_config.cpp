#include "layout/native/headers/pkg_config.h"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "layout/io/process.h"
#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// pkg-config writes its flags for a shell, with a backslash before each space or quote that is a part of one.
std::vector<std::string> splitEscapedFlags(std::string_view text) {
  std::vector<std::string> flags(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (trim(text.substr(i, 1)).empty()) {
      flags.emplace_back();
    } else {
      flags.back() += text[i] == '\\' && i + 1 < text.size() ? text[++i] : text[i];
    }
  }
  std::erase(flags, "");
  return flags;
}

std::vector<std::string> pkgConfigPrograms() {
  const char* chosen = std::getenv("PKG_CONFIG");
  if (chosen != nullptr && *chosen != '\0') return {chosen};
  return {"pkg-config", "pkgconf"};
}

}  // namespace

std::vector<std::string> compilerFlagsOf(const std::string& package) {
  if (trim(package).empty() || trim(package).starts_with('-')) {
    throw InputError(fmt::format("'{}' is not the name of a pkg-config package", package));
  }
  const std::vector<std::string> programs = pkgConfigPrograms();
  std::string whyNotRun;
  for (const std::string& program : programs) {
    const io::ProgramOutput output = io::runProgram({program, "--cflags", "--errors-to-stdout", package});
    if (output.succeeded) return splitEscapedFlags(output.standardOutput);
    if (output.error.empty()) {
      throw InputError(fmt::format("{} has no flags for '{}'\n{}", program, package, trim(output.standardOutput)));
    }
    if (whyNotRun.empty()) whyNotRun = output.error;
  }
  throw InputError(
      fmt::format("cannot run {} for the package '{}': {}\nInstall it (on Debian: apt-get install pkgconf), or give "
                  "Clang's arguments after '--'.",
                  programs.front(), package, whyNotRun));
}

}  // namespace clrlayout::native
