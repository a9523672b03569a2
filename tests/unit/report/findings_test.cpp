// The formats of `check`. tests/cli/test_sarif.py holds real SARIF to the standard's requirements and GitHub's.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "layout/check/gate.h"
#include "layout/report/findings/findings_formats.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::report {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string render(std::string_view format, const FindingsReport& report) {
  io::Sink sink;
  std::ranges::find(kFindingsFormats, format, &FindingsFormat::name)->write(sink, report);
  return std::move(sink.buffer);
}

std::vector<std::string> linesStartingWith(std::string_view text, std::string_view start) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with(start)) lines.emplace_back(line);
  }
  return lines;
}

json regionOf(int startLine, int startColumn, int endLine, int endColumn) {
  return {{"startLine", startLine}, {"startColumn", startColumn}, {"endLine", endLine}, {"endColumn", endColumn}};
}

/// A real check, of a file whose name has marks that each format must escape.
class CheckedFileTest : public testing::Test {
 protected:
  test::TestInputs inputs{test::Files{{"src/a b,c&d#%é[1].cs", R"(using System.Runtime.InteropServices;
struct Status {
    public bool Online;
    public bool Busy;
}
static class Native { [DllImport("x")] static extern void f(ref Status s); }
struct Open { Pair<int, Missing> p; } struct Pair<A, B> { B b; }
class Holder : Base<int> { })"}}};
  check::Gate gate{
      inputs.store, {.paths = {"/home/user/src"}, .targets = {"linux-x64"}}, {}, check::BaselineMode::Compare};

  std::string output(std::string_view format) { return render(format, {gate.outcome, inputs.files}); }
};

TEST_F(CheckedFileTest, Sarif) {
  const json run = json::parse(output("sarif"))["runs"][0];
  std::vector<std::string> levels;
  for (const json& result : run["results"]) {
    levels.push_back(result["level"]);
    EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].get<std::size_t>()]["id"], result["ruleId"]);
  }
  EXPECT_THAT(levels, ElementsAre("warning", "warning", "error", "warning"));
  const json place = run["results"][0]["locations"][0]["physicalLocation"];
  EXPECT_EQ(place["artifactLocation"]["uri"], "src/a%20b%2Cc%26d%23%25%C3%A9%5B1%5D.cs");
  EXPECT_EQ(place["region"]["startLine"], 3);
  EXPECT_EQ(place["region"]["startColumn"], 17);
}

TEST_F(CheckedFileTest, GitHub) {
  const std::vector<std::string> lines = linesStartingWith(output("github"), "");
  ASSERT_EQ(lines.size(), 5);
  EXPECT_THAT(lines[0], AllOf(StartsWith("::warning file=src/a b%2Cc&d#%25é[1].cs,line=3,col=17,"),
                              HasSubstr(",title=CL2106 unstated-width::Status.Online"), HasSubstr("%0AFix: ")));
}

TEST_F(CheckedFileTest, MsBuild) {
  EXPECT_THAT(linesStartingWith(output("msbuild"), ""),
              ElementsAre(HasSubstr(".cs(3,17): warning CL2106: "), HasSubstr(".cs(4,17): warning CL2106: "),
                          AllOf(HasSubstr(".cs(7,"), HasSubstr("): error CL1002: ")),
                          AllOf(HasSubstr(".cs(8,"), HasSubstr("): warning CL2101: "))));
}

TEST_F(CheckedFileTest, JUnitFailsWhatFailsTheGate) {
  for (const auto& [threshold, failures] : {std::pair(Severity::Error, 1U), {Severity::Warning, 4U}}) {
    gate.outcome.threshold = threshold;
    const std::string xml = output("junit");
    EXPECT_THAT(xml, HasSubstr(fmt::format(R"(<testsuite name="clrlayout" tests="5" failures="{}")", failures)));
    EXPECT_EQ(linesStartingWith(xml, "<testcase ").size(), 5);
    EXPECT_EQ(linesStartingWith(xml, "<failure ").size(), failures);
  }
  EXPECT_THAT(output("junit"), HasSubstr(R"(src/a b,c&#38;d#%é[1].cs" line="3")"));
  EXPECT_THAT(linesStartingWith(output("junit"), "<failure ").back(), HasSubstr("Base&#60;int&#62;"));
}

TEST_F(CheckedFileTest, MarkdownPutsErrorsFirst) {
  EXPECT_THAT(
      linesStartingWith(output("markdown"), "|"),
      ElementsAre(StartsWith("| Severity"), StartsWith("| ---"),
                  AllOf(StartsWith("| error"), HasSubstr(R"(| src/a b,c\&d\#%é\[1\].cs:7 |)")), StartsWith("| warning"),
                  StartsWith("| warning"), AllOf(StartsWith("| warning"), HasSubstr(R"(Base\<int\>)"))));
}

TEST_F(CheckedFileTest, MarkdownFitsAComment) {
  gate.outcome.findings.resize(400, gate.outcome.findings.front());
  const std::string text = output("markdown");
  EXPECT_LT(text.size(), 65'536);
  EXPECT_THAT(text, HasSubstr("more findings left out"));
}

/// One finding that the test makes up.
class OneFindingTest : public testing::Test {
 protected:
  test::MemoryFileSystem files{test::Files{{".git/HEAD", ""}, {"a.cs", ""}, {"clrlayout.json", ""}}};
  SourceFile source{.path = "a.cs", .text = "struct S {\r\n  int é😀, b;\r\n}\r\n"};
  SourceFile configuration{.path = "clrlayout.json", .text = "{\n  \"expect\": []\n}"};
  check::Outcome outcome{.findings = {{.code = Code::ExpectationFailed, .message = "S is too large"}}};
  Diagnostic& finding = outcome.findings.front();
  std::vector<std::string> inputs;

  static SourceLocation rangeOf(const SourceFile& file, std::string_view text) {
    return {&file, static_cast<std::uint32_t>(file.text.find(text)), static_cast<std::uint32_t>(text.size())};
  }
  TextEdit replacing(std::string_view old, std::string text) const {
    return {source.text.find(old), source.text.find(old) + old.size(), std::move(text)};
  }
  std::string output(std::string_view format) { return render(format, {outcome, files, inputs}); }
  json result() { return json::parse(output("sarif"))["runs"][0]["results"][0]; }
  json place() { return result()["locations"][0]["physicalLocation"]; }
};

struct RangeCase {
  std::string name;
  std::string text;
  json region;
  std::string annotation;
};

class RangeTest : public OneFindingTest, public testing::WithParamInterface<RangeCase> {};

TEST_P(RangeTest, CountsUtf16UnitsInEveryEncoding) {
  finding.location = rangeOf(source, GetParam().text);
  for (const Encoding encoding : {Encoding::Utf8, Encoding::Utf8WithBom, Encoding::Utf16BigEndian}) {
    source.encoding = encoding;
    EXPECT_EQ(place()["region"], GetParam().region);
    EXPECT_THAT(output("github"), StartsWith("::error file=a.cs," + GetParam().annotation + ",title="));
  }
}

INSTANTIATE_TEST_SUITE_P(Ranges, RangeTest,
                         testing::ValuesIn(std::vector<RangeCase>{
                             {"OnlyTheStart", "", regionOf(1, 1, 1, 11), "line=1,col=1"},
                             {"OneWord", "struct", regionOf(1, 1, 1, 7), "line=1,col=1,endColumn=6"},
                             {"WideCharacters", "é😀", regionOf(2, 7, 2, 10), "line=2,col=7,endColumn=9"},
                             {"AfterWideCharacters", "b", regionOf(2, 12, 2, 13), "line=2,col=12,endColumn=12"},
                             {"WithItsLineEnd", "b;\r\n", regionOf(2, 12, 3, 1), "line=2,col=12,endColumn=13"},
                             {"SeveralLines", "b;\r\n}", regionOf(2, 12, 3, 2), "line=2,endLine=3"},
                         }),
                         test::CaseName());

struct UriCase {
  std::string name;
  /// The file of the finding, if it has one.
  std::string path;
  std::vector<std::string> inputs;
  std::string uri;
};

class UriTest : public OneFindingTest, public testing::WithParamInterface<UriCase> {};

TEST_P(UriTest, NamesAFileAndItsStart) {
  const SourceFile file{.path = GetParam().path};
  if (!file.path.empty()) finding.location = {&file};
  inputs = GetParam().inputs;
  files.write("/a/outside.cs", "");
  files.write("src/b.cs", "");
  EXPECT_EQ(place()["artifactLocation"]["uri"], GetParam().uri);
  EXPECT_EQ(place()["region"], regionOf(1, 1, 1, 1));
}

INSTANTIATE_TEST_SUITE_P(Places, UriTest,
                         testing::ValuesIn(std::vector<UriCase>{
                             {"WholeFile", "src/b.cs", {"a.cs"}, "src/b.cs"},
                             {"Outside", "/usr/a b.h", {}, "file:///usr/a%20b.h"},
                             {"WindowsDrive", "D:/My Code/a.cs", {}, "file:///D:/My%20Code/a.cs"},
                             {"WindowsShare", "//server/share/a.cs", {}, "file://server/share/a.cs"},
                             {"NoFileTakesTheConfiguration", "", {"a.cs", "clrlayout.json"}, "clrlayout.json"},
                             {"NoFileTakesAnInputInTheCheckout", "", {"/a/outside.cs", "src", "src/b.cs"}, "src/b.cs"},
                             {"NoFileAndNoInput", "", {"-"}, "clrlayout"},
                             {"Folder", ".", {".", "src/b.cs", "a.cs"}, "a.cs"},
                         }),
                         test::CaseName());

TEST_F(OneFindingTest, NotesAreShownOnlyWhereThereAreSome) {
  finding.location = rangeOf(source, "S");
  EXPECT_THAT(output("text"), Not(HasSubstr("note")));
  EXPECT_FALSE(result().contains("relatedLocations"));

  finding.notes = {{"the budget is here", rangeOf(configuration, "\"expect\"")}, {"it has no place"}};
  EXPECT_THAT(output("text"),
              HasSubstr("^\n    note: clrlayout.json:2:3: the budget is here\n    note: it has no place\n"));
  const json related = result()["relatedLocations"];
  ASSERT_EQ(related.size(), 2);
  EXPECT_EQ(related[0]["message"]["text"], "the budget is here");
  EXPECT_EQ(related[0]["physicalLocation"]["artifactLocation"]["uri"], "clrlayout.json");
  EXPECT_EQ(related[0]["physicalLocation"]["region"], regionOf(2, 3, 2, 11));
  EXPECT_EQ(related[1]["physicalLocation"], place());
  EXPECT_NE(related[0]["id"], related[1]["id"]);

  finding.notes.resize(2'000);
  EXPECT_EQ(result()["relatedLocations"].size(), 100);
}

TEST_F(OneFindingTest, EditsBecomeASarifFix) {
  finding.fix.description = "make it {smaller}";
  EXPECT_FALSE(result().contains("fixes"));

  source.encoding = Encoding::Utf16LittleEndian;
  finding.fix.files = {{&configuration, {}},
                       {&source, {replacing("", "// {a}\r\n"), replacing(", b", ""), replacing("}\r\n", "};")}}};
  const json fix = result()["fixes"][0];
  EXPECT_EQ(fix["description"]["text"], "make it {{smaller}}");
  ASSERT_EQ(fix["artifactChanges"].size(), 1);
  EXPECT_EQ(fix["artifactChanges"][0]["artifactLocation"]["uri"], "a.cs");
  const json expected{{{"deletedRegion", regionOf(1, 1, 1, 1)}, {"insertedContent", {{"text", "// {a}\r\n"}}}},
                      json::object({{"deletedRegion", regionOf(2, 10, 2, 13)}}),
                      {{"deletedRegion", regionOf(3, 1, 4, 1)}, {"insertedContent", {{"text", "};"}}}}};
  EXPECT_EQ(fix["artifactChanges"][0]["replacements"], expected);
}

TEST_F(OneFindingTest, AFixThatColumnsCannotStateIsLeftOut) {
  source.text = "/* \xA9 */ int a;\r\n";
  for (const TextEdit& edit : {replacing("int", "long"), replacing("", "\xA9")}) {
    finding.fix.files = {{&source, {edit}}};
    EXPECT_FALSE(result().contains("fixes"));
  }
  source.text = "int a;\r\n";
  finding.fix.files = {{&source, {replacing("\n", "")}}};
  EXPECT_FALSE(result().contains("fixes"));
}

TEST_F(OneFindingTest, ASarifMessageHasNoPlaceholderOrLink) {
  finding.message = "{0} is [a](b)";
  EXPECT_EQ(result()["message"]["text"], R"({{0}} is \[a\](b))");
}

class EveryFormatTest : public OneFindingTest, public testing::WithParamInterface<FindingsFormat> {};

TEST_P(EveryFormatTest, NamesTheRuleAndLetsNoControlCharacterOut) {
  source.path = "a\x1b\n::stop.cs";
  finding.location = rangeOf(source, "S");
  finding.message = finding.fix.description = finding.type = "x\x1b[31m\n::error::y";
  finding.notes = {{finding.message}};
  EXPECT_THAT(output(GetParam().name), AllOf(HasSubstr("CL2002"), Not(HasSubstr("\x1b")), Not(HasSubstr("\n::error::")),
                                             Not(HasSubstr("\n::stop"))));
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryFormatTest, testing::ValuesIn(kFindingsFormats), test::CaseName());

}  // namespace
}  // namespace clrlayout::report
