// Holds the verdicts on browser-wasm to real calls, which tests/oracle/browser_calls records.
#include <fmt/core.h>

#include <map>

#include "layout/support/text.h"
#include "tests/support/input_test.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

struct BrowserCall {
  /// A letter for each of .NET 8 to 11.
  std::string outcomes;
  std::string declarations;
};

using BrowserCallsTest = ClangTest;

TEST_F(BrowserCallsTest, NoneThatFailedMatchesAndNoneThatWorkedIsAnError) {
  std::string csharp;
  std::string header;
  std::map<std::string, BrowserCall> calls;
  const std::string recording = test::readRepositoryFile("tests/unit/native/calls/browser_calls.txt");
  for (const std::string_view line : split(recording, "\n")) {
    const std::vector<std::string_view> cells = split(line, "\t");
    if (cells[0] == "types") {
      if (cells.size() == 3) csharp += fmt::format("{}\n", cells[1]);
      header += fmt::format("{}\n", cells.back());
    } else if (cells[0] == "call") {
      const std::string name = fmt::format("f{}", calls.size());
      const auto named = [&](std::string_view text) {
        return test::replacedAll(std::string(text), " f(", ' ' + name + '(');
      };
      csharp += fmt::format("static partial class N {{ {} }}\n", named(cells[2]));
      header += named(cells[3]) + ";\n";
      calls["N." + name] = {std::string(cells[1]), fmt::format("{} against {}", cells[2], cells[3])};
    }
  }
  request.targets = {"browser-wasm"};
  request.runtimes = {"net8.0", "net9.0", "net10.0", "net11.0"};
  const CrosscheckResult& result = check(csharp, header);
  ASSERT_EQ(result.functions.size(), 4 * calls.size());
  std::map<Verdict, std::size_t> counts;
  for (const CallComparison& each : result.functions) {
    const BrowserCall& call = calls.at(each.fullName());
    const char outcome = call.outcomes.at(static_cast<std::size_t>(*dotNetVersionOf(each.platform.runtime) - 8));
    if (outcome == '?') continue;
    ++counts[each.verdict];
    EXPECT_NE(each.verdict, outcome == '.' ? Verdict::Mismatch : Verdict::Match)
        << nameOf(each.platform) << ": " << call.declarations;
  }
  // Skipping everything would pass otherwise.
  EXPECT_GT(counts[Verdict::Match], 130U);
  EXPECT_GT(counts[Verdict::Mismatch], 50U);
  for (const auto& [verdict, count] : counts) RecordProperty(std::string(nameOf(verdict)), std::to_string(count));
}

}  // namespace
}  // namespace clrlayout::native
