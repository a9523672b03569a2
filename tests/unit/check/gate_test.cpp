// What `check` makes of inputs that declare no struct or class.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

struct TypelessCase {
  std::string name;
  Files files;
};

/// Gives the ids of the findings of a plain `check`.
std::vector<std::string> checkWithoutBaseline(const Files& files) {
  TestInputs inputs(files);
  const Configuration configuration =
      files.contains("clrlayout.json") ? readConfiguration(inputs.files, "clrlayout.json") : Configuration{};
  const check::Gate gate(inputs.store, {}, configuration, check::BaselineMode::Compare);
  EXPECT_EQ(gate.outcome.typeCount, 0);
  EXPECT_THAT(gate.outcome.platforms, testing::Not(testing::IsEmpty()));
  return idsOf(gate.outcome.findings);
}

class CodeWithoutTypesTest : public testing::TestWithParam<TypelessCase> {};

TEST_P(CodeWithoutTypesTest, Passes) {
  EXPECT_THAT(checkWithoutBaseline(GetParam().files), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Inputs, CodeWithoutTypesTest,
    testing::ValuesIn(std::vector<TypelessCase>{
        {"Interfaces", {{"a.csproj", projectFor("net8.0")}, {"a.cs", "interface I { } enum E { A }"}}},
        {"TopLevelStatements", {{"a.csproj", projectFor("net8.0")}, {"a.cs", "System.Console.WriteLine(1);"}}},
        {"LooseNativeCall",
         {{"a.cs", kUsings + std::string("static class N { [DllImport(\"c\")] static extern void F(); }")}}}}),
    CaseName());

class NoCodeTest : public testing::TestWithParam<TypelessCase> {};

TEST_P(NoCodeTest, CannotBeChecked) {
  EXPECT_THROW(checkWithoutBaseline(GetParam().files), InputError);
}

INSTANTIATE_TEST_SUITE_P(
    Inputs, NoCodeTest,
    testing::ValuesIn(std::vector<TypelessCase>{
        {"FolderWithoutSource", {{"notes.txt", "struct S { }"}}},
        {"LooseFileWithNothingToCheck", {{"a.cs", "enum E { }"}}},
        {"ProjectWithAnEmptyFile", {{"a.csproj", projectFor("net8.0")}, {"a.cs", "\n"}}},
        {"ProjectWithoutFiles", {{"a.csproj", projectFor("net8.0")}}},
        {"ProjectWhoseFilesAreMissing",
         {{"a.csproj", "<Project><ItemGroup><Compile Include=\"Gone.cs\" /></ItemGroup></Project>"}}},
        {"AllBehindASyntaxError", {{"a.cs", "/* struct S { }"}}}}),
    CaseName());

TEST(GateWithoutTypesTest, PassesAnAssemblyThatOnlyForwardsTypes) {
  TestInputs inputs(Files{{"Facade.dll", readRepositoryFile("tests/cli/assemblies/il/Facade.dll")}});
  const check::Gate gate(inputs.store, {.paths = {"Facade.dll"}}, {}, check::BaselineMode::Compare);
  EXPECT_EQ(gate.outcome.typeCount, 0);
  EXPECT_FALSE(gate.outcome.fails());
}

TEST(GateWithoutTypesTest, StillChecksNativeCalls) {
  const std::string source = "static class Native { [DllImport(\"c\")] static extern void F((int, long) pair); }";
  EXPECT_THAT(checkWithoutBaseline({{"a.cs", kUsings + source}}), testing::ElementsAre("CL2001"));
}

TEST(GateWithoutTypesTest, StillChecksExpectations) {
  EXPECT_THAT(checkWithoutBaseline(
                  {{"a.cs", "interface I { }"}, {"clrlayout.json", R"({"expect": [{"type": "Packet", "size": 4}]})"}}),
              testing::ElementsAre("CL2003"));
}

TEST(GateWithoutTypesTest, StillMissesPinnedTypes) {
  Repository repository;
  repository.setSource("struct Packet { int a; }");
  repository.update();
  repository.setSource("interface Packet { }");
  EXPECT_THAT(repository.check(), failsWith("CL2004 Packet is gone"));
}

}  // namespace
}  // namespace clrlayout::test
