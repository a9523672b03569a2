// How a project is evaluated for each of its frameworks and targets.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

struct FrameworkCase {
  std::string name;
  std::string frameworks;
  Names namedRuntimes;
  std::string runtime;
  Names symbols;
};

using Frameworks = ProjectTable<FrameworkCase>;

TEST_P(Frameworks, GiveTheRuntimeAndSymbols) {
  const FrameworkCase& each = GetParam();
  watch({"NET", "NET8_0", "NET472", "NET48", "NETSTANDARD2_0", "WINDOWS"});
  write("App.csproj", sdkProject("<TargetFrameworks>" + each.frameworks + "</TargetFrameworks>"));
  EXPECT_EQ(typeNames(show({.targets = {"win-x64"}, .runtimes = each.namedRuntimes})), each.symbols);
  EXPECT_THAT(defaultPlatforms({.runtimes = each.namedRuntimes}), testing::Each(testing::EndsWith(" " + each.runtime)));
}

const std::vector<FrameworkCase> kFrameworkCases{
    {"TheNewest", "net472;net8.0;net6.0;net5.0", {}, "net8.0", {"NET", "NET8_0"}},
    {"TheNewestForANamedRuntime", "net462;net472;net8.0", {"net48"}, "net48", {"NET472"}},
    {"NetStandard", "netstandard2.0", {}, "net10.0", {"NETSTANDARD2_0"}},
    {"OneThatIsModelled", "net8.0-windows10.0.19041.0;net8.0-android", {}, "net8.0", {"NET", "NET8_0", "WINDOWS"}},
    {"Retargeted", "net6.0", {"net8.0"}, "net8.0", {"NET", "NET8_0"}},
};

INSTANTIATE_TEST_SUITE_P(, Frameworks, testing::ValuesIn(kFrameworkCases), kCaseName);

struct LanguageCase {
  std::string name;
  std::string properties;
  Bytes size;
};

using LanguageVersions = ProjectTable<LanguageCase>;

TEST_P(LanguageVersions, DecideWhatFieldMeans) {
  write("a.cs", "struct S { int field; int Twice => field * 2; }");
  write("App.csproj", sdkProject(GetParam().properties));
  EXPECT_EQ(sizesByName(show()).at("S"), GetParam().size);
}

const std::vector<LanguageCase> kLanguageCases{
    {"Net8", kNet8, 4},
    {"Latest", kNet8 + "<LangVersion>latest</LangVersion>", 8},
    {"Twelve", kNet8 + "<LangVersion>12.0</LangVersion>", 4},
    {"Net10", "<TargetFramework>net10.0</TargetFramework>", 8},
    {"Thirteen", "<LangVersion>13.0</LangVersion>", 4},
};

INSTANTIATE_TEST_SUITE_P(, LanguageVersions, testing::ValuesIn(kLanguageCases), kCaseName);

struct RestrictionCase {
  std::string name;
  std::string properties;
  std::string target;
  std::map<std::string, std::string> given;
};

using Restrictions = ProjectTable<RestrictionCase>;

TEST_P(Restrictions, RuleTheOtherTargetsOut) {
  declare({"A.cs"});
  write("App.csproj", sdkProject(GetParam().properties, "", define("X86", "'$(Platform)' == 'x86'")));
  EXPECT_THAT(defaultPlatforms({.properties = GetParam().given}), ElementsAre(GetParam().target + " net8.0"));
}

const std::vector<RestrictionCase> kRestrictionCases{
    {"Windows", "<TargetFramework>net8.0-windows</TargetFramework>", "win-x86"},
    {"Identifiers", kNet8 + "<RuntimeIdentifiers>linux-musl-arm64</RuntimeIdentifiers>", "linux-musl-arm64"},
    {"IdentifierAndProcessor",
     kNet8 + "<RuntimeIdentifier>win10</RuntimeIdentifier><PlatformTarget>ARM64</PlatformTarget>", "win-arm64"},
    {"Platforms", kNet8 + "<Platforms>x86</Platforms>", "win-x86"},
    {"DefaultPlatform", kNet8 + "<Platform>x86</Platform>", "win-x86"},
    {"GivenPlatform", kNet8, "win-x86", {{"platform", "x86"}}},
    {"GivenIdentifier", kNet8, "osx-arm64", {{"runtimeidentifier", "osx-arm64"}}},
};

INSTANTIATE_TEST_SUITE_P(, Restrictions, testing::ValuesIn(kRestrictionCases), kCaseName);

/// S takes 16 bytes with X64, 8 with X86, and otherwise 1.
const std::string kSizedBySymbol = "public struct S { byte A;\n#if X64\nlong B;\n#elif X86\nint B;\n#endif\n}";

class Variants : public ProjectTest {
 protected:
  Variants() { write("lib/a.cs", kSizedBySymbol); }
};

TEST_F(Variants, EachTargetHasThePlatformOfItsArchitecture) {
  write("lib/Lib.csproj",
        sdkProject(kNet8 + "<Platforms>x86;x64</Platforms>", "",
                   define("X86", "'$(Platform)' == 'x86'") + define("X64", "'$(Platform)' == 'x64'")));
  EXPECT_THAT(sizes("lib", {"win-x86", "win-x64", "linux-x64"}), ElementsAre(8, 16, 16));
  EXPECT_THAT(codes("lib", {"win-x86", "win-x64"}), IsEmpty());
  EXPECT_THAT(codes("lib", {"win-arm64"}), ElementsAre("CL0005"));
  EXPECT_THAT(allSizes(show({.paths = {"lib"}, .properties = {{"platform", "x86"}}})), ElementsAre(8));
}

TEST_F(Variants, TheOldStyleShowsItsPlatformsInConditions) {
  const std::string group = R"xml(<PropertyGroup Condition="'$(Configuration)|$(Platform)' == 'Release|x@'">
      <DefineConstants>X@</DefineConstants><PlatformTarget>x@</PlatformTarget></PropertyGroup>)xml";
  const std::string text =
      oldProject("<Compile Include='a.cs'/>", "", replacedAll(group, "@", "86") + replacedAll(group, "@", "64"));
  write("lib/Lib.csproj", text);
  EXPECT_THAT(sizes("lib", {"win-x86", "win-x64", "win-arm64"}), ElementsAre(8, 16, 1));
  EXPECT_THAT(codes("lib", {"win-arm64"}), IsEmpty());
  write("lib/Lib.csproj", replacedAll(text, "AnyCPU", "x86"));
  EXPECT_THAT(sizes("lib"), ElementsAre(8, 16));
  EXPECT_THAT(codes("lib", {"win-arm64"}), ElementsAre("CL0005"));
}

TEST_F(Variants, PlatformsOfOtherNamesLeaveTheirSymbolsUnknown) {
  write("lib/Lib.csproj",
        sdkProject(kNet8 + "<Platforms>Wide;Narrow</Platforms>", "", define("X64;X86", "'$(Platform)' == 'Wide'")));
  EXPECT_THAT(codes("lib"), ElementsAre("CL0005"));
}

TEST_F(Variants, EachTargetHasItsRuntimeIdentifierIfAConditionAsks) {
  write("lib/Lib.csproj", sdkProject(kNet8, "",
                                     define("X86", "'$(RuntimeIdentifier)' == 'win10-x86'") +
                                         define("X64", "$(RuntimeIdentifier.EndsWith('-x64'))")));
  EXPECT_THAT(sizes("lib", {"win-x86", "osx-x64", "linux-arm"}), ElementsAre(8, 16, 1));
  EXPECT_THAT(codes("lib", {"all"}), IsEmpty());
}

TEST_F(Variants, EachTargetIsBuiltOnItsOwnSystem) {
  write("lib/Lib.csproj",
        sdkProject(kNet8, "",
                   define("X86", "'$(OS)' == 'Windows_NT'") + define("X64", "$([MSBuild]::IsOSPlatform('Linux'))")));
  EXPECT_THAT(sizes("lib", {"win-x86", "linux-x64", "osx-arm64"}), ElementsAre(8, 16, 1));
}

TEST_F(Variants, AnIndirectReferenceFollowsThePlatform) {
  write("x86/x86.csproj", sdkProject());
  write("x86/a.cs", "public struct Word { int A; }");
  write("x64/x64.csproj", sdkProject());
  write("x64/a.cs", "public struct Word { long A; }");
  write("lib/Lib.csproj",
        sdkProject(kNet8 + "<Platforms>x86;x64</Platforms>", referenceTo("../$(Platform)/$(Platform).csproj")));
  write("app/App.csproj", sdkProject(kNet8, referenceTo("../lib/Lib.csproj")));
  write("app/a.cs", "struct Holder { Word A; }");
  EXPECT_THAT(sizes("app"), ElementsAre(4, 8));
  EXPECT_THAT(codes("app", {"win-x86", "win-x64"}), IsEmpty());
}

TEST_F(Variants, ASolutionPassesAnyCpuWithoutItsSpace) {
  write("lib/Lib.csproj", sdkProject(kNet8, "", define("X64", "'$(Platform)' == 'AnyCPU'")));
  write("All.slnx", "<Solution><Project Path='lib/Lib.csproj'/></Solution>");
  EXPECT_THAT(allSizes(show({.paths = {"All.slnx"}, .properties = {{"platform", "Any CPU"}}})), ElementsAre(16));
}

struct FollowedBuildCase {
  std::string name;
  std::string property;
  std::string value;
  /// The size of S on win-x86, win-x64 and linux-x64.
  std::vector<Bytes> sizes;
};

using FollowedBuilds = ProjectTable<FollowedBuildCase>;

TEST_P(FollowedBuilds, HoldOnlyForTheirOwnTargetsAndRuleNoneOut) {
  write("a.cs", replacedAll(kSizedBySymbol, "#if X64", "#if x64 || Wide || linux_x64 || WINDOWS"));
  write("App.csproj", sdkProject(R"xml(<TargetFrameworks>net8.0;net8.0-windows</TargetFrameworks>
      <DefineConstants>$(Platform);$(RuntimeIdentifier.Replace('-', '_'))</DefineConstants>)xml"));
  Request request{.targets = {"win-x86", "win-x64", "linux-x64"}};
  request.properties[GetParam().property] = GetParam().value;
  EXPECT_EQ(allSizes(show(request)), GetParam().sizes);
  request.targets.clear();
  request.paths = {"."};
  Store store(files);
  EXPECT_EQ(Snapshot(store, request).platforms().size(), Snapshot(store, {.paths = {"."}}).platforms().size());
}

const std::vector<FollowedBuildCase> kFollowedBuildCases{
    {"AnyCpu", project::kBuiltPlatform, "AnyCPU", {1, 1, 1}},
    {"Processor", project::kBuiltPlatform, "x64", {1, 16, 16}},
    {"PlatformOfAnotherName", project::kBuiltPlatform, "Wide", {16, 16, 16}},
    {"Identifier", project::kBuiltRuntimeIdentifier, "linux-x64", {1, 1, 16}},
    {"UsualFramework", project::kBuiltFramework, "net8.0", {1, 1, 1}},
    {"WindowsFramework", project::kBuiltFramework, "net8.0-windows", {16, 16, 1}},
};

INSTANTIATE_TEST_SUITE_P(, FollowedBuilds, testing::ValuesIn(kFollowedBuildCases), kCaseName);

struct KnownSymbolCase {
  std::string name;
  std::string condition;
  Names codes;
};

using SymbolsThatAreOff = ProjectTable<KnownSymbolCase>;

TEST_P(SymbolsThatAreOff, EarnAWarningUnlessTheProjectOrTheUserDecidesThat) {
  write("a.cs", kSizedBySymbol);
  write("Lib.csproj", sdkProject(kNet8 + "<Own>false</Own>", "", define("X64;X86", GetParam().condition)));
  EXPECT_EQ(idsOf(show({.properties = {{"given", ""}}}).diagnostics()), GetParam().codes);
}

const std::vector<KnownSymbolCase> kKnownSymbolCases{
    {"AnotherConfiguration", "'$(Configuration)' == 'Release'", {}},
    {"AnotherFramework", "'$(TargetFramework)' == 'net472'", {}},
    {"OwnSwitch", "'$(Own)' == 'true'", {}},
    {"GivenSwitch", "'$(Given)' == 'true'", {}},
    {"UnsetSwitch", "'$(Outside)' == 'true'", {"CL0005"}},
    {"UnsetProcessor", "'$(PlatformTarget)' == 'x64'", {"CL0005"}},
    {"MissingFile", "Exists('gone')", {"CL0005"}},
};

INSTANTIATE_TEST_SUITE_P(, SymbolsThatAreOff, testing::ValuesIn(kKnownSymbolCases), kCaseName);

}  // namespace
}  // namespace clrlayout::test
