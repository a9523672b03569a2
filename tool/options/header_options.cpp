#include "tool/options/header_options.h"

#include <fmt/core.h>

#include "layout/support/text.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

void showParsingProgress(std::size_t done, std::size_t total) {
  const std::string text =
      fmt::format("Clang has parsed {} of {}", done, counted(static_cast<std::int64_t>(total), "target"));
  fmt::print(stderr, "\r{}\r", done < total ? text : std::string(text.size(), ' '));
}

}  // namespace

void HeaderOptions::declare(Arguments& arguments, const std::string& withoutHeader) {
  arguments.repeatable("--header", "FILE", given_.headers,
                       "A C or C++ header, a folder, a glob, or a name on the include path " + withoutHeader);
  arguments.option("-p,--compile-commands", "PATH", given_.compileDatabase,
                   "Take Clang's arguments from this compile_commands.json, or the one in this folder");
  arguments.repeatable("--pkg-config", "NAME", given_.packages, "Take Clang's arguments from this package");
  arguments.choice("--time-bits", {"32", "64"}, timeBits_,
                   "The width of time_t on linux-arm and in Unity's web builds (default: the runtime's)");
  arguments.afterDashes(given_.clangArguments);
}

bool HeaderOptions::isUsed() const {
  return namesHeaders() || !given_.compileDatabase.empty() || !given_.packages.empty() || !timeBits_.empty() ||
         !given_.clangArguments.empty();
}

void HeaderOptions::applyTo(native::CrosscheckOptions& options, const native::CrosscheckOptions& configured,
                            unsigned jobs) const {
  options.headers = (namesHeaders() ? given_ : configured).headers;
  const native::CrosscheckOptions& withArguments = given_.clangArguments.empty() ? configured : given_;
  options.clangArguments = withArguments.clangArguments;
  options.directory = withArguments.directory;
  options.compileDatabase = (given_.compileDatabase.empty() ? configured : given_).compileDatabase;
  options.packages = (given_.packages.empty() ? configured : given_).packages;
  options.timeBits = timeBits_.empty() ? configured.timeBits : std::stoi(timeBits_);
  options.jobs = jobs;
  if (isTerminal(stderr)) options.progress = showParsingProgress;
}

}  // namespace clrlayout::tool
