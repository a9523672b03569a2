#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "layout/native/crosscheck.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::native {

/// Puts the usual `using` directives before C#.
std::string withUsings(std::string_view source);

/// Declares a P/Invoke for each signature.
std::string imports(std::initializer_list<std::string_view> signatures);

/// Spells each comparison as "C# type, C type: verdict".
std::vector<std::string> verdictsOf(const CrosscheckResult& result);

/// Runs `crosscheck` with the real Clang, and skips the test in a build without it. The C# is in memory. Headers are in
/// a temporary folder, since Clang reads them by itself.
class ClangTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Gives the file's absolute path.
  std::string writeFile(const std::string& name, std::string_view text) const;

  /// Without a header, the types are compared with generated C++. The result lives until the test ends.
  const CrosscheckResult& check(std::string_view source, std::optional<std::string_view> header,
                                CrosscheckOptions options = {});

  /// A test may change these before it calls `check`. The target is linux-x64 unless the request names others.
  Request request;
  std::string headerName = "a.h";

  std::filesystem::path folder;

 private:
  std::deque<test::TestInputs> inputs_;
  std::deque<CrosscheckResult> results_;
};

}  // namespace clrlayout::native
