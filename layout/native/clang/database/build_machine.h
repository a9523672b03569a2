#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layout/native/clang/command.h"
#include "layout/platform/platform.h"

namespace clrlayout::native {

/// What a command tells of the machine that it compiles for. A bare `gcc` tells nothing, `gcc -m32` the processor,
/// `cl.exe` the system, and `aarch64-linux-gnu-gcc` both.
class BuildMachine {
 public:
  explicit BuildMachine(const CompileCommand& command);

  /// Tells whether the command may be for this target.
  bool mayBe(Target target) const;

  /// Tells whether the command's sysroot is this target's. What the command does not tell is taken to be the host's.
  bool sharesHeadersWith(Target target) const;

  /// The Windows targets follow Microsoft's compiler, for which MinGW's headers are of no use.
  bool isMinGw() const { return isMinGw_; }

  /// Gives "24" for the triple aarch64-linux-android24, and nothing if the command has no such level.
  const std::string& androidLevel() const { return androidLevel_; }

 private:
  void readOption(const CommandOption& option);
  void readTriple(std::string_view triple);

  /// Each is absent if the command does not tell, and empty if it names one that no target has.
  std::optional<std::vector<Architecture>> architectures_;
  std::optional<std::vector<OperatingSystem>> systems_;
  bool isMinGw_ = false;
  bool isMusl_ = false;
  std::string androidLevel_;
};

}  // namespace clrlayout::native
