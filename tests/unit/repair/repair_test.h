#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <filesystem>
#include <string>

#include "layout/check/header_gate.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::repair {

/// Runs `crosscheck` with its fixes and the real Clang, and skips the test in a build without it.
class RepairTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Compares `source`, as a.cs among `files`, with a header that includes <stddef.h> and <stdint.h>. Gives the text of
  /// a.cs after the fixes.
  std::string fixed(const std::string& source, std::string_view header);

  /// These two are about the last call of `fixed`.
  const check::HeaderGate& gate() const { return gates_.back(); }
  const Repair& repairOf(std::string_view subject) const;

  /// A test may change these before it calls `fixed`.
  test::Files files;
  Request request{.targets = {"win-x86", "win-x64", "linux-x64"}};
  native::CrosscheckOptions options;
  bool isForced = false;

 private:
  std::filesystem::path header_;
  Configuration configuration_;
  std::deque<test::TestInputs> inputs_;
  std::deque<check::HeaderGate> gates_;
};

/// Gives a project file with these properties.
std::string projectWith(std::string_view properties);

}  // namespace clrlayout::repair
