// Holds the engine to what the real runtimes answered for the cases in tests/conformance/pins and
// tests/conformance/reported. `./dev oracle pin` records the former.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"
#include "tests/unit/engine/recorded_answers.h"

namespace clrlayout {
namespace {

using test::Answer;
using testing::IsEmpty;

/// One case on one of its platforms.
struct Pin {
  std::string name;
  std::string caseName;
  /// The platform as the oracle names it, such as "net10.0-linux-x64".
  std::string measuredOn;
  std::string source;
};

void PrintTo(const Pin& pin, std::ostream* out) {
  *out << pin.caseName << " on " << pin.measuredOn;
}

std::string wordAt(std::string_view text, std::size_t start) {
  const std::string_view rest = text.substr(start);
  return {rest.begin(), std::ranges::find_if(rest, [](unsigned char c) { return std::isalnum(c) == 0; })};
}

std::vector<Pin> readPins() {
  constexpr std::string_view kHeading = "// on: ";
  constexpr std::string_view kNamespace = "\nnamespace ";
  std::vector<Pin> pins;
  for (const std::string& path : test::sourcesIn("tests/conformance/pins")) {
    const std::string file = test::readRepositoryFile(path);
    for (std::size_t at = file.find(kHeading); at != std::string::npos; at = file.find(kHeading, at + 1)) {
      const std::string text = file.substr(at, file.find(kHeading, at + 1) - at);
      const std::string caseName = wordAt(text, text.find(kNamespace) + kNamespace.size());
      const std::string platforms = text.substr(kHeading.size(), text.find('\n') - kHeading.size());
      for (const std::string_view platform : split(platforms, " \r")) {
        std::string name = fmt::format("{}_{}", caseName, platform);
        std::ranges::replace_if(name, [](char c) { return c == '.' || c == '-'; }, '_');
        pins.push_back({name, caseName, std::string(platform), text});
      }
    }
  }
  return pins;
}

/// .NET Core 2.0 and 3.1 stand in for .NET Framework.
Platform platformOf(const Pin& pin) {
  const std::size_t dash = pin.measuredOn.find('-');
  const std::string runtime = pin.measuredOn.substr(0, dash);
  return {findTarget(pin.measuredOn.substr(dash + 1)).value(),
          runtime.starts_with("netcoreapp") ? Runtime::Net48 : findRuntime(runtime).value()};
}

Request requestFor(const Pin& pin) {
  const Platform platform = platformOf(pin);
  return {.targets = {std::string(nameOf(platform.target))}, .runtimes = {std::string(nameOf(platform.runtime))}};
}

std::map<std::string, Answer> answersFor(const Pin& pin) {
  static const std::vector<Answer> all = test::readAnswers("tests/conformance/pins/answers.jsonl");
  std::map<std::string, Answer> byType;
  for (const Answer& answer : all) {
    if (answer.at("case") == pin.caseName && answer.at("platform") == pin.measuredOn) {
      byType.emplace(answer.at("type").get<std::string>(), answer);
    }
  }
  return byType;
}

class PinTest : public testing::TestWithParam<Pin> {};

TEST_P(PinTest, TheEngineAgreesWithTheRuntime) {
  // These cases are about the marshaled layouts that the engine declines to predict.
  const std::set<std::string> unpredictable{"SharedNativeLayout.OfString",
                                            "SharedNativeLayout.OfInline",
                                            "ReorderedBlittableClass.Holder",
                                            "MonoFields.Aborts",
                                            "AotExtendedLayouts.OfBadFlag",
                                            "MonoExtendedLayouts.OnlyStatic",
                                            "MonoExtendedLayouts.Struct",
                                            "MonoExtendedLayouts.Union",
                                            "MonoExtendedLayouts.WithTuple",
                                            "AotExplicitReferences.MisalignedInside",
                                            "AotExplicitReferences.OnRefStruct",
                                            "AotExplicitReferences.SmallAtFour",
                                            "AotExplicitReferences.MisalignedRefStruct"};
  // The engine declines these shapes, where the runtime may refuse them.
  const std::set<std::string> declined{"AotNestedStatics.TwoLevels", "MonoInlineArrayLimits.InStruct"};
  test::TestInputs inputs(GetParam().source);
  const Snapshot& snapshot = inputs.snapshot(requestFor(GetParam()));
  const std::map<std::string, Answer> answers = answersFor(GetParam());
  ASSERT_THAT(snapshot.types(), testing::Not(IsEmpty()));
  for (const TypeEntry& entry : snapshot.types()) {
    EXPECT_TRUE(answers.contains(entry.name)) << entry.name << " is not recorded: run ./dev oracle pin";
  }
  for (const auto& [name, answer] : answers) {
    const TypeLayout& type = *snapshot.find(name).at(0).layouts.at(0);
    if (declined.contains(name) && test::isRefusal(answer)) {
      EXPECT_TRUE(type.error && type.error->kind == LayoutError::Kind::Unresolved);
      continue;
    }
    EXPECT_THAT(test::differencesFrom(answer, type), IsEmpty()) << name;
    EXPECT_EQ(type.marshaledUnknown.has_value(), !type.error && unpredictable.contains(name)) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Pins, PinTest, testing::ValuesIn(readPins()), test::CaseName());

std::vector<Pin> pinsOfGenericDefinitions() {
  std::vector<Pin> pins = readPins();
  std::erase_if(pins, [](const Pin& pin) { return pin.source.find(" Uses") == std::string::npos; });
  return pins;
}

class GenericDefinitionTest : public testing::TestWithParam<Pin> {};

TEST_P(GenericDefinitionTest, FailsWhereTheRuntimeRefusesItsInstantiation) {
  test::TestInputs inputs(GetParam().source);
  const ProgramView& program = inputs.snapshot(requestFor(GetParam())).programs().front();
  const std::map<std::string, Answer> answers = answersFor(GetParam());
  int failures = 0;
  for (const TypeDecl* decl : program.modules.front()->types()) {
    if (!decl->isGeneric()) continue;
    const Answer& answer = answers.at(fmt::format("{}.Uses{}", decl->nameSpace, withoutArity(decl->name)));
    EXPECT_EQ(program.engine->loadFailureOfDefinition(*decl).has_value(), test::isRefusal(answer)) << decl->fullName;
    failures += test::isRefusal(answer) ? 1 : 0;
  }
  EXPECT_GT(failures, 0);
}

INSTANTIATE_TEST_SUITE_P(Pins, GenericDefinitionTest, testing::ValuesIn(pinsOfGenericDefinitions()), test::CaseName());

TEST(PinCitationTest, TheEngineCitesEveryCaseAndNoOther) {
  constexpr std::string_view kCitation = "pin:";
  std::set<std::string> cited;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::repositoryPath("layout/engine"))) {
    if (!entry.is_regular_file()) continue;
    const std::string text =
        test::readRepositoryFile(relativePath(entry.path().generic_string(), CLRLAYOUT_SOURCE_DIR));
    for (std::size_t at = text.find(kCitation); at != std::string::npos; at = text.find(kCitation, at + 1)) {
      cited.insert(wordAt(text, at + kCitation.size()));
    }
  }
  std::set<std::string> cases;
  for (const Pin& pin : readPins()) cases.insert(pin.caseName);
  EXPECT_THAT(cited, testing::ContainerEq(cases));
}

/// Each file holds a surprise that someone has reported, and has the answers of .NET 10 on linux-x64 beside it.
class ReportedTest : public testing::TestWithParam<std::string> {};

TEST_P(ReportedTest, TheEngineAgreesWithTheRuntime) {
  test::TestInputs inputs(test::readRepositoryFile(GetParam()));
  const Snapshot& snapshot = inputs.snapshot();
  const std::vector<Answer> answers = test::readAnswers(GetParam().substr(0, GetParam().rfind('.')) + ".jsonl");
  EXPECT_EQ(answers.size(), snapshot.types().size());
  for (const Answer& answer : answers) {
    const TypeLayout& type = *snapshot.find(answer.at("type").get<std::string>()).at(0).layouts.at(0);
    EXPECT_THAT(test::differencesFrom(answer, type), IsEmpty()) << answer.at("type");
    EXPECT_FALSE(type.marshaledUnknown) << answer.at("type");
  }
}

INSTANTIATE_TEST_SUITE_P(Reported, ReportedTest, testing::ValuesIn(test::sourcesIn("tests/conformance/reported")),
                         [](const auto& row) { return std::filesystem::path(row.param).stem().string(); });

TEST(RecordedAnswersTest, EachWrongAnswerIsNoticed) {
  test::TestInputs inputs("struct P { byte a; int b; }");
  const TypeLayout& type = inputs.layoutOf("P");
  for (const char* wrong : {R"({"size":5})", R"({"heapSize":32})", R"({"fields":[["a",0],["b",1]]})",
                            R"({"marshaled":null})", R"({"blittable":false})", R"({"equalsComparesBits":true})",
                            R"({"error":"TypeLoadException"})", R"({"crashed":"marshal"})"}) {
    EXPECT_EQ(test::differencesFrom(Answer::parse(wrong), type).size(), 1U) << wrong;
  }
}

}  // namespace
}  // namespace clrlayout
