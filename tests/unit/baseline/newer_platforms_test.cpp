// A baseline keeps its meaning when its project turns out to run on a platform that the file does not have.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

class NewerPlatformsTest : public testing::Test {
 protected:
  /// Records the project for the desktop, as the first release did, and then makes it one for the browser.
  NewerPlatformsTest() {
    repository.files.write("clrlayout.json", R"({"inputs": "p.csproj"})");
    repository.files.write("p.csproj", projectFor("net8.0"));
    repository.setSource("public struct Pair { public int A, B; }");
    repository.update();
    repository.files.write("p.csproj", replaced(projectFor("net8.0"), "NET.Sdk", "NET.Sdk.BlazorWebAssembly"));
  }

  Repository repository;
};

TEST_F(NewerPlatformsTest, TheRecordedOnesAreStillCompared) {
  EXPECT_THAT(repository.check().findings, testing::ElementsAre(testing::HasSubstr("browser-wasm")));
  repository.setSource("public struct Pair { public long A, B; }");
  EXPECT_THAT(repository.check({.targets = {"win-x64"}}), failsWith("Pair changed"));
  EXPECT_THAT(repository.check(), failsWith("Pair changed"));
}

TEST_F(NewerPlatformsTest, SoAreThoseOfAVersionThatIsNotModelledOnPhones) {
  repository.files.write("p.csproj", projectFor("net7.0"));
  repository.prune();
  repository.files.write("p.csproj", projectFor("net7.0-android"));
  repository.setSource("public struct Pair { public long A, B; }");
  EXPECT_THAT(repository.check(), failsWith("Pair changed"));
}

TEST_F(NewerPlatformsTest, AFileOfTheFirstReleaseStillPasses) {
  repository.files.write("a.cs", readRepositoryFile("tests/unit/baseline/version1/Shapes.cs"));
  repository.files.write("b.json", readRepositoryFile("tests/unit/baseline/version1/layouts.json"));
  repository.files.write("clrlayout.json", R"({"inputs": "a.cs"})");
  repository.levels = {"runtime-dependent=off"};
  EXPECT_THAT(repository.check({.targets = {"linux-x64"}, .runtimes = {"net10.0,nativeaot10.0"}}),
              testing::AllOf(passes(), says("is older than linux-x64 on nativeaot10.0")));
}

TEST_F(NewerPlatformsTest, AnUpdateRecordsTheProjectsOwn) {
  repository.update();
  EXPECT_THAT(repository.baseline().platforms, testing::Contains(Platform{Target::BrowserWasm, Runtime::Net8}));
  EXPECT_THAT(repository.check(), passes());
}

}  // namespace
}  // namespace clrlayout::test
