// The comparer over records that the tests write out, which needs no Clang.
#include "layout/native/compare/comparer.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <deque>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::native {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;

class ComparerTest : public testing::Test {
 protected:
  struct Declared {
    std::string name;
    const CType* type = nullptr;
  };

  const CType* number(std::string spelling, Form form, std::int64_t size) {
    return &types_.emplace_back(
        CType{.spelling = std::move(spelling), .form = form, .isSigned = true, .elementSize = size, .alignment = size});
  }

  /// Places the fields as C does.
  const CType* structOf(const std::string& name, const std::vector<Declared>& fields) {
    Record& record = records_.emplace_back(Record{.name = name});
    for (const auto& [fieldName, type] : fields) {
      const Bytes offset = roundUp(record.size, type->alignment);
      record.fields.push_back({fieldName, type, offset, type->size()});
      record.size = offset + type->size();
      record.alignment = std::max(record.alignment, type->alignment);
    }
    record.size = roundUp(record.size, record.alignment);
    return &types_.emplace_back(CType{.spelling = name,
                                      .form = Form::Record,
                                      .elementSize = record.size,
                                      .alignment = record.alignment,
                                      .record = &record});
  }

  /// Compares the marshaled layout of the C# type S.
  const Outcome& compare(std::string source, const CType* type) {
    return comparer_.compare(layoutOfS(std::move(source)), LayoutView::Marshaled, *type->record);
  }

  const TypeLayout& layoutOfS(std::string source) { return inputs_.emplace_back(std::move(source)).layoutOf("S"); }

 private:
  std::deque<CType> types_;
  std::deque<Record> records_;
  std::deque<test::TestInputs> inputs_;
  Comparer comparer_;

 protected:
  const CType* int8 = number("int8_t", Form::Integer, 1);
  const CType* int32 = number("int", Form::Integer, 4);
  const CType* single = number("float", Form::Float, 4);
};

TEST_F(ComparerTest, AfterTheCauseOnlyFaultsOfTheirOwnAreListed) {
  const Comparison& found = compare("struct S { int id; bool on; byte level; float gain; }",
                                    structOf("s", {{"id", int32}, {"on", int8}, {"level", int8}, {"gain", int32}}))
                                .comparison;
  EXPECT_EQ(found.verdict, Verdict::Mismatch);
  EXPECT_THAT(found.differences,
              ElementsAre(Field(&Difference::message, "on (bool) is marshaled as 4 bytes, but 'on' (int8_t) is 1"),
                          Field(&Difference::message, "gain (float) is floating-point, but 'gain' (int) is not")));
  EXPECT_EQ(found.shiftedFields, 1);
}

TEST_F(ComparerTest, ADifferenceDeepInsideNamesItsPathAndOnlyTheInnermostType) {
  const CType* point = structOf("point", {{"x", int32}});
  const CType* outer = structOf("s", {{"shape", structOf("shape", {{"box", structOf("box", {{"min", point}})}})}});
  const Outcome& outcome =
      compare("struct S { Shape shape; } struct Shape { Box box; } struct Box { P min; } struct P { float x; }", outer);
  EXPECT_THAT(outcome.comparison.differences,
              ElementsAre(AllOf(Field(&Difference::kind, Difference::Kind::Nested),
                                Field(&Difference::message,
                                      "in shape.box.min (P), x (float) is floating-point, but 'x' (int) is not"),
                                Field(&Difference::fix, "in P, declare it as 'int x'"))));
  ASSERT_EQ(outcome.nested.size(), 1);
  EXPECT_EQ(outcome.nested.front()->comparison.record->name, "shape");
}

TEST_F(ComparerTest, AStructForLooseFieldsIsReportedAsFlattened) {
  const Outcome& outcome =
      compare("struct S { P at; } struct P { int x, y; }", structOf("s", {{"x", int32}, {"y", int32}}));
  EXPECT_EQ(outcome.comparison.verdict, Verdict::Match);
  ASSERT_EQ(outcome.flattened.size(), 1);
  EXPECT_EQ(outcome.flattened.front()->type->decl->name, "P");
}

TEST_F(ComparerTest, ExplicitOffsetsMayStepOverAField) {
  const Comparison& found = compare(
                                "using System.Runtime.InteropServices; [StructLayout(LayoutKind.Explicit)]"
                                "struct S { [FieldOffset(0)] int a; [FieldOffset(8)] int c; }",
                                structOf("s", {{"a", int32}, {"b", int32}, {"c", int32}}))
                                .comparison;
  EXPECT_EQ(found.verdict, Verdict::Match);
  EXPECT_THAT(found.assumptions, ElementsAre(Field(&Assumption::message, "its offsets step over 'b' (int)")));
}

TEST_F(ComparerTest, ADifferenceHasTheNumbersOfBothSides) {
  const Difference& found = compare("struct S { int id; long n; }", structOf("s", {{"id", int32}, {"n", int32}}))
                                .comparison.differences.at(0);
  EXPECT_THAT((std::vector{found.offset, found.size, found.nativeOffset, found.nativeSize}), ElementsAre(8, 8, 4, 4));
}

TEST_F(ComparerTest, TheHeadOfAnAddressLeavesTheRestAndTheSizeOpen) {
  const Record& address = *structOf("address", {{"family", int32}, {"data", int32}})->record;
  const auto compareHead = [&](const std::string& fields) {
    return Comparer()
        .compareHead(layoutOfS("struct S { " + fields + " }"), LayoutView::Marshaled, address, 4)
        .comparison;
  };
  for (const char* fields : {"int family;", "int kind; float gain; long more;"}) {
    EXPECT_THAT(compareHead(fields).assumptions, ElementsAre(Field(&Assumption::rule, Leniency::GenericAddress)));
  }
  EXPECT_THAT(compareHead("short family; float gain;").differences,
              ElementsAre(Field(&Difference::fix, "declare it as 'int family'")));
}

TEST_F(ComparerTest, NoDifferenceIsLeftOutOfALongList) {
  std::string source = "struct S {";
  std::vector<Declared> fields;
  for (int i = 0; i < 50; ++i) {
    source += fmt::format("float f{};", i);
    fields.push_back({fmt::format("f{}", i), int32});
  }
  EXPECT_EQ(compare(source + "}", structOf("s", fields)).comparison.differences.size(), 50);
}

}  // namespace
}  // namespace clrlayout::native
