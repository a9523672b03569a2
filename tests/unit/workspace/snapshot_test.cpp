#include "layout/workspace/snapshot.h"

#include <gmock/gmock.h>

#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kProject =
    R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>)";

const TypeLayout& layoutIn(const Snapshot& snapshot, std::string_view title) {
  return *test::entryOf(snapshot, title).layouts.front();
}

const SourceFile* fileOf(const Snapshot& snapshot, std::string_view title) {
  return layoutIn(snapshot, title).type->decl->location.file;
}

class StoreTest : public testing::Test {
 protected:
  test::TestInputs inputs{{{"p.csproj", kProject}, {"a.cs", "struct A { B b; }"}, {"b.cs", "struct B { int x; }"}}};
};

TEST_F(StoreTest, ALaterSnapshotReadsOnlyWhatItReplaces) {
  const Snapshot& first = inputs.snapshot();
  const Snapshot& edited = inputs.snapshot({.replacements = {{"b.cs", "struct B { long x; }"}}});
  EXPECT_EQ(layoutIn(edited, "A").managed->size, 8);
  EXPECT_EQ(&edited.projects(), &first.projects());
  EXPECT_EQ(fileOf(edited, "A"), fileOf(first, "A"));
  EXPECT_EQ(layoutIn(inputs.snapshot(), "A").managed->size, 4);
}

TEST_F(StoreTest, AnEditedSourceIsReadAgainAndAnOlderSnapshotKeepsItsVersion) {
  const Snapshot& before = inputs.snapshot({.types = {"int"}});
  inputs.files.write("b.cs", "struct B { long x; }");
  inputs.store.invalidate(inputs.files.currentFolder() + "/b.cs");
  const Snapshot& after = inputs.snapshot();
  EXPECT_EQ(layoutIn(after, "A").managed->size, 8);
  EXPECT_EQ(&after.projects(), &before.projects());
  EXPECT_EQ(before.find("A").front().layouts.front()->managed->size, 4);
}

TEST_F(StoreTest, ANewOrDeletedFileOrAnEditedProjectIsEvaluatedAgain) {
  inputs.snapshot();
  inputs.files.write("c.cs", "struct C { }");
  inputs.store.invalidate("c.cs");
  EXPECT_EQ(inputs.snapshot().types().size(), 3);
  inputs.files.remove("c.cs");
  inputs.store.invalidate("c.cs");
  EXPECT_EQ(inputs.snapshot().types().size(), 2);
  inputs.files.write("p.csproj", std::string(kProject).replace(std::string(kProject).find("net8"), 4, "net6"));
  inputs.store.invalidate("p.csproj");
  EXPECT_EQ(describePlatforms(inputs.snapshot().platforms()), "linux-x64 on net6.0");
}

TEST(SnapshotTest, InputsWithoutTypesAreAnErrorOnlyWhenTypesAreRequired) {
  test::TestInputs inputs("enum E { A }");
  const Snapshot& snapshot = inputs.snapshot();
  EXPECT_THAT(snapshot.types(), IsEmpty());
  EXPECT_EQ(describePlatforms(snapshot.platforms()), "linux-x64 on net10.0");
  EXPECT_THAT([&] { snapshot.requireTypes(); }, testing::ThrowsMessage<InputError>(HasSubstr("no types were found")));
}

TEST(SnapshotTest, OnlyWhatANamedTypeRestsOnIsReported) {
  test::TestInputs inputs(R"(
      struct Fine { int x; } struct Broken { Gone g; } struct Holder { Kind kind; }
      enum Kind :
      #if WIDE
        long
      #else
        byte
      #endif
      { A })");
  EXPECT_THAT(test::idsOf(inputs.snapshot().diagnostics()), ElementsAre("CL1002", "CL0005"));
  EXPECT_THAT(inputs.snapshot({.types = {"Fine"}}).diagnostics(), IsEmpty());
  EXPECT_THAT(test::idsOf(inputs.snapshot({.types = {"Holder"}}).diagnostics()), ElementsAre("CL0005"));
  EXPECT_TRUE(inputs.snapshot({.types = {"Broken?"}}).hasErrors());
}

TEST(SnapshotTest, AMissingNameIsReportedOnceAndASyntaxErrorIsNotRepeated) {
  test::TestInputs inputs("struct A { Gone g; } struct B { A a; } struct C { int }");
  const std::vector<Diagnostic>& found = inputs.snapshot({.targets = {"all"}}).diagnostics();
  ASSERT_THAT(test::idsOf(found), ElementsAre("CL1002", "CL0002"));
  EXPECT_THAT(found.front().message, HasSubstr("'Gone', which blocks 2 types"));
  EXPECT_THAT(found.front().platforms, IsEmpty());
}

// CoreCLR gives Box<string> and Box<Inline> one native layout, that of whichever is marshaled first.
TEST(SnapshotTest, NoAnswerDependsOnTheOrderOfTheQuestions) {
  test::TestInputs inputs(R"(using System.Runtime.InteropServices;
      struct Plain { int x; } struct Box<T> { T value; } struct HoldsText { Box<string> box; }
      [StructLayout(LayoutKind.Sequential)] class Inline { long a, b; })");
  const auto hasNativeLayout = [](const Snapshot& snapshot, const std::string& name) {
    return snapshot.find(name).front().layouts.front()->nativeLayout() != nullptr;
  };
  for (const bool asksForTextFirst : {true, false}) {
    const Snapshot& snapshot = inputs.snapshot({.types = {"Plain"}});
    if (asksForTextFirst) {
      EXPECT_TRUE(hasNativeLayout(snapshot, "HoldsText"));
    }
    EXPECT_FALSE(hasNativeLayout(snapshot, "Box<Inline>"));
    EXPECT_TRUE(hasNativeLayout(snapshot, "HoldsText"));
  }
}

TEST(SnapshotTest, OneNameInTwoProjectsIsTwoEntries) {
  test::TestInputs inputs({{"a/a.csproj", kProject},
                           {"a/s.cs", "struct S { int x; } struct Alone { }"},
                           {"b/b.csproj", kProject},
                           {"b/s.cs", "struct S { long x; }"}});
  std::vector<std::string> programs;
  for (const TypeEntry& entry : inputs.snapshot().types()) programs.push_back(entry.title + " " + entry.program);
  EXPECT_THAT(programs, ElementsAre("S a/a.csproj", "Alone ", "S b/b.csproj"));
}

TEST(SnapshotTest, PlatformsWithEqualLayoutsAreGrouped) {
  test::TestInputs inputs("struct Fixed { int x; } struct Handle { nint x; }");
  const Snapshot& snapshot = inputs.snapshot({.targets = {"all"}});
  EXPECT_EQ(groupEqualLayouts(test::entryOf(snapshot, "Fixed"), HeapSizes::Ignore).size(), 1);
  EXPECT_EQ(groupEqualLayouts(test::entryOf(snapshot, "Fixed"), HeapSizes::Compare).size(), 2);
  EXPECT_EQ(
      describePlatforms(groupEqualLayouts(test::entryOf(snapshot, "Handle"), HeapSizes::Ignore).front().platforms),
      "win-x86, linux-arm on net10.0");
}

}  // namespace
}  // namespace clrlayout
