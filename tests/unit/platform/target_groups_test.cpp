#include "layout/platform/target_groups.h"

#include <gmock/gmock.h>

#include "layout/platform/platform_names.h"
#include "tests/support/case_names.h"

namespace clrlayout {
namespace {

std::vector<Platform> platformsNamed(const std::string& targets, Runtime runtime = Runtime::Net10) {
  std::vector<Platform> platforms;
  for (const Target target : parseTargets({&targets, 1})) platforms.push_back({target, runtime});
  return platforms;
}

struct GroupCase {
  std::string name;
  std::string chosen;
  std::string words;
  std::string checked = "all";
};

class TargetGroupsTest : public testing::TestWithParam<GroupCase> {};

TEST_P(TargetGroupsTest, AreNamedAsAPersonWould) {
  EXPECT_EQ(describeAsGroups(platformsNamed(GetParam().chosen), platformsNamed(GetParam().checked)), GetParam().words);
}

INSTANTIATE_TEST_SUITE_P(
    Sets, TargetGroupsTest,
    testing::ValuesIn(std::vector<GroupCase>{
        {"All", "all", "all targets"},
        {"One", "win-x86", "win-x86"},
        {"WideWindows", "win-x64,win-arm64", "64-bit Windows"},
        {"Narrow", "win-x86,linux-arm", "32-bit targets"},
        {"Macs", "osx-x64,osx-arm64", "macOS"},
        {"WhereLongIsWide", "linux-x64,linux-arm64,osx-x64,osx-arm64", "64-bit Unix"},
        {"WhereLongIsNarrow", "win-x86,win-x64,win-arm64,linux-arm", "Windows and linux-arm"},
        {"Mixed", "win-x64,win-arm64,linux-arm,osx-x64,osx-arm64", "64-bit Windows, macOS and linux-arm"},
        {"AllThatWereChecked", "win-x64,linux-x64", "both targets", "win-x64,linux-x64"},
        {"NoWiderThanNeeded", "linux-x64,linux-arm64", "64-bit Linux", "win-x64,linux-x64,linux-arm64"}}),
    test::CaseName());

TEST(RuntimeGroupsTest, NameRuntimesOnlyWhereTheyDiffer) {
  std::vector<Platform> checked = platformsNamed("all");
  const std::vector<Platform> framework = platformsNamed("win-x86,win-x64,win-arm64", Runtime::Net48);
  checked.insert(checked.end(), framework.begin(), framework.end());
  EXPECT_EQ(describeAsGroups(checked, checked), "all targets");
  EXPECT_EQ(describeAsGroups(framework, checked), "Windows with net48");
}

}  // namespace
}  // namespace clrlayout
