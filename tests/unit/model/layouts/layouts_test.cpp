#include <gmock/gmock.h>

#include "layout/model/layouts/nested_walk.h"
#include "layout/model/layouts/type_layout.h"
#include "layout/model/type_name.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Next = NestedWalk::Next;

class NestedWalkTest : public testing::Test {
 protected:
  const TypeLayout& type(std::string_view title) const { return *test::entryOf(snapshot_, title).layouts.front(); }

  /// Lists each visit as the type's name followed by its path. The visitor gives `answer` for the type called `at`.
  std::vector<std::string> visits(NestedWalk& walk, std::string_view root, std::string_view at = "",
                                  Next answer = Next::Descend) const {
    std::vector<std::string> seen;
    walk.visit(type(root), [&](const TypeLayout& each, FieldPath path) {
      seen.push_back(shortName(*each.type));
      for (const FieldLayout* field : path) seen.back() += " " + field->decl->name;
      return shortName(*each.type) == at ? answer : Next::Descend;
    });
    return seen;
  }

 private:
  test::TestInputs inputs_{R"(
      struct Point { int x; }
      struct Line { Point from, to; }
      struct Colour { byte r; }
      struct Stroke { Line line; Colour colour; }
      [StructLayout(LayoutKind.Sequential)] class Pen { Colour colour; }
      [StructLayout(LayoutKind.Sequential)] class Marker : Pen { }
      struct Case { Pen pen; }
      struct Broken { Absent a; }
      struct HoldsBroken { Broken b; })"};
  const Snapshot& snapshot_ = inputs_.snapshot();
};

TEST_F(NestedWalkTest, VisitsEachTypeOnceInTheOrderOfTheFields) {
  NestedWalk walk(LayoutView::Managed);
  EXPECT_THAT(visits(walk, "Stroke"), ElementsAre("Stroke", "Line line", "Point line from", "Colour colour"));
  EXPECT_THAT(visits(walk, "Line"), IsEmpty());
}

TEST_F(NestedWalkTest, TheVisitorCanSkipOrStop) {
  NestedWalk skipping(LayoutView::Managed);
  EXPECT_THAT(visits(skipping, "Stroke", "Line", Next::SkipInside),
              ElementsAre("Stroke", "Line line", "Colour colour"));
  NestedWalk stopping(LayoutView::Managed);
  EXPECT_THAT(visits(stopping, "Stroke", "Line", Next::Stop), ElementsAre("Stroke", "Line line"));
}

TEST_F(NestedWalkTest, OnlyTheMarshaledViewStoresAClassInline) {
  NestedWalk managed(LayoutView::Managed);
  EXPECT_THAT(visits(managed, "Case"), ElementsAre("Case"));
  NestedWalk marshaled(LayoutView::Marshaled);
  EXPECT_THAT(visits(marshaled, "Case"), ElementsAre("Case", "Pen pen", "Colour pen colour"));
}

TEST_F(NestedWalkTest, BasesAndOriginsOfErrorsAreVisitedOnRequest) {
  NestedWalk fields(LayoutView::Managed);
  EXPECT_THAT(visits(fields, "Marker"), ElementsAre("Marker", "Colour colour"));
  EXPECT_THAT(visits(fields, "HoldsBroken"), ElementsAre("HoldsBroken"));
  NestedWalk all(LayoutView::Managed, NestedWalk::Reach::AllDependencies);
  EXPECT_THAT(visits(all, "Marker"), ElementsAre("Marker", "Colour colour", "Pen"));
  EXPECT_THAT(visits(all, "HoldsBroken"), ElementsAre("HoldsBroken", "Broken"));
}

TEST_F(NestedWalkTest, AnyAndCollectWalkTheSameWay) {
  const auto isPoint = [&](const TypeLayout& each) { return &each == &type("Point"); };
  EXPECT_TRUE(NestedWalk(LayoutView::Managed).any(type("Stroke"), isPoint));
  EXPECT_FALSE(NestedWalk(LayoutView::Managed).any(type("Pen"), isPoint));
  const std::vector roots{&type("Line"), &type("Point"), &type("Colour")};
  EXPECT_EQ(NestedWalk(LayoutView::Managed).collect(roots), roots);
}

TEST(SameLayoutTest, LooksIntoNestedTypesButNotAtTheHeap) {
  test::TestInputs inputs(R"(
      struct Plain { int a; }
      [StructLayout(LayoutKind.Sequential, Size = 16, Pack = 4)] struct Inner { byte b; nint n; }
      struct Outer { Inner inner; })");
  constexpr Platform kNarrow{Target::WinX86};
  EXPECT_TRUE(sameLayout(inputs.layoutOf("Plain"), inputs.layoutOf("Plain", kNarrow)));
  EXPECT_TRUE(sameLayout(*inputs.layoutOf("Outer").managed, *inputs.layoutOf("Outer", kNarrow).managed));
  EXPECT_FALSE(sameLayout(inputs.layoutOf("Outer"), inputs.layoutOf("Outer", kNarrow)));
}

TEST(CauseWordingTest, APathHasTheNamesOfTheSource) {
  const FieldDecl outer{.name = "<Header>k__BackingField"};
  const FieldDecl inner{.name = "Name"};
  EXPECT_EQ(toString(through(outer, {Cause::Reason::Reference, {&inner}})), "Header.Name is a reference");
  EXPECT_EQ(toString({Cause::Reason::Padding, {}}), "it has padding");
}

}  // namespace
}  // namespace clrlayout
