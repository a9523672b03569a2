#include <gmock/gmock.h>

#include "layout/workspace/property_settings.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;
using testing::ThrowsMessage;

constexpr const char* kPlain = "struct A { int x; }";

std::string platformsOf(test::TestInputs& inputs, Request request) {
  request.paths = {"."};
  return describePlatforms(Snapshot(inputs.store, std::move(request)).platforms());
}

TEST(PlatformChoiceTest, APairThatDoesNotExistIsRefusedWhenNamedAndLeftOutOfAll) {
  test::TestInputs inputs(kPlain);
  EXPECT_THAT([&] { inputs.snapshot({.targets = {"linux-x64"}, .runtimes = {"net48"}}); },
              ThrowsMessage<InputError>(HasSubstr("net48 does not exist on linux-x64")));
  EXPECT_EQ(platformsOf(inputs, {.targets = {"all"}, .runtimes = {"net48"}}), "win-x86, win-x64, win-arm64 on net48");
}

TEST(PlatformChoiceTest, ListsWithPhonesMeanThePairsThatExist) {
  test::TestInputs inputs(kPlain);
  EXPECT_EQ(platformsOf(inputs, {.targets = {"linux-x64,android-arm64"}, .runtimes = {"net6.0,il2cpp"}}),
            "linux-x64 on net6.0; linux-x64, android-arm64 on il2cpp");
  EXPECT_THAT([&] { inputs.snapshot({.targets = {"android-arm64"}, .runtimes = {"net6.0"}}); },
              ThrowsMessage<InputError>(HasSubstr("net6.0 is not modelled on android-arm64")));
}

TEST(PlatformChoiceTest, AProjectGivesItsNewestFrameworkOrAllOfThem) {
  test::TestInputs inputs({{"a.cs", kPlain}, {"p.csproj", R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
                              <TargetFrameworks>net8.0;net48;net6.0</TargetFrameworks></PropertyGroup></Project>)"}});
  EXPECT_EQ(platformsOf(inputs, {.targets = {"win-x64"}}), "win-x64 on net8.0");
  EXPECT_EQ(platformsOf(inputs, {.targets = {"win-x64"}, .defaultRuntimes = Request::DefaultRuntimes::All}),
            "win-x64 on net6.0, net8.0, net48");
}

TEST(PlatformChoiceTest, ATypeLeavesOutTheSystemsThatItRulesOutUnlessTheyAreNamed) {
  test::TestInputs inputs(R"([System.Runtime.Versioning.SupportedOSPlatform("macos")] struct A { int x; })");
  EXPECT_EQ(platformsOf(inputs, {}), "osx-x64, osx-arm64 on net10.0");
  EXPECT_THAT(platformsOf(inputs, {.defaultTargets = Request::DefaultTargets::HostAndWinX86}),
              testing::StartsWith("osx"));
  EXPECT_EQ(platformsOf(inputs, {.targets = {"win-x64"}}), "win-x64 on net10.0");
}

TEST(PlatformChoiceTest, SymbolsMayBeForSomeTargetsOnly) {
  test::TestInputs inputs(
      "struct A {\n#if WINDOWS\nshort x;\n#elif NET8_0_OR_GREATER\nint x;\n#else\nlong x;\n#endif\n}");
  const Snapshot& snapshot =
      inputs.snapshot({.targets = {"linux-x64,win-x86"}, .runtimes = {"net6.0,net8.0"}, .symbols = {"win-*:WINDOWS"}});
  std::vector<Bytes> sizes;
  for (const TypeLayout* layout : snapshot.types().front().layouts) sizes.push_back(layout->managed->size);
  EXPECT_THAT(sizes, ElementsAre(8, 2, 4, 2));
  EXPECT_THAT(snapshot.diagnostics(), testing::IsEmpty());
  EXPECT_THROW(inputs.snapshot({.symbols = {"amiga-*:A"}}), InputError);
}

TEST(PlatformChoiceTest, NotesSayWhatWasAssumedDerivedOrAbsent) {
  test::TestInputs inputs(kPlain);
  const auto notesOf = [&](Request request) { return inputs.snapshot(std::move(request)).platformNotes(); };
  EXPECT_THAT(notesOf({.targets = {"osx-arm64"}}), Contains(HasSubstr("Derived, not measured: osx-arm64")));
  EXPECT_THAT(notesOf({}), Not(Contains(HasSubstr("measured"))));
  EXPECT_THAT(notesOf({.types = {"Vector<int>"}}), Contains(HasSubstr("32 bytes assumed")));
  EXPECT_THAT(notesOf({.targets = {"win-x64"}, .runtimes = {"net6.0,net8.0"}, .types = {"Int128"}}),
              Contains("Int128 does not exist for win-x64 on net6.0."));
  EXPECT_THROW(notesOf({.vectorWidth = 24}), InputError);
}

// Each value is what `dotnet build -p:SETTING -getProperty:A` prints, except that MSBuild refuses "A=x;y".
TEST(PropertySettingsTest, AreSplitAsMsBuildSplitsThem) {
  const auto parse = [](const std::string& setting) { return parseProperties({&setting, 1}); };
  EXPECT_THAT(parse("A=1;B=2"), ElementsAre(Pair("a", "1"), Pair("b", "2")));
  EXPECT_THAT(parse("A=x,B=3"), ElementsAre(Pair("a", "x"), Pair("b", "3")));
  EXPECT_THAT(parse("A=\"x;B=2\""), ElementsAre(Pair("a", "x;B=2")));
  EXPECT_THAT(parse("A=x;y"), ElementsAre(Pair("a", "x;y")));
  for (const char* wrong : {"", "A", "=1"}) EXPECT_THROW(parse(wrong), InputError) << wrong;
}

}  // namespace
}  // namespace clrlayout
