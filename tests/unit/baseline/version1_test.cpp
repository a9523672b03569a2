// A baseline that the first release wrote keeps working. version1/Shapes.cs tells how it was made.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

class Version1Test : public testing::Test {
 protected:
  Version1Test() {
    repository.files.write("a.cs", source);
    repository.files.write("b.json", readRepositoryFile("tests/unit/baseline/version1/layouts.json"));
    // Several of the types differ between runtimes, on purpose.
    repository.levels = {"runtime-dependent=off"};
  }

  void edit(std::string_view old, std::string_view now) { repository.files.write("a.cs", replaced(source, old, now)); }

  const std::string source = readRepositoryFile("tests/unit/baseline/version1/Shapes.cs");
  const Request oneTarget{.targets = {"win-x64"}};
  Repository repository;
};

TEST_F(Version1Test, PassesOnUnchangedCodeAndTellsOfTheUpdate) {
  const CheckResult result = repository.check();
  EXPECT_THAT(result.findings, testing::IsEmpty());
  EXPECT_THAT(result,
              testing::AllOf(says("14 types in b.json unchanged"), says("--update-baseline' adds enum values")));
  EXPECT_THAT(repository.diff("b.json", "a.cs").diff.types, testing::IsEmpty());
}

TEST_F(Version1Test, AnUpdateKeepsAllOfItAndAddsTheFacts) {
  const std::vector<std::string> types = repository.pinnedTypes();
  const std::vector<Platform> platforms = repository.baseline().platforms;
  repository.files.write("old.json", repository.baselineText());
  EXPECT_THAT(repository.update(), testing::Not(says("dropped")));
  EXPECT_EQ(repository.pinnedTypes(), types);
  EXPECT_EQ(repository.baseline().platforms, platforms);
  EXPECT_THAT(repository.diff("old.json", "b.json").diff.types, testing::IsEmpty());
  EXPECT_THAT(repository.check(oneTarget), testing::AllOf(passes(), testing::Not(says("adds enum values"))));
  edit("(int X, int Y)", "(int Y, int X)");
  EXPECT_THAT(repository.check(oneTarget), failsWith("CL2004 Shapes.Tuples changed"));
}

TEST_F(Version1Test, APartialUpdateMarksTheRestAsLackingTheFacts) {
  EXPECT_THAT(repository.update({.targets = {"win-x64"}, .types = {"Tuples"}}), says("adds enum values"));
  EXPECT_THAT(repository.baselineText(), testing::HasSubstr("\"facts\": false"));
  EXPECT_THAT(repository.check(), testing::AllOf(passes(), says("adds enum values")));
  edit("(int X, int Y)", "(int Y, int X)");
  EXPECT_THAT(repository.check(oneTarget), failsWith("CL2004 Shapes.Tuples changed"));
  EXPECT_THAT(repository.check({.targets = {"win-x86"}}), passes());
  edit("int Length", "float Length");
  EXPECT_THAT(repository.check({.targets = {"win-x86"}}), failsWith("CL2110 Shapes.Message changed"));
}

struct Version1Edit {
  std::string name;
  std::string old;
  std::string now;
  /// What the first release reports.
  std::string finding;
};

class Version1EditTest : public Version1Test, public testing::WithParamInterface<Version1Edit> {};

TEST_P(Version1EditTest, IsStillCaught) {
  edit(GetParam().old, GetParam().now);
  EXPECT_THAT(repository.check(oneTarget), failsWith(GetParam().finding));
}

INSTANTIATE_TEST_SUITE_P(
    Edits, Version1EditTest,
    testing::ValuesIn(std::vector<Version1Edit>{
        {"Resized", "int Length", "short Length", "CL2004 Shapes.Message changed"},
        {"Retyped", "int Length", "float Length", "CL2110 Shapes.Message changed"},
        {"GuidToDecimal", "Guid Id", "decimal Id", "Shapes.Message changed"},
        {"FixedBuffer", "fixed int Codes[4]", "fixed uint Codes[4]", "CL2110 Shapes.Addresses changed"},
        {"NamedInstantiation", "First, Second", "Second, First", "CL2004 Shapes.Pair<long> changed"},
        {"NamedEnum", "Kind : byte", "Kind : short", "CL2004 Shapes.Kind changed"},
        {"MarshaledOnly", "SizeConst = 16", "SizeConst = 32", "CL2004 Shapes.Native changed"},
        {"InsideAMarshaledArray", "float Value", "float Amount", "Distances is laid out differently inside"},
        {"Inherited", "long Key", "long Id", "CL2004 Shapes.Player changed"},
        {"Gone", "struct Union", "struct Either", "CL2004 Shapes.Union is gone"}}),
    CaseName());

}  // namespace
}  // namespace clrlayout::test
