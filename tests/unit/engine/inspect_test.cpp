#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "layout/engine/inspect/default_equals.h"
#include "layout/engine/inspect/holes.h"
#include "layout/engine/inspect/order_effects.h"
#include "layout/engine/inspect/overlaps.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

struct Explanation {
  std::string name;
  /// Declares the type T.
  std::string source;
  std::string expected;
  Runtime runtime = Runtime::Net10;
};

class ExplanationTest : public testing::TestWithParam<Explanation> {
 protected:
  const TypeLayout& type() const { return type_; }

 private:
  test::TestInputs inputs_{GetParam().source};
  const TypeLayout& type_ = inputs_.layoutOf("T", {Target::LinuxX64, GetParam().runtime});
};

class HoleTest : public ExplanationTest {};

TEST_P(HoleTest, HasItsReason) {
  const Layout& layout = type().managed.value();
  std::string text;
  for (const Hole& hole : holesOf(type(), layout))
    text += fmt::format("{}+{} {}; ", hole.offset, hole.size, describe(hole, layout));
  EXPECT_EQ(text + std::to_string(paddingOf(type(), layout)), GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(
    Holes, HoleTest,
    testing::ValuesIn(std::vector<Explanation>{
        {"None", "struct T { int a, b; }", "0"},
        {"AlignmentAndTail", "struct T { byte a; int b; byte c; }",
         "1+3 aligns b to 4; 9+3 rounds the size up to a multiple of 4; 6"},
        {"EmptyType", "struct T { }", "0+1 a type without fields takes one byte; 1"},
        {"DeclaredSize", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct T { int a; }",
         "4+12 fills the declared Size; 12"},
        {"DeclaredSizeOfAutoClassOnMono", "[StructLayout(LayoutKind.Auto, Size = 16)] class T { int a; }",
         "4+12 fills the declared Size; 12", Runtime::Mono},
        {"ExplicitGap", "[StructLayout(LayoutKind.Explicit)] struct T { [FieldOffset(4)] int a; }",
         "0+4 no FieldOffset covers it; 4"},
        {"BaseClass", "[StructLayout(LayoutKind.Sequential)] class B { long a; byte b; } class T : B { byte c; }",
         "9+7 reserved for the base class; 7"},
        {"Slack", "struct B { byte a; } class T { B b; }", "1+3 left unused by the runtime; 3", Runtime::Net6},
        {"EachElement",
         "[StructLayout(LayoutKind.Sequential, Size = 5)] struct E { int a; } [InlineArray(3)] struct T { E e; }",
         "5+3 rounds each element up to a multiple of 4; 9"}}),
    test::CaseName());

class OverlapTest : public ExplanationTest {};

TEST_P(OverlapTest, JoinsFieldsThroughOneAnother) {
  std::string text;
  for (const Overlap& overlap : overlapsOf(type().managed.value())) {
    text += fmt::format("{}+{}", overlap.offset, overlap.size);
    for (const FieldLayout* field : overlap.fields) text += " " + field->decl->name;
    text += "; ";
  }
  EXPECT_EQ(text, GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(
    Overlaps, OverlapTest,
    testing::ValuesIn(std::vector<Explanation>{
        {"None", "struct T { int a, b; }", ""},
        {"TwoRuns",
         "[StructLayout(LayoutKind.Explicit)] struct T { [FieldOffset(6)] int c; [FieldOffset(0)] int a; "
         "[FieldOffset(3)] int b; [FieldOffset(10)] byte d; [FieldOffset(11)] byte e, f; }",
         "0+10 a b c; 11+1 e f; "}}),
    test::CaseName());

class CauseTest : public ExplanationTest {};

TEST_P(CauseTest, LeadsToTheField) {
  const auto text = [](const std::optional<Cause>& cause) { return cause ? toString(*cause) : "-"; };
  EXPECT_EQ(fmt::format("{} | {} | {}", text(type().notBlittable), text(type().reordered),
                        text(whyDefaultEqualsIsSlow(type()))),
            GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(Causes, CauseTest,
                         testing::ValuesIn(std::vector<Explanation>{
                             {"None", "struct T { int a; }", "- | - | -"},
                             {"NestedReference", "struct I { int n; string s; } struct T { byte b; I i; }",
                              "i.s is a reference | i.s is a reference | i holds a reference"},
                             {"NestedBool", "struct I { bool on; } struct T { I i; }", "i.on is a bool | - | -"},
                             {"DateTimeOnNet6", "struct T { byte b; DateTime d; }",
                              "d is a DateTime, which is converted | d is a struct that is not Sequential throughout | "
                              "d is a struct of more "
                              "than one byte",
                              Runtime::Net6},
                             {"Float", "struct T { float x; }", "- | - | x is a floating-point number"},
                             {"FloatOnMono", "struct T { float x; }", "- | - | Mono always compares field by field",
                              Runtime::Mono}}),
                         test::CaseName());

class DefectTest : public ExplanationTest {};

TEST_P(DefectTest, IsReportedWhereFieldsOverlap) {
  const std::string message = type().defect ? type().defect->message : "";
  EXPECT_EQ(message.substr(0, message.find(',')), GetParam().expected);
}

std::vector<Explanation> backFills() {
  const std::string start = "struct One { byte v; } class B { short x; } ";
  const std::string overlaid = start + "class T : B { short a; One s; short b; long l; }";
  const std::string overlap = "field 'b' lies on top of field 'x' at offset 0";
  return {{"Overlaid", overlaid, overlap},
          {"NotOnNet9", overlaid, "", Runtime::Net9},
          {"StructComesLast", start + "class T : B { short a, b; One s; long l; }", ""},
          {"Inherited", start + "class D : B { short a; One s; short b; long l; } class T : D { }", overlap}};
}

INSTANTIATE_TEST_SUITE_P(BackFill, DefectTest, testing::ValuesIn(backFills()), test::CaseName());

class OrderEffectsTest : public ExplanationTest {};

TEST_P(OrderEffectsTest, NameTheFieldsWhoseOrderCountsAndGiveTheEnginesSize) {
  std::string ordered;
  Bytes end = 0;
  for (const FieldLayout& field : type().managed.value().fields) {
    if (keepsDeclaredOrder(field, type())) ordered += field.decl->name;
    end = std::max(end, field.offset + field.size);
  }
  EXPECT_EQ(ordered, GetParam().expected);
  const HeapLayout& heap = type().heap.value();
  EXPECT_EQ(costRoundingOf(type()).sizeFor(end), type().isValueType() ? heap.data : heap.data + heap.rounding);
}

INSTANTIATE_TEST_SUITE_P(
    Orders, OrderEffectsTest,
    testing::ValuesIn(std::vector<Explanation>{
        {"SequentialStruct", "struct T { byte a; long b; short c; }", "abc"},
        {"SizedStruct", "[StructLayout(LayoutKind.Sequential, Size = 2)] struct T { long a; byte b; }", "ab"},
        {"SizedStructOnMono", "[StructLayout(LayoutKind.Sequential, Size = 2)] struct T { long a; byte b; }", "ab",
         Runtime::Mono},
        {"ReorderedStruct", "struct T { byte a; object b; Guid c; }", "c"},
        {"SmallClass", "class T { byte a; }", ""},
        {"SizedClass", "[StructLayout(LayoutKind.Sequential, Size = 41)] class T { byte a; }", "a"},
        {"ClassOnMono", "class T { byte a; object b; int c; byte d; }", "acd", Runtime::Mono}}),
    test::CaseName());

}  // namespace
}  // namespace clrlayout
