#include "layout/config/configuration.h"

#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct MistakeCase {
  std::string name;
  std::string json;
  std::string message;
};

class Mistake : public testing::TestWithParam<MistakeCase> {};

TEST_P(Mistake, IsRefusedAtItsPlace) {
  const test::MemoryFileSystem files({{"clrlayout.json", GetParam().json}});
  EXPECT_THAT([&] { readConfiguration(files, "clrlayout.json"); },
              testing::Throws<InputError>(
                  testing::AllOf(testing::Property(&InputError::what, HasSubstr(GetParam().message)),
                                 testing::Field(&InputError::where, testing::StartsWith("clrlayout.json:1:")))));
}

INSTANTIATE_TEST_SUITE_P(
    Configuration, Mistake,
    testing::ValuesIn(std::vector<MistakeCase>{
        {"MisspeltKey", R"({"input": ["src"]})", "did you mean 'inputs'"},
        {"UnknownRule", R"({"rules": {"CL9999": "off"}})", "unknown rule 'CL9999'"},
        {"UnknownLevel", R"({"rules": {"CL2106": "fatal"}})", "fatal"},
        {"OneRuleTwice", R"({"rules": {"CL2106": "off", "unstated-width": "error"}})", "the same rule"},
        {"FixedRule", R"({"rules": {"CL2003": "off"}})", "always an error"},
        {"UnknownIgnoredRule", R"({"ignore": [{"rule": "nothing", "type": "S"}]})", "unknown rule"},
        {"UnknownTarget", R"({"targets": ["win-x65"]})", "unknown target"},
        {"SymbolWithValue", R"({"symbols": ["A=1"]})", "has no value"},
        {"MisspeltExpectation", R"({"expect": [{"type": "S", "maxsize": 8}]})", "did you mean 'maxSize'"},
        {"EmptyExpectation", R"({"expect": [{"type": "S", "noPadding": false}]})", "expects nothing"},
        {"EmptyBaseline", R"({"baseline": ""})", "not empty"},
        {"NoHeaders", R"({"crosscheck": {}})", "headers"},
        {"LaterVersion", R"({"schemaVersion": 2})", "version 1 only"},
    }),
    test::CaseName());

TEST(ConfigurationTest, PathsStartFromTheFilesFolder) {
  const test::MemoryFileSystem files({{"ci/api.h", ""}, {"ci/gate.json", R"({
      "inputs": "..\\src", "references": ["lib"], "baseline": {"file": "layouts.json", "types": "Wire.*"},
      "crosscheck": {"headers": ["api.h", "stdio.h"], "compileCommands": "../build", "as": "managed"}})"}});
  const Configuration configuration = readConfiguration(files, "ci/gate.json");
  EXPECT_THAT(configuration.request.paths, ElementsAre("src"));
  EXPECT_THAT(configuration.request.references, ElementsAre("ci/lib"));
  EXPECT_EQ(configuration.baseline, "ci/layouts.json");
  EXPECT_THAT(configuration.crosscheck.headers, ElementsAre("ci/api.h", "stdio.h"));
  EXPECT_EQ(configuration.crosscheck.compileDatabase, "build");
  EXPECT_EQ(configuration.crosscheck.view, LayoutView::Managed);
}

TEST(ConfigurationTest, TheCommandLineReplacesPlatformsAndAddsToSymbols) {
  const test::MemoryFileSystem files(test::Files{
      {"c.json",
       R"({"inputs": "src", "targets": "win-x86", "runtimes": "net8.0", "symbols": "A", "vectorWidth": 16})"}});
  Request request{.targets = {"osx-x64"}, .symbols = {"B"}};
  readConfiguration(files, "c.json").applyTo(request);
  EXPECT_THAT(request.paths, ElementsAre("src"));
  EXPECT_THAT(request.targets, ElementsAre("osx-x64"));
  EXPECT_THAT(request.runtimes, ElementsAre("net8.0"));
  EXPECT_THAT(request.symbols, ElementsAre("B", "A"));
  EXPECT_EQ(std::tuple(request.targetsOrigin, request.runtimesOrigin, request.vectorWidth),
            std::tuple("", "c.json", 16));
}

TEST(ConfigurationTest, TheNearestFileCountsAndTwoAreRefused) {
  const test::MemoryFileSystem files(
      {{"clrlayout.json", "{}"}, {"src/deep/a.cs", ""}, {"lib/clrlayout.json", "{}"}, {"/elsewhere/b.cs", ""}});
  const auto find = [&](const std::vector<std::string>& paths) { return findConfiguration(files, paths); };
  EXPECT_EQ(find({}), "clrlayout.json");
  EXPECT_EQ(find({"src/deep/a.cs"}), "clrlayout.json");
  EXPECT_EQ(find({"lib"}), "lib/clrlayout.json");
  EXPECT_EQ(find({"/elsewhere/b.cs"}), "");
  EXPECT_THAT([&] { find({"src", "lib"}); }, testing::ThrowsMessage<InputError>(HasSubstr("two configurations")));
}

TEST(ConfigurationTest, ARuleIsGivenAnotherSeverityOrTurnedOff) {
  Configuration configuration;
  overrideSeverity(configuration, "unstated-width=error");
  overrideSeverity(configuration, "CL2104=off");
  EXPECT_EQ(configuration.severities.at(Code::UnstatedWidth), Severity::Error);
  EXPECT_EQ(configuration.severities.at(Code::LayoutIgnored), std::nullopt);
  EXPECT_THROW(overrideSeverity(configuration, "CL2104"), InputError);
}

}  // namespace
}  // namespace clrlayout
