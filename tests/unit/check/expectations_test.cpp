// Tests the rules about the configuration's expectations, and about types that are unresolved or fail to load.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "layout/check/gate.h"
#include "layout/diagnostics/grouping.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::check {
namespace {

/// Runs the gate on one source file with one configuration, on all targets.
class ConfiguredGate {
 public:
  ConfiguredGate(const std::string& source, const std::string& configuration, Request request = {})
      : inputs_({{"a.cs", "using System; using System.Runtime.InteropServices;\n" + source},
                 {"lib/shared.cs", "namespace Lib { public struct Slot { long a; } }"},
                 {"clrlayout.json", configuration}}) {
    Configuration read = readConfiguration(inputs_.files, "clrlayout.json");
    request.paths = {"a.cs"};
    read.applyTo(request);
    gate_.emplace(inputs_.store, std::move(request), std::move(read), BaselineMode::Compare);
  }

  const std::vector<Diagnostic>& findings() const { return gate_->outcome.findings; }
  std::vector<std::string> ids() const { return test::idsOf(findings()); }
  bool fails() const { return gate_->outcome.fails(); }

 private:
  test::TestInputs inputs_;
  std::optional<Gate> gate_;
};

constexpr const char* kExpectedTypes = R"(namespace Demo;
struct Inner { public byte A; public int B; }
struct Packet { public int Id; public Inner Inner; public int Count { get; set; } }
struct Handle { public IntPtr Value; }
struct Flags { public bool On; public byte Level; }
class Node { public long Key; }
class Orphan : Missing { }
[StructLayout(LayoutKind.Sequential, Size = 8)] struct Cell { nint Value; }
struct Row { Cell First; }
struct Order { Guid Id; System.Collections.Generic.Dictionary<int, Range> Lines; })";

std::string expecting(const std::string& expectation, const std::string& more = "") {
  return fmt::format(R"({{"references": "lib", "rules": {{"CL2101": "off"}}, "expect": [{}]{}}})", expectation, more);
}

struct ExpectationCase {
  std::string name;
  std::string expectation;
  /// A part of the first finding's message, or nothing for an expectation that holds.
  std::string message;
};

class ConfiguredExpectation : public testing::TestWithParam<ExpectationCase> {};

TEST_P(ConfiguredExpectation, HoldsOrSaysWhyNot) {
  const ConfiguredGate gate(kExpectedTypes, expecting(GetParam().expectation));
  ASSERT_EQ(gate.fails(), !GetParam().message.empty()) << testing::PrintToString(gate.ids());
  ASSERT_EQ(gate.findings().empty(), GetParam().message.empty());
  if (gate.fails()) {
    EXPECT_THAT(gate.findings().front().message, testing::HasSubstr(GetParam().message));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Facts, ConfiguredExpectation,
    testing::ValuesIn(std::vector<ExpectationCase>{
        {"Everything", R"({"type": "Packet", "size": 16, "maxSize": 16, "blittable": true, "sameOnAllTargets": true,
                           "offsets": {"Inner.B": 8, "Count": 12}})"},
        {"SomeTargets", R"({"type": "Handle", "size": 4, "targets": ["win-x86", "linux-arm"], "noPadding": true})"},
        {"Marshaled",
         R"({"type": "Demo.Flags", "layout": "marshaled", "size": 8, "offsets": {"Level": 4}, "blittable": false})"},
        {"OnTheHeap", R"({"type": "Node", "maxSize": 24})"},
        {"Size", R"({"type": "Packet", "size": 12})", "takes 16 bytes, and must take 12"},
        {"Budget", R"({"type": "Pack*", "maxSize": 15})", "over its budget of 15"},
        {"HeapBudget", R"({"type": "Node", "maxSize": 16, "targets": "win-x64"})", "24 bytes on the heap"},
        {"Offset", R"({"type": "Packet", "offsets": {"Inner": 8}})", "Inner is at offset 4, and must be at 8"},
        {"NoSuchField", R"({"type": "Packet", "offsets": {"Id.X": 0}})", "has no field Id.X"},
        {"NestedPadding", R"({"type": "Packet", "noPadding": true})", "3 bytes at offset 1 of Inner"},
        {"Blittable", R"({"type": "Flags", "blittable": true})", "On is a bool"},
        {"NotBlittable", R"({"type": "Inner", "blittable": false})", "is expected not to be"},
        {"FieldDiffers", R"({"type": "Handle", "sameOnAllTargets": true})", "differs from win-x86 in its field Value"},
        {"NestedDiffers", R"({"type": "Row", "sameOnAllTargets": true})", "in a nested struct"},
        {"NoMarshaledLayout", R"({"type": "Node", "layout": "marshaled", "size": 8})", "has no marshaled layout"},
        {"Unresolved", R"({"type": "Orphan", "maxSize": 100})", "Missing"},
        {"Misspelt", R"({"type": "Packte", "size": 16})", "no type matches"},
        {"GlobOfNothing", R"({"type": "Vk*", "size": 16})", "no type matches"},
        {"OtherRuntime", R"({"type": "Packet", "size": 16, "runtimes": "mono"})",
         "none of this expectation's platforms"},
    }),
    test::CaseName());

// Each refused name is one that the framework or a reference has, and that the user's own type may have had.
INSTANTIATE_TEST_SUITE_P(Names, ConfiguredExpectation,
                         testing::ValuesIn(std::vector<ExpectationCase>{
                             {"FullName", R"({"type": "System.Drawing.Point", "maxSize": 99})"},
                             {"FullNameInReference", R"({"type": "Lib.Slot", "maxSize": 99})"},
                             {"Keywords", R"json({"type": "(byte, long)?", "maxSize": 99})json"},
                             {"GenericOverOwnType", R"({"type": "List<Packet>", "maxSize": 99})"},
                             {"HeldInAField", R"({"type": "Guid", "maxSize": 99})"},
                             {"HeldAsATypeArgument", R"({"type": "Dictionary<Range, int>", "maxSize": 99})"},
                             {"Point", R"({"type": "Point", "maxSize": 99})", "no type matches"},
                             {"Vector", R"({"type": "Vector3", "maxSize": 99})", "no type matches"},
                             {"InSystem", R"({"type": "Index", "maxSize": 99})", "no type matches"},
                             {"InReference", R"({"type": "Slot", "maxSize": 99})", "no type matches"},
                             {"AsArgument", R"({"type": "List<Point>", "maxSize": 99})", "no type matches"},
                             {"BesideOwnArgument", R"({"type": "Dictionary<Point, Packet>", "maxSize": 99})",
                              "no type matches"},
                             {"AsElement", R"({"type": "Point[2]", "maxSize": 99})", "no type matches"},
                             {"Generic", R"({"type": "Stack<int>", "maxSize": 99})", "no type matches"},
                         }),
                         test::CaseName());

TEST(ExpectationsTest, AShortNameOfTheFrameworkIsToldItsFullName) {
  const ConfiguredGate gate(kExpectedTypes, expecting(R"({"type": "Point", "size": 8})"));
  ASSERT_THAT(gate.ids(), testing::ElementsAre("CL2003"));
  EXPECT_THAT(gate.findings().front().fix.description, testing::HasSubstr("System.Drawing.Point"));
}

TEST(ExpectationsTest, AFailureNamesItsPlatformsAndItsField) {
  const ConfiguredGate size(kExpectedTypes, expecting(R"({"type": "Handle", "size": 8})"));
  EXPECT_EQ(describePlatforms(size.findings().at(0).platforms), "win-x86, linux-arm on net10.0");
  const ConfiguredGate blittable(kExpectedTypes, expecting(R"({"type": "Flags", "blittable": true})"));
  EXPECT_EQ(toString(blittable.findings().at(0).location), "a.cs:6:28");
}

TEST(ExpectationsTest, OnlyNamedTypesAndTheirPartsCount) {
  const std::string configuration = expecting(R"({"type": "Inner", "size": 1})");
  EXPECT_FALSE(ConfiguredGate(kExpectedTypes, configuration, {.types = {"Handle"}}).fails());
  EXPECT_TRUE(ConfiguredGate(kExpectedTypes, configuration, {.types = {"Packet"}}).fails());
}

TEST(ExpectationsTest, TheConfigurationSilencesOrLowersAFailure) {
  const ConfiguredGate ignoring(kExpectedTypes,
                                expecting(R"({"type": "Demo.*", "maxSize": 8, "targets": "win-x86"})", R"(, "ignore": [
      {"rule": "CL2002", "type": "Node"}, {"rule": "CL2002", "type": "Or*"}, {"rule": "CL1002", "type": "*"}])"));
  ASSERT_EQ(ignoring.findings().size(), 1);
  EXPECT_EQ(ignoring.findings().front().type, "Demo.Packet");

  const std::string lowered = R"({"expect": [{"type": "S", "size": 1}], "rules": {"expectation-failed": "warning"})";
  EXPECT_FALSE(ConfiguredGate("struct S { int a; }", lowered + "}").fails());
  EXPECT_TRUE(ConfiguredGate("struct S { int a; }", lowered + R"(, "failOnWarnings": true})").fails());
}

TEST(LoadingTest, UnresolvedClassesCountOnlyWhenAskedAbout) {
  const std::string source = "class A : Missing { } class B { Other o; } struct Fine { int a; }";
  const ConfiguredGate gate(source, "{}");
  ASSERT_THAT(gate.ids(), testing::ElementsAre("CL2101"));
  EXPECT_THAT(gate.findings().front().message, testing::HasSubstr("2 classes"));
  EXPECT_THAT(ConfiguredGate(source, "{}", {.types = {"B"}}).ids(), testing::ElementsAre("CL1002"));
  EXPECT_THAT(ConfiguredGate(source, "{}", {.types = {"Fine"}}).ids(), testing::IsEmpty());
}

TEST(LoadingTest, AFloodOfUnresolvedStructsIsCounted) {
  std::string source;
  for (int i = 0; i < 25; ++i) source += fmt::format("struct S{0} {{ M{0} m; }}\n", i);
  const ConfiguredGate gate(source, "{}");
  std::vector<Diagnostic> findings = gate.findings();
  EXPECT_EQ(findings.size(), 25);
  foldRepeats(findings);
  ASSERT_EQ(findings.size(), 20);
  EXPECT_THAT(findings.back().message, testing::HasSubstr("and 5 more"));
}

TEST(LoadingTest, AGenericDefinitionThatNoTypeArgumentCanSaveIsReported) {
  const ConfiguredGate gate(R"(
      [StructLayout(LayoutKind.Explicit)] struct Union<T> { [FieldOffset(0)] int a; }
      class Outer<T> { [StructLayout(LayoutKind.Explicit)] struct Nested { [FieldOffset(0)] int a; } }
      struct Fine<T> { T a; Gone g; }
      struct Plain { int a; })",
                            "{}");
  ASSERT_THAT(gate.ids(), testing::ElementsAre("CL1001", "CL1001"));
  EXPECT_THAT(gate.findings()[0].message, testing::StartsWith("Union<T> fails to load"));
  EXPECT_EQ(gate.findings()[1].type, "Outer`1+Nested");
}

}  // namespace
}  // namespace clrlayout::check
