// What cannot be evaluated makes the types that it bears on unresolved, and leaves the others alone.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

struct UnevaluatedCase {
  std::string name;
  std::string project;
  Names unresolved;
  /// Words from the cause that the first of them is given.
  std::string cause;
};

using UnevaluatedParts = ProjectTable<UnevaluatedCase>;

TEST_P(UnevaluatedParts, CostOnlyTheTypesThatTheyBearOn) {
  declare({"Alone.cs", "Plain.cs"});
  write("Open.cs", "partial struct Open { int A; }");
  write("Switched.cs", "struct Switched { int Id;\n#if A\nint More;\n#endif\n}\nstruct Beside { int Id; }");
  write("x.rsp", "@more.rsp");
  write("App.csproj", GetParam().project);
  Names unresolved;
  std::string cause;
  for (const TypeEntry& entry : read().types()) {
    const TypeLayout& type = *entry.layouts.front();
    if (!type.error) continue;
    unresolved.push_back(entry.name);
    if (cause.empty()) cause = type.error->message;
  }
  EXPECT_EQ(unresolved, GetParam().unresolved);
  EXPECT_THAT(cause, HasSubstr(GetParam().cause));
}

const std::string kStamp =
    kNet8 + "<Stamp>$([System.DateTime]::Now.Year)</Stamp><Late Condition='$(Stamp) > 2000'>A</Late>";

const std::vector<UnevaluatedCase> kUnevaluatedCases{
    {"OtherItemsAndTargets",
     sdkProject(kStamp, "<None Include='$(Stamp)'/>", "<Target Name='T'><Exec Command='x'/></Target>"),
     {},
     ""},
    {"PropertyThatDefinesSymbols",
     sdkProject(kStamp + "<DefineConstants>$(Late)</DefineConstants>"),
     {"Switched"},
     "$([System.DateTime]::Now.Year)"},
    {"SymbolThatNothingTests", sdkProject(kStamp, "", define("B", "$(Stamp) == 1")), {}, ""},
    {"ConditionOnCompile",
     sdkProject(kStamp, "<Compile Remove='Alone.cs' Condition='$(Stamp) == 1'/>"),
     {"Alone"},
     "Now.Year"},
    {"GlobAtTheRoot",
     sdkProject(kNet8, "<Compile Include='$(Unset)/**/*.cs'/>"),
     {"Open"},
     "a search of the whole disk"},
    {"TargetThatAddsSources",
     sdkProject(kNet8, "", "<Target Name='Gen'><ItemGroup><Compile Include='g.cs'/></ItemGroup></Target>"),
     {"Open"},
     "the target Gen"},
    {"TargetThatAddsASymbol",
     sdkProject(kNet8, "", "<Target Name='Late'>" + define("A") + "</Target>"),
     {"Switched"},
     "the target Late"},
    {"MissingImport", sdkProject(kNet8, "", "<Import Project='gone.props'/>"), {"Open", "Switched"}, "gone.props"},
    {"MissingSource", sdkProject(kNet8, "<Compile Include='gone.cs'/>"), {"Open"}, "gone.cs"},
    {"NestedResponseFile",
     sdkProject(kNet8 + "<CompilerResponseFile>x.rsp</CompilerResponseFile>"),
     {"Open", "Switched"},
     "@more.rsp"},
    {"SdkVersion",
     sdkProject(kNet8, "", define("A", "'$(NETCoreSdkVersion)' != ''")),
     {"Switched"},
     "NETCoreSdkVersion"},
    {"VisualStudioVersion",
     sdkProject(kNet8, "", define("A", "'$(VisualStudioVersion)' != ''")),
     {"Switched"},
     "VisualStudioVersion"},
    {"EnvironmentVariable", sdkProject(kNet8, "", define("A", "'$(HOME)' != ''")), {"Switched"}, "HOME"},
    {"InstalledToolsThatDecideNothing",
     sdkProject(kNet8 + "<RuntimeIdentifier>$(NETCoreSdkRuntimeIdentifier)</RuntimeIdentifier>", "",
                R"xml(<Import Project="$(MSBuildExtensionsPath32)\v$(VisualStudioVersion)\Web.targets"/>)xml"),
     {},
     ""},
};

INSTANTIATE_TEST_SUITE_P(, UnevaluatedParts, testing::ValuesIn(kUnevaluatedCases), kCaseName);

using MissingParts = ProjectTest;

TEST_F(MissingParts, AreWarnedOfThoughNoTypeRestsOnThem) {
  declare({"A.cs"});
  const auto noticesOf = [&](const std::string& project) {
    write("App.csproj", project);
    return notices(show());
  };
  EXPECT_THAT(noticesOf(sdkProject(kNet8, "", "<Import Project='gone.props'/>")),
              ElementsAre("the imported file gone.props does not exist"));
  EXPECT_THAT(noticesOf(sdkProject(kNet8, "<Compile Include='gone.cs'/>")),
              ElementsAre(HasSubstr("gone.cs does not exist")));
  EXPECT_THAT(noticesOf(sdkProject("<TargetFramework>netcoreapp3.1</TargetFramework>")),
              ElementsAre(HasSubstr("netcoreapp3.1 is not modelled")));
}

TEST_F(MissingParts, AFileIsReadAloneIfItsProjectIsMalformed) {
  declare({"A.cs"});
  write("App.csproj", "<Project");
  EXPECT_THAT(notices(show({.paths = {"A.cs"}})), ElementsAre(HasSubstr("A.cs is read without its project")));
}

using Configurations = ProjectTest;

TEST_F(Configurations, AreNamedWhereALayoutDependsOnThem) {
  write("App.csproj", sdkProject());
  write("a.cs", "struct Handle { int Id;\n#if DEBUG\nint Line;\n#endif\n}\nstruct Plain { int Id; }");
  const auto depends =
      testing::Contains("Handle depends on the configuration: this is Debug, and -c Release gives the other.");
  EXPECT_THAT(show().platformNotes(), depends);
  EXPECT_THAT(show({.types = {"Plain"}}).platformNotes(), testing::Not(depends));
  EXPECT_EQ(sizesByName(show()).at("Handle"), 8);
  EXPECT_EQ(sizesByName(show({.properties = {{"configuration", "Release"}}})).at("Handle"), 4);
}

using Godot = ProjectTest;

TEST_F(Godot, HasItsSymbolsAndItsPackages) {
  write("Game.csproj", "<Project Sdk='Godot.NET.Sdk/4.4.1'><PropertyGroup>" + kNet8 + "</PropertyGroup></Project>");
  watch({"GODOT", "GODOT4_3_OR_GREATER", "GODOT4_5_OR_GREATER", "TOOLS"});
  write(".godot/mono/temp/obj/Debug/Left.cs", "struct Left { }");
  EXPECT_THAT(names(), ElementsAre("GODOT", "GODOT4_3_OR_GREATER", "TOOLS"));
  write("a.cs", "struct Hit { Godot.Vector2 At; }");
  EXPECT_THAT(notices(showWithErrors()), ElementsAre(HasSubstr("GodotSharp")));

  // The assets file is in Godot's own folder. This package stands in for GodotSharp.
  write("/cache/godotsharp/4.4.1/lib/net8.0/Parts.dll", readRepositoryFile("tests/cli/assemblies/il/Parts.dll"));
  write(".godot/mono/temp/obj/project.assets.json", R"({"packageFolders": {"/cache": {}},
      "targets": {"net8.0": {"GodotSharp/4.4.1": {"type": "package", "runtime": {"lib/net8.0/Parts.dll": {}}}}},
      "libraries": {"GodotSharp/4.4.1": {"path": "godotsharp/4.4.1"}}})");
  write("a.cs", "struct Hit { Parts.Point At; }");
  EXPECT_EQ(sizesByName(show()).at("Hit"), 8);
}

}  // namespace
}  // namespace clrlayout::test
