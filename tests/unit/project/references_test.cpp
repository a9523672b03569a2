// Solutions, and the projects, assemblies and packages that a project refers to.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

class References : public ProjectTest {
 protected:
  /// Writes NAME/NAME.csproj, which refers to OTHER/OTHER.csproj.
  void refer(const std::string& name, const std::string& other, const std::string& metadata = "") {
    write(name + "/" + name + ".csproj",
          sdkProject(kNet8, referenceTo("..\\" + other + "\\" + other + ".csproj", metadata)));
  }

  /// Writes app/a.cs and lib/a.cs, whose one struct each takes 8 bytes if the library has the symbol, and otherwise 4.
  void holdStructSizedBy(const std::string& symbol) {
    write("lib/a.cs", "public struct S { int A;\n#if " + symbol + "\nint B;\n#endif\n}");
    write("app/a.cs", "struct Holder { S A; }");
  }

  void copyAssembly(const std::string& fixture, const std::string& path) {
    write(path, readRepositoryFile("tests/cli/assemblies/" + fixture));
  }
};

TEST_F(References, AreTransitiveAndUnreported) {
  refer("A", "B");
  refer("B", "C");
  refer("C", "B");
  declare({"B/Near.cs", "C/Far.cs"});
  write("A/a.cs", "struct S { Near A; Far B; }");
  EXPECT_EQ(sizesByName(show({.paths = {"A"}})), (Sizes{{"S", 8}}));
}

TEST_F(References, SolutionsListTheirCSharpProjects) {
  for (const char* name : {"A", "B", "C"}) {
    write(replacedAll("src/@/@.csproj", "@", name), sdkProject());
    declare({replacedAll("src/@/@.cs", "@", name)});
  }
  std::string solution = "\ufeff\r\nMicrosoft Visual Studio Solution File, Format Version 12.00\r\n";
  for (const char* path : {"src", R"(src\B\B.csproj)", R"(SRC\A\A.csproj)", "F.fsproj"}) {
    solution += replacedAll("Project(\"{FAE04EC0}\") = \"N\", \"@\", \"{1}\"\r\nEndProject\r\n", "@", path);
  }
  write("All.sln", solution);
  write("All.slnx", "<Solution><Folder Name='/x/'><Project Path='src/C/C.csproj'/></Folder></Solution>");
  EXPECT_THAT(names({"All.sln", "src/A/A.csproj"}), ElementsAre("B", "A"));
  EXPECT_THAT(notices(show({.paths = {"All.sln"}})), ElementsAre("F.fsproj is not a C# project, and is left out"));
  EXPECT_THAT(names({"All.slnx"}), ElementsAre("C"));
}

TEST_F(References, ALibraryKeepsTheSymbolsOfItsOwnFramework) {
  holdStructSizedBy("NET8_0_OR_GREATER");
  write("lib/lib.csproj", sdkProject("<TargetFramework>net6.0</TargetFramework>"));
  refer("app", "lib");
  EXPECT_EQ(sizesByName(show({.paths = {"app"}})).at("Holder"), 4);
  EXPECT_EQ(sizesByName(show()).at("Holder"), 4);
  EXPECT_EQ(sizesByName(show({.paths = {"app"}, .properties = {{"targetframework", "net8.0"}}})).at("Holder"), 4);
}

TEST_F(References, AdditionalPropertiesReachTheWholeChainButNotTheLibraryItself) {
  holdStructSizedBy("WIDE");
  write("lib/lib.csproj", sdkProject(kNet8, "", define("WIDE", "'$(Wide)' == 'true'")));
  refer("app", "middle", "AdditionalProperties='Other=1;Wide=true'");
  refer("middle", "lib");
  EXPECT_EQ(sizesByName(show()), (Sizes{{"Holder", 8}, {"S", 4}}));
}

TEST_F(References, SetTargetFrameworkChoosesTheBuild) {
  holdStructSizedBy("NETSTANDARD");
  write("lib/lib.csproj", sdkProject("<TargetFrameworks>netstandard2.0;net8.0</TargetFrameworks>"));
  refer("app", "lib", "SetTargetFramework='TargetFramework=netstandard2.0'");
  EXPECT_THAT(sizes("app", {"win-x64"}), ElementsAre(8));
}

TEST_F(References, AProjectThatASolutionAndAReferenceReachIsOneProgram) {
  holdStructSizedBy("RELEASE");
  write("lib/lib.csproj", sdkProject("<TargetFrameworks>net6.0;net8.0</TargetFrameworks>"));
  refer("app", "lib");
  write("All.slnx", "<Solution><Project Path='app/app.csproj'/><Project Path='lib/lib.csproj'/></Solution>");
  const Snapshot& snapshot =
      show({.paths = {"All.slnx"}, .properties = {{"configuration", "Release"}, {"targetframework", "net8.0"}}});
  EXPECT_THAT(allSizes(snapshot), ElementsAre(8, 8));
  EXPECT_EQ(snapshot.projects().programs.size(), 2U);
}

TEST_F(References, AGivenRuntimeIdentifierReachesOnlyAProjectThatIsNotAgnostic) {
  holdStructSizedBy("LINUX");
  refer("app", "lib");
  const auto sizeWith = [&](const std::string& properties) {
    write("lib/lib.csproj",
          sdkProject(kNet8 + properties, "", define("LINUX", "'$(RuntimeIdentifier)' == 'linux-x64'")));
    return sizesByName(show({.paths = {"app"}, .properties = {{"runtimeidentifier", "linux-x64"}}})).at("Holder");
  };
  EXPECT_EQ(sizeWith(""), 4);
  EXPECT_EQ(sizeWith("<RuntimeIdentifiers>linux-x64</RuntimeIdentifiers>"), 8);
  EXPECT_EQ(sizeWith("<OutputType>Exe</OutputType>"), 8);
  EXPECT_EQ(sizeWith("<IsRidAgnostic>false</IsRidAgnostic>"), 8);
}

TEST_F(References, AFriendSeesInternalTypes) {
  write("lib/a.cs", "namespace L; struct Guid { byte b; }");
  write("app/a.cs", "using System; namespace L; struct S { Guid id; }");
  refer("app", "lib");
  write("lib/lib.csproj", sdkProject(kNet8, "<InternalsVisibleTo Include='App'/>"));
  EXPECT_THAT(sizes("app"), ElementsAre(1, 1));
  write("lib/lib.csproj", sdkProject(kNet8, "<InternalsVisibleTo Include='Other'/>"));
  EXPECT_THAT(sizes("app"), ElementsAre(16, 16));
}

TEST_F(References, AHintPathOrAFolderSuppliesAssemblies) {
  copyAssembly("il/Parts.dll", "libs/Parts.DLL");
  write("libs/native.dll", "MZ");
  write("app/a.cs", "struct S { Parts.Point A; }");
  EXPECT_EQ(sizesByName(show({.paths = {"app"}, .references = {"libs"}})).at("S"), 8);
  write("app/App.csproj",
        sdkProject(kNet8,
                   R"(<Reference Include="Parts, Version=1.0"><HintPath>..\Libs\Parts.dll</HintPath></Reference>)"));
  EXPECT_THAT(sizes("app"), ElementsAre(8, 8));
}

TEST_F(References, APackageGivesEachTargetTheAssemblyThatRunsThere) {
  copyAssembly("reference/Parts.dll", "/cache/parts/1.0/ref/net6.0/Parts.dll");
  copyAssembly("il/Parts.dll", "/cache/parts/1.0/lib/net6.0/Parts.dll");
  copyAssembly("reference/Parts.dll", "/cache/parts/1.0/runtimes/osx/lib/net6.0/Parts.dll");
  write("app/a.cs", "struct S { Parts.Point A; }");
  write("app/App.csproj", sdkProject(kNet8, "<PackageReference Include='Parts' Version='1.0'/>"));
  write("app/obj/project.assets.json", R"({
      "targets": {"net6.0": {}, "net8.0": {"Parts/1.0": {
          "type": "package", "compile": {"ref/net6.0/Parts.dll": {}}, "runtime": {"lib/net6.0/Parts.dll": {}},
          "runtimeTargets": {"runtimes/osx/lib/net6.0/Parts.dll": {"assetType": "runtime", "rid": "osx"}}}}},
      "libraries": {"Parts/1.0": {"type": "package", "path": "parts/1.0"}},
      "packageFolders": {"/empty": {}, "/cache": {}}})");
  EXPECT_THAT(allSizes(showWithErrors({.paths = {"app"}, .targets = {"win-x64", "osx-x64"}})),
              ElementsAre(8, kNoLayout));
}

TEST_F(References, WhatIsMissingIsNamedOnceATypeNeedsIt) {
  write("App.csproj", sdkProject(kNet8, R"(<PackageReference Include="Silk.NET" Version="2.0.0"/>
      <Reference Include="Lib"><HintPath>libs\Lib.dll</HintPath></Reference>)"));
  declare({"A.cs"});
  EXPECT_THAT(notices(show()), IsEmpty());
  write("b.cs", "struct S { Vector2D A; }");
  EXPECT_THAT(notices(showWithErrors()), UnorderedElementsAre("packages are not restored: Silk.NET",
                                                              "referenced assemblies do not exist: libs/Lib.dll"));
}

TEST_F(References, AnUnrestoredPackageMayDeclareNamesInItsNamespace) {
  write("a.cs", "namespace Gpu.Demo; struct S { Semaphore s; }");
  write("App.csproj",
        sdkProject(kNet8 + "<ImplicitUsings>enable</ImplicitUsings>", "<PackageReference Include='Gpu'/>"));
  EXPECT_THAT(showWithErrors().diagnostics(),
              testing::Contains(
                  testing::Field(&Diagnostic::fix, testing::Field(&Fix::description, HasSubstr("may come from Gpu")))));
}

}  // namespace
}  // namespace clrlayout::test
