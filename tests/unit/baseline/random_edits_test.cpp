// No edit of a pinned type's bytes or meaning gets through `check --baseline --fail-on-warnings`.
// The environment variable CLRLAYOUT_SEEDS sets how many edits each test tries.
#include "tests/unit/baseline/random_edits.h"

#include <cstdlib>

#include "layout/support/text.h"
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

std::uint32_t seedsOr(std::uint32_t usual) {
  const char* given = std::getenv("CLRLAYOUT_SEEDS");
  return static_cast<std::uint32_t>(parseCount(given != nullptr ? given : "").value_or(usual));
}

enum class FileVersion : std::uint8_t { Current, First };

/// Writes a baseline before the edit, and checks the code after it against that file.
CheckResult checkAfter(const RandomEdit& edit, FileVersion version = FileVersion::Current) {
  Repository repository;
  if (edit.pinsOnlyRoot) {
    repository.files.write("clrlayout.json", R"({"baseline": {"file": "b.json", "types": ["Root"]}})");
  }
  // The gate must fail because of the baseline, and not because the made-up code is poor interop.
  repository.levels = {"CL2103=off", "CL2104=off", "CL2106=off"};
  const Request request{.targets = {edit.target}, .runtimes = {edit.runtime}};
  repository.setSource(edit.before);
  EXPECT_THAT(repository.update(request).findings, testing::IsEmpty()) << edit.before;
  if (version == FileVersion::First) {
    repository.files.write("b.json",
                           replaced(repository.baselineText(), "\"schemaVersion\": 2", "\"schemaVersion\": 1"));
  }
  repository.setSource(edit.after);
  return repository.check(request);
}

std::string describeEdit(std::uint32_t seed, const RandomEdit& edit) {
  return "seed " + std::to_string(seed) + ", " + edit.kind + ", " + edit.target + " " + edit.runtime + "\n" +
         edit.before + "becomes\n" + edit.after;
}

TEST(RandomEditsTest, NoneThatChangesBytesOrMeaningPasses) {
  using testing::StartsWith;
  for (std::uint32_t seed = 0; seed < seedsOr(300); ++seed) {
    const RandomEdit edit = makeBreakingEdit(seed);
    const CheckResult result = checkAfter(edit);
    // A type that is merely new or gone would fail the gate too, without the edit having been seen.
    const auto isChange =
        testing::AllOf(testing::AnyOf(StartsWith("CL2004"), StartsWith("CL2110")), testing::HasSubstr(" changed: "),
                       testing::Not(testing::HasSubstr("unresolved")));
    EXPECT_THAT(result.findings, testing::Contains(isChange)) << describeEdit(seed, edit);
    EXPECT_EQ(result.status, 1);
  }
}

TEST(RandomEditsTest, EveryHarmlessOnePasses) {
  for (std::uint32_t seed = 0; seed < seedsOr(100); ++seed) {
    const RandomEdit edit = makeHarmlessEdit(seed);
    ASSERT_NE(edit.before, edit.after);
    EXPECT_THAT(checkAfter(edit), passes()) << describeEdit(seed, edit);
  }
}

// This shows that the first test can fail: the edits are subtle enough to get past names, places and sizes.
TEST(RandomEditsTest, ManyGetPastABaselineOfVersion1) {
  constexpr std::uint32_t kSeeds = 40;
  std::uint32_t passed = 0;
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    if (checkAfter(makeBreakingEdit(seed), FileVersion::First).status == 0) ++passed;
  }
  EXPECT_GE(passed, kSeeds / 4);
}

}  // namespace
}  // namespace clrlayout::test
