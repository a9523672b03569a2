// The formats of `show`, `size` and `list`. Their golden output is compared in tests/cli.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "layout/report/layouts/layout_html.h"
#include "layout/report/layouts/layout_json.h"
#include "layout/report/layouts/layout_markdown.h"
#include "layout/report/layouts/layout_svg.h"
#include "layout/report/layouts/listing.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string shown(void (*write)(io::Sink&, const Snapshot&, const RowOptions&), const test::Files& files,
                  const RowOptions& options = {}) {
  test::TestInputs inputs(files);
  io::Sink sink;
  write(sink, inputs.snapshot({.paths = {files.begin()->first}, .targets = {"win-x64", "win-x86"}}), options);
  return std::move(sink.buffer);
}

/// JSON declarations allow any name.
test::Files structWithField(const std::string& name) {
  const std::string quoted = nlohmann::json(name).dump();
  return {{"a.json",
           R"({"types": [{"name": "S", "kind": "struct", "fields": [{"type": "long", "name": )" + quoted + "}]}]}"}};
}

std::vector<std::string_view> mapsOf(std::string_view page) {
  page.remove_prefix(page.find('\n', page.find(R"(id="map-data")")));
  return split(page.substr(0, page.find("</script>")), "\n");
}

TEST(LayoutMarkdownTest, NamesStayText) {
  EXPECT_THAT(shown(writeLayoutsMarkdown, {{"a.cs", "struct T { byte a; long __b__; }"}}),
              AllOf(HasSubstr("| `__b__` |"), HasSubstr(R"(aligns \_\_b\_\_ to 8)")));
  EXPECT_THAT(shown(writeLayoutsMarkdown, structWithField("a|b`<img>")),
              HasSubstr(R"(| <code>a\|b\`\<img\></code> |)"));
}

TEST(LayoutSvgTest, ALargeBufferIsFolded) {
  const std::string svg =
      shown(writeLayoutSvg, {{"a.cs", "unsafe struct S { byte tag; fixed byte data[65536]; long end; }"}});
  EXPECT_THAT(svg, HasSubstr(">65,528 more bytes</text>"));
  constexpr std::string_view kHeight = "height=\"";
  EXPECT_LT(std::stoi(svg.substr(svg.find(kHeight) + kHeight.size())), 400);
}

TEST(LayoutSvgTest, NamesStayText) {
  EXPECT_THAT(shown(writeLayoutSvg, structWithField("x<a>&\"")),
              AllOf(HasSubstr(">x&#60;a&#62;&#38;&#34;</text>"), Not(HasSubstr("<a>"))));
}

TEST(LayoutSvgTest, TooManyFieldsAreRefused) {
  std::string fields = "int last";
  for (int i = 0; i < 1'000; ++i) fields += fmt::format(", f{}", i);
  EXPECT_THROW(shown(writeLayoutSvg, {{"a.cs", "struct S { " + fields + "; }"}}), InputError);
}

TEST(LayoutHtmlTest, ThePageNeedsNothingElse) {
  const std::string page = shown(writeLayoutsHtml, {{"a.cs", test::readRepositoryFile("samples/packet.cs")}});
  for (const char* reference : {"http:", "https:", "<link", " src=", ".src=", "url(", "@import", "<!--"}) {
    EXPECT_EQ(page.find(reference), std::string::npos) << reference;
  }
  EXPECT_THAT(page, HasSubstr("default-src 'none'"));
}

TEST(LayoutHtmlTest, NamesCannotEndTheData) {
  // The name ends in U+202E, which would reverse the text after it.
  const std::string name = nlohmann::json::parse(R"("x</script><!--\u202e")");
  const std::string page = shown(writeLayoutsHtml, structWithField(name));
  EXPECT_EQ(nlohmann::json::parse(mapsOf(page).front())[0][4], R"(x</script><!--\u202e)");
}

TEST(LayoutHtmlTest, NestedStructsAreStoredOnce) {
  std::string source = "struct S0 { byte a; }";
  for (int i = 0; i < 24; ++i) source += fmt::format("struct S{} {{ S{} a, b; }}", i + 1, i);
  const std::string page = shown(writeLayoutsHtml, {{"a.cs", source}}, {.depth = 100});
  EXPECT_EQ(mapsOf(page).size(), 25);
}

TEST(ListingTest, NoCellOfTheCsvIsAFormula) {
  test::TestInputs inputs(test::Files{{"=a;+1,\"b.cs", "struct S { int x; }"}});
  io::Sink sink;
  writeListingCsv(sink, analysis::rankTypes(inputs.snapshot({.paths = {"=a;+1,\"b.cs"}}), {}));
  EXPECT_THAT(sink.buffer, HasSubstr(R"(S,struct,4,4,0,0,yes,no,,"'=a;'+1,""b.cs",1,)"));
}

struct CostCase {
  std::string name;
  std::string type;
  std::int64_t count = 0;
  /// For each form, its total or words of why it is impossible. Other forms are not looked at.
  std::map<std::string, std::string> costs;
  std::size_t formCount = 3;
};

class CostTest : public testing::TestWithParam<CostCase> {};

TEST_P(CostTest, IsInTheJson) {
  test::TestInputs inputs("struct S { byte a; long b; byte c; } class C { byte a; long b; byte c; }");
  const Snapshot& snapshot = inputs.snapshot({.types = {GetParam().type}});
  io::Sink sink;
  writeLayoutsJson(sink, snapshot, analysis::storageCosts(snapshot, GetParam().count));
  const nlohmann::json costs = nlohmann::json::parse(sink.buffer)["costs"];
  ASSERT_EQ(costs.size(), GetParam().formCount);
  std::map<std::string, nlohmann::json> byForm;
  for (const nlohmann::json& cost : costs) byForm[cost["form"]] = cost;
  for (const auto& [form, expected] : GetParam().costs) {
    if (byForm[form].contains("total")) {
      EXPECT_EQ(byForm[form]["total"].dump(), expected) << form;
    } else {
      EXPECT_THAT(byForm[form].value("impossible", ""), HasSubstr(expected)) << form;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Types, CostTest,
    testing::ValuesIn(std::vector<CostCase>{
        {"Struct", "S", 1000, {{"structs", "24024"}, {"boxes", "48024"}, {"objects", "40024"}}},
        {"ClassOfTheSameFields", "C", 1000, {{"structs", "24024"}, {"boxes", "48024"}, {"objects", "40024"}}},
        {"Primitive", "int", 1000, {{"structs", "4024"}, {"boxes", "32024"}, {"objects", "32024"}}},
        {"String", "string(5)", 1000, {{"objects", "40024"}}, 1},
        {"RefStruct", "Span<int>", 1000, {{"boxes", "stack only"}}},
        {"TooManyForAnArray", "int", INT32_MAX, {{"structs", "allows a length"}}},
    }),
    test::CaseName());

}  // namespace
}  // namespace clrlayout::report
