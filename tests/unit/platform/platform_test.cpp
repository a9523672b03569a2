#include "layout/platform/platform.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "layout/platform/evidence.h"
#include "layout/platform/platform_names.h"
#include "layout/support/input_error.h"
#include "tests/support/case_names.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;
using Names = std::vector<std::string>;

TEST(PlatformTest, EveryNameLeadsBackToItsRow) {
  for (const Target target : kAllTargets) EXPECT_EQ(findTarget(nameOf(target)), target);
  for (const Runtime runtime : kAllRuntimes) EXPECT_EQ(findRuntime(nameOf(runtime)), runtime);
  EXPECT_EQ(findTarget("net10.0"), std::nullopt);
}

TEST(PlatformTest, AVersionOfDotNetIsTheOneInItsName) {
  for (const Runtime runtime : kAllRuntimes) {
    if (const std::optional<int> version = dotNetVersionOf(runtime)) {
      EXPECT_THAT(std::string(nameOf(runtime)), testing::EndsWith("t" + std::to_string(*version) + ".0"));
    }
  }
  EXPECT_EQ(dotNetVersionOf(Runtime::Net10), 10);
  EXPECT_EQ(dotNetVersionOf(Runtime::Net48), std::nullopt);
  EXPECT_EQ(dotNetVersionOf(Runtime::Mono), std::nullopt);
}

TEST(PlatformTest, RuntimesAreOrderedByTheirLibraries) {
  using enum Runtime;
  std::vector runtimes{Net10, Mono, Net6, Net48, Net9};
  std::ranges::sort(runtimes, isOlder);
  EXPECT_THAT(runtimes, ElementsAre(Net48, Mono, Net6, Net9, Net10));
}

TEST(PlatformTest, NetFrameworkExistsOnWindowsOnly) {
  EXPECT_TRUE(exists({Target::WinArm64, Runtime::Net48}));
  EXPECT_FALSE(exists({Target::LinuxX64, Runtime::Net48}));
  EXPECT_TRUE(exists({Target::LinuxX64, Runtime::Mono}));
}

TEST(PlatformTest, EveryPlatformThatExistsHasEvidence) {
  for (const Runtime runtime : kAllRuntimes) {
    for (const Target target : kAllTargets) {
      EXPECT_EQ(!evidenceFor({target, runtime}).basis.empty(), exists({target, runtime}))
          << nameOf(Platform{target, runtime});
    }
  }
  EXPECT_TRUE(evidenceFor({Target::LinuxX64}).isMeasured());
  EXPECT_FALSE(evidenceFor({Target::OsxArm64}).isMeasured());
}

TEST(PlatformTest, RuntimesWithTheSameTargetsAreNamedTogether) {
  std::vector<Platform> platforms{{Target::WinX86, Runtime::Net8},
                                  {Target::WinX64, Runtime::Net8},
                                  {Target::WinX86, Runtime::Net10},
                                  {Target::WinX64, Runtime::Net10}};
  for (const Target target : kUsualTargets) platforms.push_back({target, Runtime::Mono});
  EXPECT_EQ(describePlatforms(platforms), "win-x86, win-x64 on net8.0, net10.0; all targets on mono");
}

TEST(PlatformNamesTest, ListsKeepTheirOrderAndLoseRepeats) {
  EXPECT_THAT(parseTargets(Names{"OSX-x64,win-x86", "osx-x64"}), ElementsAre(Target::OsxX64, Target::WinX86));
  EXPECT_TRUE(namesAll(Names{"win-x64,ALL"}));
  EXPECT_FALSE(namesAll(Names{"win-x64"}));
}

TEST(PlatformNamesTest, AllMeansWhatItDidInTheFirstRelease) {
  EXPECT_EQ(parseTargets(Names{"all"}),
            parseTargets(Names{"win-x86,win-x64,win-arm64,linux-x64,linux-arm,linux-arm64,osx-x64,osx-arm64"}));
  EXPECT_EQ(parseRuntimes(Names{"all"}),
            parseRuntimes(Names{"net6.0,net7.0,net8.0,net9.0,net10.0,net11.0,net48,mono"}));
  EXPECT_THAT(parseTargets(Names{"all,ios-arm64"}), testing::SizeIs(9));
}

TEST(PlatformNamesTest, TheMonikersOfProjectsNameRuntimes) {
  EXPECT_THAT(parseRuntimes(Names{"net472,net8.0-windows,net40"}), ElementsAre(Runtime::Net48, Runtime::Net8));
  EXPECT_THAT(parseRuntimes(Names{"net8,nativeaot10"}), ElementsAre(Runtime::Net8, Runtime::NativeAot10));
}

struct RefusedName {
  std::string name;
  std::string target;
  std::string words;
};

class RefusedNameTest : public testing::TestWithParam<RefusedName> {};

TEST_P(RefusedNameTest, SaysWhatToUseInstead) {
  EXPECT_THAT([] { parseTargets(Names{GetParam().target}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(GetParam().words)));
}

INSTANTIATE_TEST_SUITE_P(Targets, RefusedNameTest,
                         testing::Values(RefusedName{"Misspelt", "linux-x46", "unknown target 'linux-x46'"},
                                         RefusedName{"Empty", "", "The targets are win-x86, win-x64"},
                                         RefusedName{"SameLayouts", "tvos-arm64", "--target ios-arm64"},
                                         RefusedName{"ARuntime", "il2cpp", "--runtime il2cpp"}),
                         test::CaseName());

TEST(PlatformNamesTest, NoPlatformIsSuggestedWhoseLayoutsMayDiffer) {
  const auto suggestsNothing = testing::ThrowsMessage<InputError>(
      testing::AllOf(testing::HasSubstr("is not modelled"), testing::Not(testing::HasSubstr("--"))));
  for (const char* name : {"android-x86", "linux-x86", "linux-riscv64", "wasi-wasm", "iossimulator-x64"}) {
    EXPECT_THAT([&] { parseTargets(Names{name}); }, suggestsNothing) << name;
  }
  for (const char* name : {"net5.0", "netcoreapp3.1", "net35", "nativeaot7.0"}) {
    EXPECT_THAT([&] { parseRuntimes(Names{name}); }, suggestsNothing) << name;
  }
}

}  // namespace
}  // namespace clrlayout
