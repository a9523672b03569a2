// What the formats draw from: rows, the grid, sheets, summaries and tables.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "layout/report/formats/terminal.h"
#include "layout/report/formats/xml_text.h"
#include "layout/report/pictures/byte_grid.h"
#include "layout/report/pictures/sheet.h"
#include "layout/report/pictures/summary.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::report {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr std::string_view kInteropUsings =
    "using System.Runtime.CompilerServices; using System.Runtime.InteropServices;";

/// Spells each row as "name@offset:size", after a dot for each level of nesting.
std::string spellRows(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{}{:.<{}}{}@{}:{}", text.empty() ? "" : ", ", "", row.depth, row.name, row.offset, row.size);
  }
  return text;
}

struct RowsCase {
  std::string name;
  /// It declares the type S, which is drawn for linux-x64.
  std::string source;
  std::string rows;
  RowOptions options;
  LayoutView view = LayoutView::Managed;
};

class RowsTest : public testing::TestWithParam<RowsCase> {};

TEST_P(RowsTest, CoverTheType) {
  test::TestInputs inputs(std::string(kInteropUsings) + "struct P { int x, y; }" + GetParam().source);
  EXPECT_EQ(spellRows(rowsOf(inputs.layoutOf("S"), GetParam().view, GetParam().options)), GetParam().rows);
}

INSTANTIATE_TEST_SUITE_P(
    Types, RowsTest,
    testing::ValuesIn(std::vector<RowsCase>{
        {"Closed", "struct S { byte a; P p; }", "a@0:1, padding@1:3, p@4:8"},
        {"OpenedInEachField", "struct S { P a, b; }", "a@0:8, .x@0:4, .y@4:4, b@8:8, .x@8:4, .y@12:4", {.depth = 1}},
        {"FixedBufferStaysClosed", "unsafe struct S { fixed int v[3]; }", "v@0:12", {.depth = 1}},
        {"InlineArray", "[InlineArray(3)] struct S { int e; }", "e@0:4, 2 more elements@4:8"},
        {"Object", "class S { long a; }", "object header@-16:8, type pointer@-8:8, a@0:8"},
        {"Marshaled", "struct S { bool on; int n; }", "on@0:4, n@4:4", {}, LayoutView::Marshaled},
        {"CacheLines",
         "struct S { int a; P p; int b; }",
         "cache line 0@0:0, a@0:4, p@4:8, cache line 1@8:0, b@12:4",
         {.cacheLine = 8}},
    }),
    test::CaseName());

TEST(ByteGridTest, StacksOverlapsAndFoldsLongRows) {
  const std::vector<Row> rows{{.offset = 0, .size = 4, .name = "All"},
                              {.offset = 0, .size = 2, .name = "Low"},
                              {.offset = 2, .size = 2, .name = "High"},
                              {.offset = 4, .size = 100, .name = "Data"}};
  std::vector<std::string> cells;
  const ByteGrid grid(rows);
  for (const ByteGrid::Line& line : grid.lines) {
    for (const ByteGrid::Cell& cell : line.cells) {
      cells.push_back(fmt::format("{}+{}: {} at {}{}{}", line.offset, line.size, cell.row->name, cell.column,
                                  cell.isInLane ? fmt::format(" in lane {}", cell.lane) : "",
                                  cell.hasLabel ? ", labelled" : ""));
    }
  }
  EXPECT_THAT(cells, ElementsAre("0+8: All at 0 in lane 0, labelled", "0+8: Low at 0 in lane 1, labelled",
                                 "0+8: High at 2 in lane 1, labelled", "0+8: Data at 4", "8+88: Data at 0",
                                 "96+8: Data at 0, labelled"));
}

TEST(SheetTest, MarksWhatDiffersFromTheFirstPlatformAndFromManagedMemory) {
  test::TestInputs inputs("struct S { nint p; bool on; }");
  const Sheet sheet = sheetOf(inputs.snapshot({.targets = {"win-x64", "win-x86"}}).types().front(), {});
  ASSERT_THAT(sheet.strips, ElementsAre(testing::SizeIs(2), testing::SizeIs(2)));
  EXPECT_THAT(sheet.strips[0][0].marks, testing::IsEmpty());
  EXPECT_THAT(sheet.strips[0][1].marks, ElementsAre(Field(&Mark::text, testing::StartsWith("8 bytes at 0 on win-x64")),
                                                    Field(&Mark::text, testing::StartsWith("1 byte at 8 on win-x64"))));
  EXPECT_THAT(sheet.strips[1][0].marks, ElementsAre(Field(&Mark::text, "1 byte at 8 when managed")));
}

TEST(SheetTest, AddsHolesAroundBareFields) {
  Panel panel{.rows = {{.offset = 8, .size = 2, .name = "b"}, {.offset = 0, .size = 1, .name = "a"}},
              .insides = {7, -1}};
  addHoles(panel, 16);
  EXPECT_EQ(spellRows(panel.rows), "a@0:1, padding@1:7, b@8:2, padding@10:6");
  EXPECT_THAT(panel.insides, ElementsAre(-1, -1, 7, -1));
}

struct PlatformDifferenceCase {
  std::string name;
  /// It declares the type S. WIDE is defined for win-x64 and not for win-x86.
  std::string source;
  std::string difference;
};

class PlatformDifferenceTest : public testing::TestWithParam<PlatformDifferenceCase> {};

TEST_P(PlatformDifferenceTest, NamesTheCause) {
  test::TestInputs inputs(std::string(kInteropUsings) + GetParam().source);
  const Snapshot& snapshot =
      inputs.snapshot({.targets = {"win-x64", "win-x86"}, .symbols = {"win-x64:WIDE"}, .types = {"S"}});
  const std::vector<const TypeLayout*>& layouts = snapshot.types().front().layouts;
  EXPECT_EQ(describeDifference(*layouts[0], *layouts[1]), GetParam().difference);
}

INSTANTIATE_TEST_SUITE_P(
    Types, PlatformDifferenceTest,
    testing::ValuesIn(std::vector<PlatformDifferenceCase>{
        {"SizeOfAField", "struct S { nint p; int moved; }", "the size of p"},
        {"ManyFields", "struct S { nint a, b, c, d, e, f; }", "the size of a, b, c, d and 2 more"},
        {"OtherFields", "struct S { int a;\n#if WIDE\nint b;\n#endif\n}", "which fields it has"},
        {"Offset", "\n#if WIDE\n[StructLayout(LayoutKind.Sequential, Pack = 1)]\n#endif\nstruct S { byte a; int b; }",
         "the offset of b"},
        {"Alignment", "\n#if WIDE\n[StructLayout(LayoutKind.Sequential, Pack = 1)]\n#endif\nstruct S { int a; }",
         "alignment"},
        {"Header", "class S { int a, b; }", "the size of the header"},
        {"Unresolved", "struct S {\n#if WIDE\nMissing m;\n#endif\n}", "whether it can be laid out"},
    }),
    test::CaseName());

TEST(TableTest, AlignsWideCharactersAndEndsNoLineInSpaces) {
  io::Sink sink;
  Terminal terminal(sink, Colour::Off);
  Table table("lrl");
  table.add({"名前", "1", ""});
  table.add({"a", "100", "x"});
  table.add({"b", "spans the rest"});
  table.writeTo(terminal, 1);
  EXPECT_EQ(sink.buffer, " 名前    1\n a     100  x\n b     spans the rest\n");
}

TEST(TerminalTest, WritesOnlyItsOwnEscapes) {
  io::Sink sink;
  Terminal(sink, Colour::On).write("a\x1b", Style::Green).line("b");
  EXPECT_EQ(sink.buffer, "\x1b[32ma\\u001b\x1b[0mb\n");
}

TEST(XmlTextTest, ReplacesWhatXmlCannotHold) {
  EXPECT_EQ(xmlText("<'\x01\xEF\xBF\xBF"), "&#60;&#39;\\u0001\xEF\xBF\xBD");
}

}  // namespace
}  // namespace clrlayout::report
