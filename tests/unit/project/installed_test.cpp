// What is found on the machine: shared frameworks, and packages before a restore. Parts.dll stands for all of their
// assemblies. Its struct Point takes 8 bytes, and has no layout where the reference assembly is found instead.

#include "layout/project/installed/package_version.h"
#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

const std::string kWebItem = "<FrameworkReference Include='Microsoft.AspNetCore.App'/>";
const std::string kCache = "/home/user/.nuget/packages";

class Installed : public ProjectTest {
 protected:
  void SetUp() override {
    files.variables["HOME"] = "/home/user";
    write("app/a.cs", "struct S { Parts.Point A; }");
  }

  void copy(const std::string& fixture, const std::string& path) {
    write(path, readRepositoryFile("tests/cli/assemblies/" + fixture));
  }

  void putFramework(const std::string& folder, const std::string& fixture = "il/Parts.dll",
                    const std::string& name = "Microsoft.AspNetCore.App") {
    copy(fixture, folder + "/Parts.dll");
    write(folder + "/" + name + ".deps.json", "{}");
  }

  /// `id` is as in "parts/1.0.0". `metadata` goes into the nuspec.
  void putPackage(const std::string& id, const std::string& metadata = "", const std::string& cache = kCache) {
    write(cache + "/" + id + "/" + std::string(parentOf(id)) + ".nuspec",
          "<package xmlns='urn:nuspec'><metadata>" + metadata + "</metadata></package>");
  }

  /// Only the version that should be chosen has the real assembly.
  void putParts(const std::string& right, const Names& wrong = {}, const std::string& cache = kCache) {
    putPackage("parts/" + right, "", cache);
    copy("il/Parts.dll", cache + "/parts/" + right + "/lib/net6.0/Parts.dll");
    for (const std::string& version : wrong) {
      putPackage("parts/" + version, "", cache);
      copy("reference/Parts.dll", replacedAll(cache + "/parts/@/lib/net6.0/Parts.dll", "@", version));
    }
  }

  void project(const std::string& items, const std::string& properties = "") {
    write("app/App.csproj", sdkProject(kNet8 + properties, items));
  }

  Bytes size(Request request = {.paths = {"app"}}) { return sizesByName(read(std::move(request))).at("S"); }

  Names commands(Request request = {.paths = {"app"}}) {
    Names all;
    for (const Diagnostic& each : read(std::move(request)).diagnostics()) {
      if (!each.fix.command.empty()) all.push_back(each.fix.command);
    }
    return all;
  }
};

std::string package(const std::string& name, const std::string& version) {
  return "<PackageReference Include='" + name + "' Version='" + version + "'/>";
}

std::string needs(const std::string& name, const std::string& version) {
  return "<dependencies><dependency id='" + name + "' version='" + version + "'/></dependencies>";
}

struct RootCase {
  const char* name;
  std::map<std::string, std::string> variables;
  Files others;
  std::string root;
};

class DotNetRoot : public Installed, public testing::WithParamInterface<RootCase> {};

TEST_P(DotNetRoot, HoldsTheSharedFramework) {
  project(kWebItem);
  files.variables.insert(GetParam().variables.begin(), GetParam().variables.end());
  for (const auto& [path, text] : GetParam().others) write(path, text);
  EXPECT_EQ(size(), kNoLayout);
  putFramework(GetParam().root + "/shared/Microsoft.AspNetCore.App/8.0.1");
  EXPECT_EQ(size(), 8);
}

INSTANTIATE_TEST_SUITE_P(
    Places, DotNetRoot,
    testing::Values(RootCase{"Variable", {{"DOTNET_ROOT", "/opt/my dotnet/"}}, {}, "/opt/my dotnet"},
                    RootCase{"VariableOfProcessor", {{"DOTNET_ROOT_ARM64", "/opt/a"}}, {}, "/opt/a"},
                    RootCase{"VariableThatLeadsNowhere", {{"DOTNET_ROOT", "/gone"}}, {}, "/usr/share/dotnet"},
                    RootCase{"SearchPath", {{"PATH", "/bin:/opt/p"}}, {{"/opt/p/dotnet", ""}}, "/opt/p"},
                    RootCase{"Registered", {}, {{"/etc/dotnet/install_location", "/opt/r\r\n"}}, "/opt/r"},
                    RootCase{"RegisteredForProcessor", {}, {{"/etc/dotnet/install_location_x64", "/opt/r"}}, "/opt/r"},
                    RootCase{"ProgramFiles", {{"ProgramFiles", "/Programs"}}, {}, "/Programs/dotnet"},
                    RootCase{"MacOs", {}, {}, "/usr/local/share/dotnet"},
                    RootCase{"InstallScript", {}, {}, "/home/user/.dotnet"}),
    kCaseName);

const std::string kShared = "/usr/share/dotnet/shared/Microsoft.AspNetCore.App/";

TEST_F(Installed, ARootThatIsNamedEndsTheSearch) {
  project(kWebItem);
  putFramework(kShared + "8.0.1");
  write("/opt/empty/dotnet", "");
  files.variables["DOTNET_ROOT"] = "/opt/empty";
  EXPECT_EQ(size(), kNoLayout);
}

TEST_F(Installed, TheNewestPatchOfTheRuntimesOwnVersionServes) {
  project(kWebItem);
  putFramework(kShared + "9.0.0");
  EXPECT_EQ(size(), kNoLayout);
  EXPECT_THAT(notices(read({.paths = {"app"}})), ElementsAre("Microsoft.AspNetCore.App 8.0 is not installed"));
  EXPECT_THAT(commands(), ElementsAre("dotnet restore app/App.csproj -r win-x64 -p:SelfContained=true"));
  EXPECT_EQ(size({.paths = {"app"}, .runtimes = {"net9.0"}}), 8);

  putFramework(kShared + "8.0.10");
  putFramework(kShared + "8.0.9", "reference/Parts.dll");
  putFramework(kShared + "8.0.11-preview.1", "reference/Parts.dll");
  write(kShared + "8.0.12/.version", "");
  EXPECT_EQ(size(), 8);
  EXPECT_EQ(size({.paths = {"app"}, .runtimes = {"net10.0"}}), kNoLayout);
}

TEST_F(Installed, AProjectThatDoesNotAskForAFrameworkDoesNotSeeIt) {
  project("");
  putFramework(kShared + "8.0.1");
  EXPECT_EQ(size(), kNoLayout);
  write("lib/lib.csproj", sdkProject(kNet8, kWebItem));
  project(referenceTo("../lib/lib.csproj"));
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, AReferencePackGivesNamesButNoFields) {
  project("", "<UseWPF>true</UseWPF>");
  write("app/b.cs", "struct Names { Parts.Handle A; Parts.Level B; } class Derived : Parts.Root {}");
  copy("reference/Parts.dll", kCache + "/microsoft.windowsdesktop.app.ref/8.0.3/ref/net8.0/Parts.dll");
  EXPECT_EQ(sizesByName(read({.paths = {"app"}})), (Sizes{{"S", kNoLayout}, {"Names", 16}, {"Derived", kNoLayout}}));
  EXPECT_THAT(commands(), testing::Contains(HasSubstr("-p:SelfContained=true -p:EnableWindowsTargeting=true")));

  putFramework(kCache + "/microsoft.windowsdesktop.app.runtime.win-x64/8.0.3/runtimes/win-x64/lib/net8.0",
               "il/Parts.dll", "Microsoft.WindowsDesktop.App");
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, WindowsFormsDoesNotSeeTheAssembliesOfWpf) {
  const std::string folder = "/usr/share/dotnet/shared/Microsoft.WindowsDesktop.App/8.0.1/";
  write(folder + "Microsoft.WindowsDesktop.App.deps.json", "{}");
  write(folder + "wpfgfx_cor3.dll", "MZ");
  copy("il/Parts.dll", folder + "PresentationCore.dll");
  project("", "<UseWindowsForms>true</UseWindowsForms>");
  EXPECT_EQ(size(), kNoLayout);
  project("", "<UseWPF>true</UseWPF>");
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, AnAssemblyFindsSharedFrameworksAndThePackagesThatItsBuildLists) {
  copy("x64/Derived.dll", "bin/Derived.dll");
  const auto isResolved = [&] { return !read({.paths = {"bin/Derived.dll"}, .runtimes = {"net8.0"}}).hasErrors(); };
  EXPECT_FALSE(isResolved());
  putFramework(kShared + "8.0.1");
  EXPECT_TRUE(isResolved());
  write("bin/Derived.deps.json",
        R"({"runtimeTarget": {"name": "t"}, "libraries": {"Parts/1.0.0": {"path": "parts/1.0.0"}},
      "targets": {"t": {"Parts/1.0.0": {"runtime": {"lib/net6.0/Parts.dll": {}}}}}})");
  EXPECT_FALSE(isResolved());
  putParts("1.0.0");
  EXPECT_TRUE(isResolved());
}

TEST_F(Installed, ALibraryThatIsNewerThanTheRuntimesWins) {
  copy("backport/UsesBackport.dll", "bin/UsesBackport.dll");
  const auto sizeOn = [&](const char* runtime) {
    return sizesByName(show({.paths = {"bin/UsesBackport.dll"}, .runtimes = {runtime}})).at("Settings");
  };
  EXPECT_EQ(sizeOn("net8.0"), 8);
  copy("backport/System.Text.Json.dll", "bin/System.Text.Json.dll");
  EXPECT_EQ(sizeOn("net8.0"), 24);
  EXPECT_EQ(sizeOn("net10.0"), 8);

  write("app/a.cs", "struct S { System.Text.Json.JsonDocumentOptions A; }");
  copy("backport/System.Text.Json.dll", kCache + "/system.text.json/10.0.0/lib/net8.0/System.Text.Json.dll");
  project(package("System.Text.Json", "10.0.0"));
  EXPECT_EQ(size(), 24);
  write("app/App.csproj",
        sdkProject("<TargetFramework>net10.0</TargetFramework>", package("System.Text.Json", "10.0.0")));
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, OnlyThePinnedVersionOfAPackageServes) {
  putParts("1.2.0", {"1.1.0", "1.3.0"});
  for (const char* range : {"1.2", "1.02.0.0", "[1.2.0]", "[1.2, 2.0)", "1.2.0+build"}) {
    project(package("PARTS", range));
    EXPECT_EQ(size(), 8) << range;
  }
  for (const char* range : {"1.1.5", "1.2.*", "(1.1, )", "", "../1.2.0"}) {
    project(package("Parts", range));
    EXPECT_EQ(size(), kNoLayout) << range;
    EXPECT_THAT(commands(), testing::Contains("dotnet restore app/App.csproj")) << range;
  }
}

TEST_F(Installed, TheCacheIsWhereNuGetIsToldToKeepIt) {
  project(package("Parts", "1.0.0"));
  const auto movesTo = [&](const std::string& cache) {
    const bool wasFound = size() == 8;
    putParts("1.0.0", {}, cache);
    return !wasFound && size() == 8;
  };
  const auto setting = [](const std::string& folder) {
    return "\ufeff<configuration><config><add key='globalPackagesFolder' value='" + folder +
           "'/></config></configuration>";
  };
  EXPECT_TRUE(movesTo(kCache));
  files.variables["DISK"] = "/disk";
  write(".nuget/NuGet/NuGet.Config", setting("%DISK%/mine"));
  EXPECT_TRUE(movesTo("/disk/mine"));
  write("app/NuGet.Config", setting("..\\near"));
  EXPECT_TRUE(movesTo("/home/user/near"));
  files.variables["NUGET_PACKAGES"] = "/named";
  EXPECT_TRUE(movesTo("/named"));
  project(package("Parts", "1.0.0"), "<RestorePackagesPath>../own</RestorePackagesPath>");
  EXPECT_TRUE(movesTo("/home/user/own"));
}

TEST_F(Installed, CentralVersionsHold) {
  putParts("2.0.0", {"1.0.0"});
  putPackage("a/1.0.0", needs("Parts", "1.0.0"));
  const auto central = [&](const std::string& version, const std::string& properties = "") {
    write("Directory.Packages.props",
          "<Project><PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>" + properties +
              "</PropertyGroup><ItemGroup><PackageVersion Include='A' Version='1.0.0'/>"
              "<PackageVersion Include='Parts' Version='" +
              version + "'/></ItemGroup></Project>");
  };
  central("2.0.0");
  project("<PackageReference Include='Parts'/>");
  EXPECT_EQ(size(), 8);
  project("<PackageReference Include='A'/>");
  EXPECT_EQ(size(), kNoLayout);
  central("2.0.0", "<CentralPackageTransitivePinningEnabled>true</CentralPackageTransitivePinningEnabled>");
  EXPECT_EQ(size(), 8);
  central("1.0.0");
  project("<PackageReference Include='Parts' VersionOverride='2.0.0'/>");
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, TheHighestVersionThatIsAskedForWinsUnlessTheProjectNamesOne) {
  putParts("2.0.0", {"1.0.0", "3.0.0"});
  putPackage("a/1.0.0", needs("Parts", "1.0.0"));
  putPackage("b/1.0.0", needs("C", "2.0.0"));
  putPackage("c/1.0.0", needs("Parts", "3.0.0"));
  putPackage("c/2.0.0", needs("Parts", "2.0.0"));
  putPackage("a2/1.0.0", needs("C", "1.0.0"));
  // C 1.0 loses to 2.0, and what it asks for then no longer counts.
  project(package("A", "1.0.0") + package("A2", "1.0.0") + package("B", "1.0.0"));
  EXPECT_EQ(size(), 8);
  project(package("C", "1.0.0") + package("Parts", "2.0.0"));
  EXPECT_EQ(size(), 8);
  write("lib/lib.csproj", sdkProject(kNet8, package("Parts", "2.0.0")));
  project(package("A", "1.0.0") + referenceTo("../lib/lib.csproj"));
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, APackageThatIsAbsentLeavesIndirectVersionsOpen) {
  putParts("1.0.0");
  putPackage("a/1.0.0", needs("Parts", "1.0.0"));
  project(package("A", "1.0.0") + package("Absent", "1.0.0"));
  EXPECT_EQ(size(), kNoLayout);
  project(package("Parts", "1.0.0") + package("Absent", "1.0.0"));
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, TheNearestFrameworkOfAPackageCounts) {
  putPackage("a/1.0.0", R"(<dependencies><group targetFramework=".NETFramework4.6.2"/><group targetFramework="net9.0"/>
      <group targetFramework=".NETCoreApp3.1"><dependency id="Parts" version="1.0.0"/></group>
      <group targetFramework=".NETStandard2.1"/><group/></dependencies>)");
  putParts("1.0.0");
  for (const char* other : {"net9.0", "net8.0-windows7.0", "netcoreapp3.1", "netstandard2.1", "net48", "uap10.0"}) {
    copy("reference/Parts.dll", kCache + "/parts/1.0.0/lib/" + other + "/Parts.dll");
  }
  copy("reference/Parts.dll", kCache + "/parts/1.0.0/ref/net8.0/Parts.dll");
  copy("reference/Parts.dll", kCache + "/parts/1.0.0/runtimes/osx/lib/net6.0/Parts.dll");
  project(package("A", "1.0.0"));
  EXPECT_THAT(allSizes(read({.paths = {"app"}, .targets = {"win-x64", "osx-x64"}})), ElementsAre(8, kNoLayout));
}

TEST_F(Installed, APackageMayNeedASharedFramework) {
  putFramework(kShared + "8.0.1");
  putPackage("a/1.0.0", R"(<frameworkReferences><group targetFramework="net6.0">
      <frameworkReference name="Microsoft.AspNetCore.App"/></group></frameworkReferences>)");
  project(package("A", "1.0.0"));
  EXPECT_EQ(size(), 8);
}

TEST_F(Installed, ALockFileSettlesVersionsWhileItFitsTheProject) {
  putParts("1.5.0", {"1.0.0"});
  write("app/packages.lock.json", R"json({"version": 1, "dependencies": {"net8.0": {"lib": {"type": "Project"},
      "Parts": {"type": "Direct", "requested": "[1.*, )", "resolved": "1.5.0"}}}})json");
  project(package("Parts", "1.*"));
  EXPECT_EQ(size(), 8);
  project(package("Parts", "1.0.0"));
  EXPECT_EQ(size(), kNoLayout);
}

TEST_F(Installed, ARestoreHoldsOnAnotherMachineButNotForAnotherVersion) {
  putParts("1.0.1", {"1.0.0", "2.0.0"});
  write("app/obj/project.assets.json", R"json({
      "targets": {"net8.0": {"Parts/1.0.1": {"type": "package", "runtime": {"lib/net6.0/Parts.dll": {}}}}},
      "libraries": {"Parts/1.0.1": {"path": "parts/1.0.1"}}, "packageFolders": {"C:\\Users\\me\\.nuget\\packages\\": {}},
      "project": {"frameworks": {"net8.0": {"dependencies": {"Parts": {"version": "[1.0.0, )"}}}}}})json");
  project(package("Parts", "1.0"));
  EXPECT_EQ(size(), 8);
  project(package("Parts", "2.0"));
  EXPECT_EQ(size(), kNoLayout);
}

TEST_F(Installed, TheCommandNamesTheSolutionAndTheRequestsProperties) {
  project(package("Parts", "1.0.0"));
  write("My App.slnx", "<Solution><Project Path='app/App.csproj'/></Solution>");
  EXPECT_THAT(commands({.paths = {"."}, .properties = {{"configuration", "Release"}}}),
              testing::Contains("dotnet restore 'My App.slnx' -p:configuration=Release"));
}

TEST(PackageVersions, AreOrderedAsSemanticVersioningSays) {
  std::optional<project::PackageVersion> previous;
  for (const char* text : {"1.0.0-2", "1.0.0-alpha", "1.0.0-Alpha.1", "1.0.0-alpha.beta", "1.0.0-beta.2",
                           "1.0.0-beta.11", "1.0.0-rc.1", "1.0.0", "1.0.0.1", "1.9", "1.10"}) {
    const auto version = project::parsePackageVersion(text);
    EXPECT_TRUE(previous < version) << text;
    previous = version;
  }
}

}  // namespace
}  // namespace clrlayout::test
