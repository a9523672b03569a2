// An answer must not depend on what the engine was asked before.

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

std::optional<Cause::Reason> whyUnknown(const TypeLayout& type) {
  return type.marshaledUnknown ? std::optional(type.marshaledUnknown->reason) : std::nullopt;
}

TEST(SharedNativeLayoutsTest, InstantiationsThatDisagreeAreBothWithdrawn) {
  const std::string text = "struct G<T> { [MarshalAs(UnmanagedType.LPStr)] T value; } struct A { G<string> g; }";
  EXPECT_EQ(test::TestInputs(text).layoutOf("A").marshaled.value().size, 8);
  test::TestInputs inputs(text + "struct B { G<object> g; }");
  for (const char* name : {"A", "B"}) {
    EXPECT_FALSE(inputs.layoutOf(name, {Target::WinX64}).marshaled) << name;
    EXPECT_EQ(whyUnknown(inputs.layoutOf(name, {Target::WinX64})), Cause::Reason::SharedNativeLayout) << name;
  }
}

TEST(SharedNativeLayoutsTest, AClassOverADisputedBaseMayOrMayNotBeMarshaled) {
  test::TestInputs inputs(R"(
      [StructLayout(LayoutKind.Sequential)] class G<T> { T value; }
      [StructLayout(LayoutKind.Sequential)] class A : G<string> { }
      [StructLayout(LayoutKind.Sequential)] class B : G<System.Action<int>> { })");
  EXPECT_EQ(whyUnknown(inputs.layoutOf("B", {Target::WinX64})), Cause::Reason::SharedNativeLayout);
}

std::string summaryOf(const TypeLayout& type) {
  if (type.error) return std::string(nameOf(type.error->kind));
  if (type.marshaled) return test::fieldsOf(*type.managed) + " | " + test::fieldsOf(*type.marshaled);
  return test::fieldsOf(*type.managed) + (type.marshaledUnknown ? " | unknown" : " | none");
}

TEST(OrderOfQuestionsTest, EveryOrderGivesTheSameAnswers) {
  test::TestInputs inputs(R"(
      [StructLayout(LayoutKind.Sequential)] class Inline { long a, b; }
      struct Box<T> { T value; }
      struct Pair<T> { T a, b; }
      struct OfString { Box<string> b; }
      struct OfInline { Box<Inline> b; }
      struct Undisputed { Pair<string> p; }
      struct Tag<T> { }
      struct InCycle { Tag<Partner> t; }
      struct Partner { Tag<InCycle> t; })");
  const Snapshot& snapshot = inputs.snapshot();
  const auto typeCalled = [&](const std::string& name) { return snapshot.find(name).at(0).layouts.at(0)->type; };
  std::vector<const TypeRef*> declared;
  for (const TypeEntry& entry : snapshot.types()) declared.push_back(entry.layouts.front()->type);
  // The program has no Pair<Inline>, so asking about it must not cost Undisputed its layout.
  const std::vector<const TypeRef*> asked{typeCalled("OfString"), typeCalled("Undisputed"), typeCalled("Pair<Inline>"),
                                          typeCalled("InCycle"), typeCalled("Partner")};
  std::vector<std::size_t> order(asked.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  do {
    Engine engine({}, snapshot.typeTable(), {.typesInUse = [&] { return declared; }});
    std::vector<std::string> answers(asked.size());
    for (const std::size_t i : order) answers[i] = summaryOf(engine.layoutOf(asked[i]));
    ASSERT_THAT(answers, testing::ElementsAre("b@0:8 | unknown", "p@0:16 | p@0:16", "a@0:8 b@8:8 | none",
                                              "load-failure", "load-failure"));
    for (const std::size_t i : order) ASSERT_EQ(summaryOf(engine.layoutOf(asked[i])), answers[i]);
  } while (std::ranges::next_permutation(order).found);
}

TEST(OrderOfQuestionsTest, AskingAboutADefinitionChangesNoAnswer) {
  test::TestInputs inputs(R"(
      [StructLayout(LayoutKind.Explicit)] struct Outcome<T> { [FieldOffset(0)] T value; }
      struct Holder<T> { T first; Outcome<T> last; }
      struct Box<T> { T value; })");
  const Snapshot& snapshot = inputs.snapshot();
  const ProgramView& program = snapshot.programs().front();
  const std::optional<LayoutError> error =
      program.engine->loadFailureOfDefinition(*program.modules.front()->findType("", "Holder`1"));
  EXPECT_EQ(error.value().reason, LayoutError::Reason::ExplicitGeneric);
  EXPECT_THAT(error.value().message, testing::StartsWith("field 'last' is Outcome<T>, which fails to load"));

  const TypeDecl& box = *program.modules.front()->findType("", "Box`1");
  EXPECT_FALSE(program.engine->loadFailureOfDefinition(box));
  const TypeRef* open = snapshot.typeTable().named(box, {snapshot.typeTable().parameter(0, "T")});
  EXPECT_EQ(program.engine->layoutOf(open).error.value().reason, LayoutError::Reason::OpenTypeParameter);
}

}  // namespace
}  // namespace clrlayout
