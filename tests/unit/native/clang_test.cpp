#include "tests/unit/native/clang_test.h"

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "layout/model/type_name.h"
#include "layout/native/clang/clang_part.h"

namespace clrlayout::native {

std::string withUsings(std::string_view source) {
  return fmt::format(
      "using System; using System.Numerics; using System.Runtime.CompilerServices;"
      "using System.Runtime.InteropServices;\n{}",
      source);
}

std::string imports(std::initializer_list<std::string_view> signatures) {
  std::string text = "unsafe static class N {";
  for (const std::string_view each : signatures) text += fmt::format(R"( [DllImport("x")] static extern {};)", each);
  return text + " }";
}

std::vector<std::string> verdictsOf(const CrosscheckResult& result) {
  std::vector<std::string> verdicts;
  verdicts.reserve(result.comparisons.size());
  for (const Comparison& each : result.comparisons) {
    verdicts.push_back(fmt::format("{}, {}: {}", reflectionName(*each.type->type),
                                   each.record != nullptr ? each.record->name : "nothing", nameOf(each.verdict)));
  }
  return verdicts;
}

void ClangTest::SetUp() {
  try {
    loadClang();
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  folder = std::filesystem::temp_directory_path() / fmt::format("clrlayout-test-{:x}", std::random_device()());
  ASSERT_TRUE(std::filesystem::create_directory(folder));
}

void ClangTest::TearDown() {
  if (!folder.empty()) std::filesystem::remove_all(folder);
}

std::string ClangTest::writeFile(const std::string& name, std::string_view text) const {
  const std::filesystem::path path = folder / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << text;
  return path.generic_string();
}

const CrosscheckResult& ClangTest::check(std::string_view source, std::optional<std::string_view> header,
                                         CrosscheckOptions options) {
  if (header) options.headers = {writeFile(headerName, *header)};
  const Snapshot& snapshot = inputs_.emplace_back(withUsings(source)).snapshot(request);
  EXPECT_FALSE(snapshot.hasErrors());
  return results_.emplace_back(crosscheck(snapshot, options));
}

}  // namespace clrlayout::native
