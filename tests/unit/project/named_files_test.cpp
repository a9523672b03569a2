// Files and folders that are named without the project which compiles them.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

class NamedFiles : public ProjectTest {
 protected:
  void SetUp() override {
    write("lib/Lib.csproj", sdkProject(kNet8, "<Compile Remove='Old/**'/>", define("WIDE")));
    write("lib/Team.cs", "public enum Team : byte { Red, Blue } struct Other { Unknown A; }");
    write("lib/Game/Unit.cs", "public struct Unit { public Team Team; public int Hp; }");
  }
};

TEST_F(NamedFiles, TakeTheNamesAndTheRuntimeOfTheirProject) {
  for (const char* path :
       {"lib/Game/Unit.cs", "./lib/Game/../Game/Unit.cs", "/home/user/lib/Game/Unit.cs", "lib/Game"}) {
    EXPECT_EQ(sizesByName(show({.paths = {path}})), (Sizes{{"Unit", 8}})) << path;
  }
  EXPECT_THAT(defaultPlatforms({.paths = {"lib/Game/Unit.cs"}, .targets = {"win-x64"}}), ElementsAre("win-x64 net8.0"));
}

TEST_F(NamedFiles, TakeItsSymbolsAndTheOtherPartsOfTheirTypes) {
  write("lib/A.cs", "partial class P { long a; }");
  write("lib/B.cs", "partial class P {\n#if WIDE\nlong b;\n#endif\n}");
  EXPECT_EQ(firstLayoutOf(show({.paths = {"lib/B.cs"}}), "P").managed->fields.size(), 2U);
}

TEST_F(NamedFiles, AreNotFailedByTheProjectsOtherFiles) {
  write("lib/Broken.cs", "struct Broken { int }");
  EXPECT_THAT(codes("lib/Game/Unit.cs"), IsEmpty());
}

TEST_F(NamedFiles, HideNothingOfAProjectThatIsNamedToo) {
  EXPECT_THAT(typeNames(showWithErrors({.paths = {"lib/Game/Unit.cs", "lib/Lib.csproj"}})),
              ElementsAre("Unit", "Other"));
}

TEST_F(NamedFiles, StayLooseIfTheProjectDoesNotCompileThem) {
  write("lib/Lib.csproj", sdkProject(kNet8, "<Compile Remove='Old/**'/><Compile Include='Gone.cs'/>", define("WIDE")));
  watch({"WIDE"}, "lib/Old/Old.cs");
  const Snapshot& snapshot = show({.paths = {"lib/Old/Old.cs"}});
  EXPECT_THAT(typeNames(snapshot), IsEmpty());
  EXPECT_THAT(notices(snapshot), IsEmpty());
}

TEST_F(NamedFiles, OfSeveralProjectsEachTakeTheirOwn) {
  write("app/App.csproj", sdkProject(kNet8, referenceTo("../lib/Lib.csproj")));
  write("app/Army.cs", "struct Army { Unit A, B; }");
  write("loose.cs", "struct Loose { Army A; }");
  EXPECT_EQ(sizesByName(show({.paths = {"app/Army.cs", "lib/Game/Unit.cs", "loose.cs"}})),
            (Sizes{{"Army", 16}, {"Unit", 8}, {"Loose", 16}}));
}

}  // namespace
}  // namespace clrlayout::test
