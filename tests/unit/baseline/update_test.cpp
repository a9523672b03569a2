// What `check --update-baseline` keeps, drops and refuses.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Not;

std::string platformsIn(const Repository& repository) {
  return describePlatforms(repository.baseline().platforms);
}

// ---- Parts of a baseline ----

struct PartCase {
  std::string name;
  Request part;
};

class PartialUpdateTest : public testing::TestWithParam<PartCase> {
 protected:
  PartialUpdateTest() {
    repository.files.write("clrlayout.json", R"({"inputs": ["one", "two"], "runtimes": ["net8.0", "net10.0"],
                                                 "targets": ["win-x86", "linux-x64"]})");
    writeTypes("int");
    repository.update();
  }

  void writeTypes(const std::string& field) {
    repository.files.write("one/a.cs", "struct A1 { " + field + " x; } struct B1 { " + field + " x; }");
    repository.files.write("two/a.cs", "struct A2 { " + field + " x; } struct B2 { " + field + " x; }");
  }

  /// Works out from the options alone whether a type on a platform was asked for.
  static bool isAskedFor(const std::string& type, Platform platform) {
    const Request& part = GetParam().part;
    return (part.types.empty() || type[0] == 'A') && (part.paths.empty() || type[1] == '1') &&
           (part.targets.empty() || platform.target == Target::LinuxX64) &&
           (part.runtimes.empty() || platform.runtime == Runtime::Net10);
  }

  Repository repository;
};

TEST_P(PartialUpdateTest, LeavesTheFileAloneWhileTheCodeIsUnchanged) {
  const std::string before = repository.baselineText();
  EXPECT_THAT(repository.update(GetParam().part), AllOf(passes(), Not(says("dropped"))));
  EXPECT_EQ(repository.baselineText(), before);
}

TEST_P(PartialUpdateTest, ReplacesExactlyWhatWasAskedFor) {
  writeTypes("long");
  EXPECT_THAT(repository.update(GetParam().part), passes());
  const baseline::Baseline after = repository.baseline();
  ASSERT_EQ(after.types.size(), 4);
  ASSERT_EQ(after.platforms.size(), 4);
  for (const baseline::RecordedType& type : after.types) {
    for (const Platform platform : after.platforms) {
      ASSERT_NE(type.on(platform), nullptr) << type.name << " on " << nameOf(platform);
      EXPECT_EQ(type.on(platform)->managed->size, isAskedFor(type.name, platform) ? 8 : 4)
          << type.name << " on " << nameOf(platform);
    }
  }
  EXPECT_THAT(repository.check(GetParam().part), passes());
  EXPECT_THAT(repository.check(), failsWith("CL2004"));
}

std::vector<PartCase> everyCombinationOfOptions() {
  std::vector<PartCase> cases;
  for (unsigned options = 1; options < 16; ++options) {
    PartCase& next = cases.emplace_back();
    const auto add = [&](unsigned bit, const char* name, std::vector<std::string>& list, const char* value) {
      if ((options & bit) == 0) return;
      next.name += name;
      list = {value};
    };
    add(1, "Type", next.part.types, "A*");
    add(2, "Target", next.part.targets, "linux-x64");
    add(4, "Runtime", next.part.runtimes, "net10.0");
    add(8, "Path", next.part.paths, "one");
  }
  return cases;
}

INSTANTIATE_TEST_SUITE_P(Options, PartialUpdateTest, testing::ValuesIn(everyCombinationOfOptions()), CaseName());

TEST(UpdateTest, AddsATypeByNameAndKeepsItCurrent) {
  Repository repository;
  repository.setSource("struct Box<T> { T a; } struct Other { int a; }");
  repository.update();
  repository.setSource("struct Box<T> { T a; } struct Other { long a; }");
  repository.update({.types = {"Box<int>"}});
  repository.setSource("struct Box<T> { T a, b; } struct Other { long a; }");
  EXPECT_THAT(repository.check(), AllOf(failsWith("Box<int> changed"), failsWith("Other changed")));
  EXPECT_THAT(repository.update({.types = {"*"}}), Not(says("dropped")));
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("Box<int>", "Other"));
  EXPECT_THAT(repository.check(), passes());
}

TEST(UpdateTest, ANameMeansOneTypeOnly) {
  Repository repository;
  repository.setSource("struct Spot { int a; } namespace Geometry { struct Spot { long a; } }");
  repository.update();
  EXPECT_THAT(repository.check({.types = {"Spot"}}), passes());
  repository.update({.types = {"Spot"}});
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("Geometry.Spot", "Spot"));
}

TEST(UpdateTest, TakesInTheTypesInsideThoseThatWereAskedForAndSaysSo) {
  Repository repository;
  repository.setSource("struct Outer { Inner i; } struct Inner { int a, b; }");
  repository.update();
  repository.setSource("struct Outer { Inner i; } struct Inner { int b, a; }");
  EXPECT_THAT(repository.update({.types = {"Outer"}}), says("also updated Inner"));
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("Inner", "Outer"));
  EXPECT_THAT(repository.check(), passes());
}

TEST(UpdateTest, KeepsWhatIsInsideTheTypesThatItKeeps) {
  Repository repository;
  repository.setSource("struct Pair<T> { T a, b; } struct S { Pair<int> p; } struct Other { }");
  repository.update();
  repository.setSource("struct Pair<T> { T b, a; } struct S { Pair<int> p; } struct Other { }");
  repository.update({.types = {"Other"}});
  EXPECT_THAT(repository.check(), failsWith("because Pair<int> changed"));
}

TEST(UpdateTest, KeepsTheEnumsOfTheTypesThatItKeeps) {
  Repository repository;
  repository.setSource("struct S { List<Kind> kinds; } enum Kind { A, B } struct Other { }");
  repository.update();
  repository.setSource("struct S { List<Kind> kinds; } enum Kind { B, A } struct Other { }");
  repository.update({.types = {"Other"}});
  EXPECT_THAT(repository.check(), failsWith("Kind changed: A went from 0 to 1"));
}

TEST(UpdateTest, NeverForgetsTheValueOfAnEnumMember) {
  Repository repository;
  repository.setSource("struct S { Kind kind; } enum Kind { A = 1 }");
  repository.update();
  repository.setSource("struct S { Kind kind; } enum Kind { A = Missing.One }");
  EXPECT_THAT(repository.update(), stopsWith("the layout of Kind is no longer known"));
}

// ---- Dropping ----

TEST(UpdateTest, NamesTheTypesAndPlatformsThatItDrops) {
  Repository repository(Files{{"a.csproj", projectFor("net6.0;net8.0")}});
  repository.setSource("struct Stays { } struct Goes { } struct GoesToo { }");
  repository.update();
  repository.files.write("a.csproj", projectFor("net8.0"));
  repository.setSource("struct Stays { }");
  EXPECT_THAT(repository.update(), AllOf(says("dropped Goes, GoesToo."), says("dropped all targets on net6.0.")));
  EXPECT_THAT(repository.check(), passes());
}

TEST(UpdateTest, DropsADeletedTypeOnlyOnTheTargetsThatWereAskedFor) {
  Repository repository;
  repository.setSource("struct Stays { } struct Goes { }");
  repository.update();
  repository.setSource("struct Stays { }");
  EXPECT_THAT(repository.update({.targets = {"win-x86"}}), says("dropped Goes for win-x86 on net10.0."));
  EXPECT_THAT(repository.check({.targets = {"win-x86"}}), passes());
  EXPECT_THAT(repository.check({.targets = {"win-x64"}}), failsWith("Goes is gone"));
}

TEST(UpdateTest, PruningDropsWhatTheRunDoesNotCover) {
  Repository repository;
  repository.setSource("struct A { } struct B { }");
  repository.update({.runtimes = {"net8.0"}});
  EXPECT_THAT(repository.update({.runtimes = {"net10.0"}}), says("kept all targets on net8.0"));
  EXPECT_EQ(platformsIn(repository), "all targets on net8.0, net10.0");
  EXPECT_THAT(repository.prune({.runtimes = {"net10.0"}, .types = {"A"}}),
              AllOf(says("dropped B."), says("dropped all targets on net8.0.")));
  EXPECT_EQ(platformsIn(repository), "all targets on net10.0");
}

TEST(UpdateTest, DropsARuntimeThatTheConfigurationNoLongerLists) {
  Repository repository(Files{{"clrlayout.json", R"({"runtimes": ["net8.0", "net10.0"]})"}, {"a.cs", "struct A { }"}});
  repository.update();
  repository.files.write("clrlayout.json", R"({"runtimes": ["net10.0"]})");
  EXPECT_THAT(repository.update(), says("dropped all targets on net8.0."));
}

// ---- PATHs ----

TEST(UpdateTest, WithoutAConfigurationKeepsTheTypesThatLieBesideThePath) {
  Repository repository(Files{{"src/a.cs", "struct A { } struct Deleted { }"}, {"src/b.cs", "struct B { }"}});
  repository.update({.paths = {"src"}});
  repository.files.write("src/a.cs", "struct A { }");
  EXPECT_THAT(repository.update({.paths = {"src/a.cs"}}), AllOf(says("dropped Deleted."), says("kept B,")));
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("A", "B"));
  // Nothing says that the PATH is only a part, so B may as well have been moved out of the build.
  EXPECT_THAT(repository.check({.paths = {"src/a.cs"}}), failsWith("B is gone"));
  EXPECT_THAT(repository.prune({.paths = {"src/a.cs"}}), says("dropped B."));
}

TEST(UpdateTest, TakesNothingForDeletedWhileTheOtherCodeCannotBeRead) {
  Repository repository(Files{{"a.cs", "struct A { }"}, {"b.cs", "struct B { }"}});
  repository.update();
  repository.files.write("b.cs", "/* struct B { }");
  EXPECT_THAT(repository.update({.paths = {"a.cs"}}), says("kept B,"));
  repository.files.write("other/broken.csproj", "<Project");
  EXPECT_THAT(repository.update({.paths = {"a.cs"}}), says("kept B,"));
}

class TwoProjectsTest : public testing::Test {
 protected:
  TwoProjectsTest() { repository.update(); }

  Repository repository{{{"clrlayout.json", R"({"inputs": ["A", "B"], "expect": [{"type": "OnlyB", "size": 1}]})"},
                         {"A/A.csproj", projectFor("net8.0")},
                         {"A/s.cs", "struct S { int a; } struct OnlyA { }"},
                         {"B/B.csproj", projectFor("net10.0")},
                         {"B/s.cs", "struct S { long a; } struct OnlyB { }"}}};
};

TEST_F(TwoProjectsTest, ARunOnOneIsComparedWithItsOwnPart) {
  EXPECT_THAT(repository.check({.paths = {"A"}}), AllOf(passes(), says("2 types in other configured inputs")));
  repository.files.write("A/s.cs", "struct S { long a; }");
  EXPECT_THAT(repository.check({.paths = {"A"}}), AllOf(failsWith("S changed"), failsWith("OnlyA is gone")));
}

TEST_F(TwoProjectsTest, AnUpdateOfOneLeavesTheOtherPinned) {
  repository.files.write("A/s.cs", "struct S { long a; } struct OnlyA { }");
  repository.files.write("B/s.cs", "struct S { int a; } struct OnlyB { }");
  EXPECT_THAT(repository.update({.paths = {"A"}}), passes());
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("OnlyA", "OnlyB", "S in A", "S in B"));
  EXPECT_THAT(repository.check().findings, ElementsAre(testing::HasSubstr("a shrank from 8 to 4 bytes")));
}

TEST_F(TwoProjectsTest, ANewTypeInOneDoesNotOverwriteTheOthersOfTheSameName) {
  repository.files.write("B/t.cs", "struct OnlyA { long a; }");
  EXPECT_THAT(repository.update({.paths = {"B"}}), passes());
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("OnlyA in A", "OnlyA in B", "OnlyB", "S in A", "S in B"));
  EXPECT_THAT(repository.check().findings, testing::IsEmpty());
}

TEST_F(TwoProjectsTest, PathsThatCoverAllTheInputsDropAsABareUpdateDoes) {
  repository.files.write("A/s.cs", "struct OnlyA { }");
  EXPECT_THAT(repository.update({.paths = {"A"}}), Not(says("dropped")));
  EXPECT_THAT(repository.update({.paths = {"B/B.csproj", "A/A.csproj"}}), says("dropped S in A."));
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("OnlyA", "OnlyB", "S"));
}

TEST_F(TwoProjectsTest, OtherCodeThanTheConfiguredIsComparedWithTheWholeBaseline) {
  repository.files.write("copy/s.cs", "struct OnlyA { }");
  EXPECT_THAT(repository.check({.paths = {"copy"}}), failsWith("OnlyB is gone"));
}

// ---- Code that cannot be read ----

struct BrokenCase {
  std::string name;
  std::string source;
  std::vector<std::string> levels;
  Request request;
  std::string configuration = "{}";
};

class BrokenCodeTest : public testing::TestWithParam<BrokenCase> {};

TEST_P(BrokenCodeTest, LeavesTheBaselineAloneAndFails) {
  const std::string known =
      "struct Other { } struct S { int a; } class C { int a; } struct M { [MarshalAs(UnmanagedType.FunctionPtr)] D d; "
      "}";
  Repository repository;
  repository.setSource("delegate void D(); " + known);
  repository.update();
  const std::string before = repository.baselineText();
  repository.setSource(GetParam().source);
  repository.files.write("clrlayout.json", GetParam().configuration);
  repository.levels = GetParam().levels;
  for (const CheckResult& result : {repository.update(GetParam().request), repository.prune(GetParam().request)}) {
    EXPECT_THAT(result, AllOf(Not(passes()), says("b.json was not written")));
  }
  EXPECT_EQ(repository.baselineText(), before);
}

INSTANTIATE_TEST_SUITE_P(
    Sources, BrokenCodeTest,
    testing::ValuesIn(std::vector<BrokenCase>{
        {"UnresolvedStruct", "struct S { Missing m; }"},
        {"RuleLowered", "struct S { Missing m; }", {"CL1002=warning"}},
        {"RuleOff", "struct S { Missing m; }", {"CL1002=off"}},
        {"Comment", "struct S { Missing m; } // clrlayout-ignore CL1002"},
        {"Ignored", "struct S { Missing m; }", {}, {}, R"({"ignore": [{"rule": "CL1002", "type": "S"}]})"},
        {"UnresolvedClass", "class C : Missing { int a; }"},
        {"UnknownMarshaledLayout", "struct M { [MarshalAs(UnmanagedType.FunctionPtr)] D d; } class D : Missing { }"},
        {"OnANewRuntime", "struct S { Missing m; }", {"CL1002=off"}, {}, R"({"runtimes": ["net8.0"]})"},
        {"HiddenBySyntax", "struct Other { } /* struct S { int a; }"},
        {"HiddenBySyntaxRuleOff", "struct Other { } /* struct S { int a; }", {"CL0002=off"}},
        {"HiddenFromAGlob", "struct Other { } /* struct S { int a; }", {"CL0002=off"}, {.types = {"*"}}},
        {"PatternMatchesNothing", "struct Other { }", {}, {}, R"({"baseline": {"file": "b.json", "types": ["S"]}})"},
        {"NoTypeIsLeft", "static class Nothing { }"}}),
    CaseName());

TEST(UpdateTest, AClassThatWasNeverResolvedDoesNotStopIt) {
  Repository repository;
  repository.setSource("struct S { int a; } class Page : Missing { }");
  repository.update();
  repository.setSource("struct S { long a; } class Page : Missing { } class Form : Missing { }");
  EXPECT_THAT(repository.update(), AllOf(passes(), says("wrote 3 types")));
}

// ---- Files that cannot be read ----

class MergeConflictTest : public testing::Test {
 protected:
  /// Our side pins Box<int> and net8.0, and theirs Box<long> and net48. They disagree about S.
  MergeConflictTest() {
    const std::string ours = sideWith("int", "net8.0");
    const std::string theirs = sideWith("long", "net48");
    const std::size_t common = ours.find("  \"platforms\"");
    conflict = ours.substr(0, common) + "<<<<<<< HEAD\n" + ours.substr(common) + "\n||||||| base\nolder\n=======\n" +
               theirs.substr(common) + "\n>>>>>>> branch\n";
    repository.files.write("b.json", conflict);
    repository.setSource("struct S { short a; } struct T { } struct Box<T> { T a; }");
  }

  static std::string sideWith(const std::string& field, const std::string& runtime) {
    Repository side;
    side.setSource("struct S { " + field + " a; } struct T { } struct Box<T> { T a; }");
    side.update({.runtimes = {"net10.0", runtime}, .types = {"*", "Box<" + field + ">"}});
    return side.baselineText();
  }

  Repository repository;
  std::string conflict;
};

TEST_F(MergeConflictTest, ACheckStopsAndNamesTheWayOut) {
  EXPECT_THAT(repository.check(), AllOf(stopsWith("b.json:4:1: the baseline has a merge conflict"), says("--update")));
}

TEST_F(MergeConflictTest, AnUpdateKeepsThePlatformsAndNamedTypesOfBothSides) {
  EXPECT_THAT(repository.update(), AllOf(passes(), Not(says("dropped"))));
  EXPECT_THAT(baseline::runtimesOf(repository.baseline().platforms),
              ElementsAre(Runtime::Net8, Runtime::Net10, Runtime::Net48));
  EXPECT_THAT(repository.pinnedTypes(), ElementsAre("Box<int>", "Box<long>", "S", "T"));
  EXPECT_THAT(repository.check(), passes());
}

TEST_F(MergeConflictTest, APartialUpdateHasToSettleEveryDisagreement) {
  EXPECT_THAT(repository.update({.types = {"T"}}), stopsWith("in conflict at S"));
  EXPECT_EQ(repository.baselineText(), conflict);
  EXPECT_THAT(repository.update({.types = {"S"}}), passes());
}

TEST_F(MergeConflictTest, AnUpdateWaitsForTheCodeToBeReadable) {
  repository.setSource(
      "struct T { }\n<<<<<<< HEAD\nstruct S { int a; }\n=======\nstruct S { long a; }\n>>>>>>> branch");
  EXPECT_THAT(repository.update(), says("a syntax error may hide types"));
  EXPECT_EQ(repository.baselineText(), conflict);
}

}  // namespace
}  // namespace clrlayout::test
