// A use counts in any file that some build of the project could compile.
#include "tests/unit/optimize/optimized.h"

namespace clrlayout::optimize {
namespace {

struct HiddenUse {
  std::string name;
  /// Beside these files there is always app/S.cs, which declares S.
  test::Files files;
  std::string path = "app/App.csproj";
  std::string outcome = "raw-bytes";
  std::vector<std::string> references;

  friend void PrintTo(const HiddenUse& each, std::ostream* out) { *out << each.name; }
};

const std::string kUse = "class User { int F() => Unsafe.SizeOf<S>(); }";
const std::string kRelease = R"( Condition="'$(Configuration)' == 'Release'")";

std::string projectWith(const std::string& content) {
  return R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFrameworks>net8.0;net48;net472</TargetFrameworks>)"
         "</PropertyGroup>" +
         content + "</Project>";
}

std::string itemsIf(const std::string& condition, const std::string& items) {
  return "<ItemGroup" + condition + ">" + items + "</ItemGroup>";
}

test::Files appWith(const std::string& content, test::Files others) {
  others["app/App.csproj"] = projectWith(content);
  return others;
}

std::vector<HiddenUse> hiddenUses() {
  const std::string link = R"(<Compile Include="..\shared\Use.cs" />)";
  const test::Files shared{{"shared/Use.cs", kUse}};
  const std::string helper = "public static class Disk { public static int Put<T>(T v) => Unsafe.SizeOf<T>(); }";
  const std::string call = "class User { int F() => Disk.Put(new S()); }";
  const std::string app = "app/App.csproj";
  return {
      {"NoUse", appWith("", shared), app, "reordered"},
      {"RemovedOutsideRelease",
       appWith(itemsIf(R"( Condition="'$(Configuration)' != 'Release'")", R"(<Compile Remove="Ship/**" />)"),
               {{"app/Ship/Use.cs", kUse}})},
      {"LinkedForNet48", appWith(itemsIf(R"( Condition="'$(TargetFramework)' == 'net48'")", link), shared)},
      {"LinkedForASecondFrameworkOfOneRuntime",
       appWith(itemsIf(R"( Condition="'$(TargetFramework)' == 'net472'")", link), shared)},
      {"LinkedForRelease", appWith(itemsIf(kRelease, link), shared)},
      {"LinkedUnderAPropertyThatNobodySets", appWith(itemsIf(R"( Condition="'$(Ship)' == 'yes'")", link), shared)},
      {"LinkedByAWildcard",
       appWith(itemsIf(kRelease, R"(<Compile Include="$(MSBuildThisFileDirectory)../SHARED/**/*.cs" />)"), shared)},
      {"LinkedThroughAProperty",
       appWith("<PropertyGroup><Side>none</Side><Side" + kRelease + ">shared</Side></PropertyGroup>" +
                   itemsIf("", R"(<Compile Include="../$(Side)/*.cs" />)"),
               shared)},
      {"LinkedByTheFrameworksName",
       appWith(itemsIf("", R"(<Compile Include="../$(TargetFramework)/*.cs" />)"), {{"net472/Use.cs", kUse}})},
      {"LinkedThroughAFunction",
       appWith(itemsIf(kRelease, R"x(<Compile Include="$([System.IO.Path]::Combine('..', 'shared', 'Use.cs'))" />)x"),
               shared)},
      {"LinkedByAnImportForRelease",
       appWith(
           R"(<Import Project="../shared/Shared.projitems")" + kRelease + " />",
           {{"shared/Use.cs", kUse},
            {"shared/Shared.projitems",
             "<Project>" + itemsIf("", R"(<Compile Include="$(MSBuildThisFileDirectory)Use.cs" />)") + "</Project>"}})},
      {"LinkedByDirectoryBuildTargets",
       appWith("", {{"shared/Use.cs", kUse},
                    {"Directory.Build.targets", "<Project>" + itemsIf(kRelease, link) + "</Project>"}})},
      {"HelperInAReferencedProject",
       appWith(itemsIf("", R"(<ProjectReference Include="../lib/Lib.csproj" />)"),
               {{"app/Use.cs", call}, {"lib/Lib.csproj", projectWith("")}, {"lib/Disk.cs", helper}})},
      {"HelperInAProjectThatOnlyReleaseRefersTo",
       appWith(itemsIf(kRelease, R"(<ProjectReference Include="../lib/Lib.csproj" />)"),
               {{"app/Use.cs", call}, {"lib/Lib.csproj", projectWith("")}, {"lib/Disk.cs", helper}})},
      {"AliasOfTheProject", appWith(itemsIf(kRelease, R"(<Using Include="S" Alias="Cell" />)"),
                                    {{"app/Use.cs", "class User { int F() => sizeof(Cell); }"}})},
      {"StaticImportOfTheProject",
       appWith(itemsIf("", R"(<Using Include="System.Runtime.InteropServices.MemoryMarshal" Static="true" />)"),
               {{"app/Use.cs", "class User { S F(byte[] b) => Read<S>(b); }"}})},
      {"InRazor", appWith("", {{"app/Page.razor", "<p>It's @Lib.Dump(new S())</p>"}}), app, "unreadable"},
      {"InAReference", shared, "app/S.cs", "raw-bytes", {"shared"}},
      {"InASibling", {{"app/Use.cs", kUse}}, "app/S.cs"},
      {"InTheProjectOfALoneFile", appWith("", {{"app/Io/Use.cs", kUse}}), "app/S.cs"},
      {"LinkedByTheProjectOfALoneFile", appWith(itemsIf(kRelease, link), shared), "app/S.cs"},
      {"InTheProjectAboveAFolder", {{"Top.csproj", projectWith("")}, {"shared/Use.cs", kUse}}, "app"},
      {"InAnotherFolderWithoutAProject", shared, "app/S.cs", "reordered"},
      {"LinkedFileThatIsMissing", appWith(itemsIf(kRelease, link), {}), app, "unreadable"},
      {"ReferencedProjectThatIsMissing",
       appWith(itemsIf(kRelease, R"(<ProjectReference Include="../lib/Lib.csproj" />)"), {}), app, "unreadable"},
      {"OptionalFileThatIsMissing", appWith(itemsIf(R"x( Condition="Exists('../shared')")x", link), {}), app,
       "reordered"},
      {"SyntaxErrorInTheProject", appWith("", {{"app/Broken.cs", "class Broken { void F( { }"}}), app, "unreadable"},
      {"SyntaxErrorInASibling",
       {{"app/Broken.cs", "class Broken { /* int F() => sizeof(S); }"}},
       "app/S.cs",
       "unreadable"},
      {"SyntaxErrorInASiblingWithIf",
       {{"app/Broken.cs", "#if A\n#endif\nclass Broken { int int; }"}},
       "app/S.cs",
       "unreadable"},
      {"SyntaxErrorInAReference", {{"shared/Broken.cs", "class {"}}, "app/S.cs", "unreadable", {"shared"}},
      {"SiblingInUtf16WithoutAMark", {{"app/Use.cs", std::string("c\0l\0a\0s\0s\0", 10)}}, "app/S.cs", "unreadable"},
      {"MalformedProjectAroundALoneFile", {{"app/App.csproj", "<Project"}}, "app/S.cs", "unreadable"},
  };
}

class RelatedSourcesTest : public testing::TestWithParam<HiddenUse> {};

TEST_P(RelatedSourcesTest, AreSearchedForUses) {
  test::Files files = GetParam().files;
  files["app/S.cs"] = kLoose;
  const Optimized run(
      files,
      {.paths = {GetParam().path}, .references = GetParam().references, .targets = {"linux-x64"}, .types = {"S"}});
  EXPECT_EQ(run.outcomeOf("S"), GetParam().outcome);
  EXPECT_EQ(run.plan.files.empty(), GetParam().outcome != "reordered");
}

INSTANTIATE_TEST_SUITE_P(Files, RelatedSourcesTest, testing::ValuesIn(hiddenUses()), test::CaseName());

}  // namespace
}  // namespace clrlayout::optimize
