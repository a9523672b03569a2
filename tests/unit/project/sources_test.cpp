// Which files a folder or a project stands for.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

using Folders = ProjectTest;

TEST_F(Folders, AreTheirSourcesInPathOrder) {
  declare(
      {"src/b/Late.cs", "src/a é/Upper.CS", "src/a.b/Dotted.cs", "src/bin/X.cs", "src/b/obj/Y.cs", "src/.git/Z.cs"});
  write("src/settings.json", "not declarations");
  EXPECT_THAT(names({"src/"}), ElementsAre("Upper", "Dotted", "Late"));
}

TEST_F(Folders, AFileNamedTwiceIsReadOnce) {
  declare({"src/A.cs"});
  EXPECT_THAT(typeNames(show({.paths = {"src", "src/A.cs", "./src/../src/A.cs"}, .references = {"src"}})),
              ElementsAre("A"));
}

TEST_F(Folders, LooseInputsAreOneProgram) {
  declare({"A.cs", "more/B.cs"});
  write("-", "struct C { A a; B b; }");
  EXPECT_EQ(sizesByName(show({.paths = {"A.cs", "-", "more"}})).at("C"), 8);
}

TEST_F(Folders, WithProjectsMeanThoseAndNoteTheFilesLeftOut) {
  write("src/A/A.csproj", sdkProject());
  write("src/B/B.csproj", sdkProject());
  declare({"src/A/Twin.cs", "src/B/Twin.cs", "scripts/Stray.cs"});
  EXPECT_THAT(names(), ElementsAre("Twin", "Twin"));
  EXPECT_THAT(notices(show()), ElementsAre("left out 1 C# file that no project compiles, such as scripts/Stray.cs"));
}

TEST_F(Folders, OfAssembliesAskForOne) {
  for (const char* path : {"out/Another.dll", "out/App.dll", "out/App.deps.json"}) write(path, "");
  EXPECT_THAT(refusal({.paths = {"out"}}), HasSubstr("Name the assembly to read, such as out/App.dll"));
}

TEST_F(Folders, BadPathsAreRefused) {
  write("notes.txt", "");
  EXPECT_THAT(refusal({.paths = {"gone.cs"}}), HasSubstr("cannot read gone.cs"));
  EXPECT_THAT(refusal({.paths = {"notes.txt"}}), HasSubstr("expected a .cs, .json"));
}

using Sources = ProjectTest;

TEST_F(Sources, AreTheDefaultAndExplicitItems) {
  declare({"app/b.cs", "app/C.cs", "app/Old/D.cs", "app/obj/E.cs", "app/x/bin/F.cs", "app/.vs/G.cs", "shared/H.cs",
           "shared/deep/I.cs", "shared/deep/Skip.cs", "Other Files/J.cs", "lists/K.cs"});
  write("app/App.CSPROJ", sdkProject(kNet8, R"xml(
      <Compile Remove="old\**"/> <Compile Include="..\shared\**\*.cs" Exclude="..\shared\**\Skip.cs"/>
      <Compile Include="..\other%20files\j.cs; C.cs"/> <Listed Include="../lists/*.cs"/>
      <Compile Include="@(Listed)"/>)xml"));
  EXPECT_THAT(names({"app/App.CSPROJ"}), ElementsAre("b", "C", "F", "I", "H", "J", "K"));
}

TEST_F(Sources, TheOldStyleCompilesOnlyWhatItLists) {
  declare({"Sub/A.cs", "B.cs", "Shared/C.cs"});
  watch({"OPTIMIZED", "NETFRAMEWORK", "DEBUG"});
  write("Shared/Shared.projitems",
        R"xml(<Project><ItemGroup><Compile Include="$(MSBuildThisFileDirectory)C.cs"/></ItemGroup></Project>)xml");
  const std::string text =
      replacedAll(oldProject(R"(<Compile Include="Sub\A.cs"/><Compile Include="symbols.cs"/>)"), "</Project>",
                  R"(<Import Project="Shared\Shared.projitems" Label="Shared"/></Project>)");
  write("App.csproj", savedAsUtf16(std::u16string(text.begin(), text.end())));
  const Snapshot& snapshot = show({.paths = {"App.csproj"}, .targets = {"win-x64"}});
  EXPECT_THAT(typeNames(snapshot), ElementsAre("A", "OPTIMIZED", "C"));
  EXPECT_THAT(notices(snapshot), IsEmpty());
  EXPECT_THAT(defaultPlatforms({.paths = {"App.csproj"}}), testing::Each(testing::EndsWith(" net48")));
}

TEST_F(Sources, ADesignerClassIsLeftOutAsItIsFromTheAssembly) {
  write("a.cs", R"cs([global::System.Runtime.CompilerServices.CompilerGeneratedAttribute()] class Resources {}
                     [Obsolete("CompilerGenerated")] class Own {})cs");
  EXPECT_THAT(names({"a.cs"}), ElementsAre("Own"));
}

TEST_F(Sources, SeeTheUsingsOfTheProject) {
  write("a.cs", "struct S { Guid A; Handle B; Vector2 C; Nested D; } class Host { public enum Nested {} }");
  const std::string items = R"(<Using Include="System.Int64" Alias="Handle"/><Using Include="System.Numerics"/>
                               <Using Include="Host"><Static>true</Static></Using>)";
  write("App.csproj", sdkProject(kNet8 + "<ImplicitUsings>enable</ImplicitUsings>", items));
  EXPECT_EQ(sizesByName(show()).at("S"), 40);
  write("App.csproj", sdkProject(kNet8, items));
  EXPECT_EQ(firstLayoutOf(showWithErrors(), "S").error.value().kind, LayoutError::Kind::Unresolved);
}

TEST_F(Sources, AFileNamedAloneHasTheImplicitUsingsOfItsProject) {
  write("app/Data/a.cs", "using Other; struct S { Guid id; }");
  write("app/App.csproj", sdkProject());
  showWithErrors({.paths = {"app/Data/a.cs"}});
  write("app/App.csproj", sdkProject(kNet8 + "<ImplicitUsings>enable</ImplicitUsings>"));
  EXPECT_THAT(sizes("app/Data/a.cs"), ElementsAre(16, 16));
}

struct MalformedCase {
  std::string name;
  std::string path;
  std::string text;
  std::string message;
};

using MalformedFiles = ProjectTable<MalformedCase>;

TEST_P(MalformedFiles, AreRefused) {
  declare({"A.cs"});
  write(GetParam().path, GetParam().text);
  EXPECT_THAT(refusal({.paths = {GetParam().path}}), HasSubstr(GetParam().message));
}

const std::vector<MalformedCase> kMalformedCases{
    {"UnclosedElement", "a.csproj", "<Project>\n  <ItemGroup>\n</Project>", "a.csproj:3:3"},
    {"WrongRoot", "a.csproj", "<Solution/>", "expected <Project>, not <Solution>"},
    {"DoublingProperty", "a.csproj", sdkProject("<A>12345678</A>" + repeated("<A>$(A)$(A)</A>", 60)),
     "over the limit of 64 MiB"},
    {"DoublingItems", "a.csproj",
     sdkProject(kNet8, "<Using Include='A'/>" + repeated("<Using Include='@(Using)'/>", 60)), "limit of 64 MiB"},
    {"DeepCondition", "a.csproj", sdkProject("<A Condition='" + repeated("(", 50000) + "'/>"),
     "nested over the limit of 200"},
    {"DeepProperty", "a.csproj", sdkProject("<A>" + repeated("$(A.Trim(", 5000) + repeated("))", 5000) + "</A>"),
     "nested over the limit of 200"},
    {"DeepGroups", "a.csproj",
     sdkProject(kNet8, "", repeated("<ImportGroup>", 50000) + repeated("</ImportGroup>", 50000)),
     "nested over the limit of 200"},
    {"DeepUnknownElements", "a.csproj", sdkProject(kNet8, "", repeated("<a>", 200) + repeated("</a>", 200)),
     "XML is nested over the limit of 200"},
    {"EndlessReferences", "a.csproj",
     sdkProject(kNet8, referenceTo("a.csproj", "AdditionalProperties='Depth=$(Depth)x'")), "over the limit of 64"},
    {"NoSolution", "a.sln", "hello", "not a solution"},
    {"MissingProject", "a.slnx", "<Solution><Project Path='gone.csproj'/></Solution>",
     "the project gone.csproj does not exist"},
};

INSTANTIATE_TEST_SUITE_P(, MalformedFiles, testing::ValuesIn(kMalformedCases), kCaseName);

TEST_F(Sources, XmlMayNestUpToTheLimit) {
  declare({"A.cs"});
  write("a.csproj", sdkProject(kNet8, "", repeated("<a>", 199) + "text" + repeated("</a>", 199)));
  EXPECT_THAT(names(), ElementsAre("A"));
}

}  // namespace
}  // namespace clrlayout::test
