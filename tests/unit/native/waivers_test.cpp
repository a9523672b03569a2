// Waivers, comments and the baseline's memory of a comparison, through the gate as `check` and `crosscheck` run it.
#include <fmt/core.h>

#include "layout/check/header_gate.h"
#include "layout/native/waivers/option_syntax.h"
#include "tests/unit/baseline/repository.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

constexpr const char* kBackend =
    "struct Keep { public int X; } struct Backend { public int Version; public nint Read; public nint Handle; }";
constexpr const char* kBackendHeader = "struct backend { int version; void *read; }; struct keep { int x; };";
constexpr const char* kGrownHeader =
    "struct backend { int version; void *odb; void *open; void *read; }; struct keep { int x; };";

class WaiverTest : public ClangTest {
 protected:
  /// `settings` goes into the `crosscheck` section, and `others` beside it.
  void configure(std::string_view header, std::string_view settings = "", std::string_view others = "") {
    repository.files.write(
        "clrlayout.json",
        fmt::format(R"({{"targets": ["win-x86", "linux-x64"], {} "crosscheck": {{{} "headers": ["{}"]}}}})", others,
                    settings, writeFile("a.h", header)));
  }

  /// Runs `check` without a baseline, and spells each finding as "severity id message".
  std::vector<std::string> findings(Request given = {}) {
    const Configuration configuration = readConfiguration(repository.files, "clrlayout.json");
    configuration.applyTo(given);
    Store store(repository.files);
    return spell(check::Gate(store, given, configuration, check::BaselineMode::Compare).outcome);
  }

  std::vector<std::string> crosscheckFindings() {
    const Configuration configuration = readConfiguration(repository.files, "clrlayout.json");
    Request given;
    configuration.applyTo(given);
    Store store(repository.files);
    const Snapshot snapshot(store, given);
    return spell(check::HeaderGate(snapshot, configuration, configuration.crosscheck).outcome);
  }

  test::Repository repository;

 private:
  static std::vector<std::string> spell(const check::Outcome& outcome) {
    std::vector<std::string> spelt;
    spelt.reserve(outcome.findings.size());
    for (const Diagnostic& each : outcome.findings) {
      spelt.push_back(fmt::format("{} {} {} {}", nameOf(each.severity), ruleOf(each.code).id, each.message,
                                  describePlatforms(each.platforms)));
    }
    return spelt;
  }
};

TEST_F(WaiverTest, StopsHoldingWhenTheDifferenceChanges) {
  repository.setSource(kBackend);
  configure(kBackendHeader, R"("waive": ["Backend"],)", R"("baseline": "b.json",)");
  EXPECT_THAT(repository.update().text, HasSubstr("pinned newly waived differences of Backend"));
  EXPECT_THAT(repository.check().findings, IsEmpty());
  EXPECT_THAT(crosscheckFindings(), IsEmpty());

  writeFile("a.h", kGrownHeader);
  EXPECT_EQ(repository.check().status, 1);
  EXPECT_THAT(crosscheckFindings(), testing::Contains(HasSubstr("its waiver was written for something else")));
  repository.update();
  EXPECT_THAT(repository.check().findings, IsEmpty());
}

TEST_F(WaiverTest, DoesNotSpreadToATargetOrATypeThatMatched) {
  repository.setSource("struct A { public int n; } struct B { public int n; }");
  configure("struct A { long n; }; struct B { int n; };", R"("waive": ["*"],)");
  repository.update();
  writeFile("a.h", "struct A { long long n; }; struct B { int n; };");
  EXPECT_THAT(repository.check().findings, ElementsAre(StartsWith("CL3001")));
  writeFile("a.h", "struct A { long n; }; struct B { float n; };");
  EXPECT_THAT(repository.check().findings, ElementsAre(AllOf(StartsWith("CL3001"), HasSubstr("B does not match"))));
}

TEST_F(WaiverTest, CanListWhatItAccepts) {
  repository.setSource("struct A { public int n; }");
  const char* waiver = R"("waive": [{"type": "A", "reason": "bits", "accepts": ["representation n i4@0:f4@0"]}],)";
  configure("struct A { float n; };", waiver);
  EXPECT_THAT(findings(), IsEmpty());
  configure("struct A { double n; };", waiver);
  EXPECT_THAT(findings(), ElementsAre(StartsWith("error CL3001")));
}

TEST_F(WaiverTest, IsReportedWhereNothingPinsIt) {
  repository.setSource(kBackend);
  configure(kBackendHeader, R"("waive": ["Backend"],)");
  EXPECT_THAT(findings(), ElementsAre(StartsWith("note CL3004")));
  writeFile("a.h", kGrownHeader);
  EXPECT_THAT(findings(), ElementsAre(StartsWith("warning CL3004")));
}

TEST_F(WaiverTest, CoversOneFieldAndSomeTargets) {
  constexpr const char* kSource = "struct S { public int A, B; }";
  constexpr const char* kHeader = "struct S { float a, b; };";
  request.targets = {"win-x64", "linux-x64"};
  const auto open = [&](std::initializer_list<std::string_view> texts) {
    CrosscheckOptions options;
    for (const std::string_view text : texts) options.waivers.push_back(parseWaiver(text));
    std::vector<std::string> left;
    for (const Discrepancy& each : check(kSource, kHeader, options).discrepancies) {
      if (each.isExcused()) continue;
      left.push_back(fmt::format("{} {}", each.difference->nativeField->name, nameOf(each.platform.target)));
    }
    return left;
  };
  EXPECT_THAT(open({"S.A"}), ElementsAre("b win-x64", "b linux-x64"));
  EXPECT_THAT(open({"S.a", "global::S.b@win-x64: a reason"}), ElementsAre("b linux-x64"));
  EXPECT_THAT(open({"S@linux-x64"}), ElementsAre("a win-x64", "b win-x64"));
}

TEST_F(WaiverTest, CarriesToAHolderOnlyIfItMovesNothing) {
  constexpr const char* kSource = "struct In { int a; } struct Mid { In i; } struct Out { Mid m; int z; }";
  const auto fails = [&](std::string_view fields) {
    return check(
               kSource,
               fmt::format("struct In {{ {} }}; struct Mid {{ struct In i; }}; struct Out {{ struct Mid m; int z; }};",
                           fields),
               {.waivers = {{"In"}}})
        .fails();
  };
  EXPECT_FALSE(fails("float a;"));
  EXPECT_TRUE(fails("int a, b;"));
}

TEST_F(WaiverTest, IsReportedWhenStaleUnlessTheRunIsPartial) {
  repository.setSource("struct A { public int n; public int m; }");
  configure("struct A { int n, m; };", R"("waive": ["A"],)");
  EXPECT_THAT(findings(), ElementsAre(StartsWith("warning CL3003")));
  EXPECT_THAT(findings({.targets = {"win-x86"}}), IsEmpty());
  configure("struct A { float n; int m; };", R"("waive": [{"type": "A", "field": "m"}],)");
  EXPECT_THAT(findings(), ElementsAre(StartsWith("error CL3001"), StartsWith("warning CL3003")));
}

TEST_F(WaiverTest, CommentsAndIgnoreCountInBothCommands) {
  repository.setSource("struct S {\n public int a; // clrlayout-ignore CL3001: bits\n public int b;\n}");
  configure("struct S { float a; int b; };");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(crosscheckFindings(), IsEmpty());

  configure("struct S { float a, b; };", "", R"("ignore": [{"rule": "CL3001", "type": "S", "targets": "win-x86"}],)");
  const auto onLinuxOnly = ElementsAre(AllOf(HasSubstr("'b'"), HasSubstr("linux-x64"), Not(HasSubstr("win-x86"))));
  EXPECT_THAT(findings(), onLinuxOnly);
  EXPECT_THAT(crosscheckFindings(), onLinuxOnly);
}

TEST_F(WaiverTest, AMapCanBeForSomeTargets) {
  repository.setSource("struct S { public nint n; }");
  configure("struct narrow { int n; }; struct wide { long long n; };",
            R"("map": {"S": [{"native": "narrow", "targets": ["win-x86"]}, "wide"]},)");
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(WaiverTest, ALostPairFailsTheGateUntilTheBaselineIsUpdated) {
  repository.setSource("struct Keep { public int X; } struct DeviceInfo { public int Id, Rate; }");
  configure("struct keep { int x; }; struct device_info { int id, rate; };");
  repository.update();
  writeFile("a.h", "struct keep { int x; }; struct gadget { char name[64]; int id; double rate; };");
  EXPECT_THAT(repository.check().findings,
              ElementsAre(AllOf(StartsWith("CL3002"), HasSubstr("DeviceInfo was compared with device_info"))));

  // An update that leaves the type out does not speak for it.
  repository.update({.types = {"Keep"}});
  EXPECT_EQ(repository.check().status, 1);
  EXPECT_THAT(repository.update().text, HasSubstr("dropped comparisons with the headers of DeviceInfo"));
  EXPECT_EQ(repository.check().status, 0);
}

TEST_F(WaiverTest, ASkippedTypeStaysLostUntilItIsWaived) {
  repository.setSource("struct Keep { public int X; } struct Info { public int Id, Rate; }");
  configure("struct keep { int x; }; struct info { int id, rate; };");
  repository.update();
  constexpr const char* kOpaque = "struct keep { int x; }; struct info;";
  configure(kOpaque);
  repository.update();
  EXPECT_THAT(repository.check().findings, ElementsAre(StartsWith("CL3002")));
  configure(kOpaque, R"("waive": ["Info"],)");
  repository.update();
  EXPECT_THAT(repository.check().findings, IsEmpty());
}

TEST_F(WaiverTest, LosingTheHeadersFailsTheGate) {
  repository.setSource("struct Keep { public int X; }");
  configure("struct keep { int x; };");
  repository.update();
  repository.files.write("clrlayout.json", R"({"targets": ["win-x86", "linux-x64"]})");
  EXPECT_THAT(repository.check().findings, ElementsAre(HasSubstr("no header is configured")));
  repository.update();
  EXPECT_THAT(repository.check().findings, IsEmpty());
}

TEST_F(WaiverTest, AnUnresolvedTypeFailsOnlyIfItBearsOnTheHeaders) {
  configure("struct p { int x; }; struct q { int x; };");
  repository.setSource("struct P { public int X; } class Service { Some.Package.Logger log; }");
  EXPECT_THAT(crosscheckFindings(), IsEmpty());
  repository.setSource("struct P { public int X; } struct Other { Some.Package.Id id; }");
  EXPECT_THAT(crosscheckFindings(), ElementsAre(StartsWith("warning CL1002")));
  repository.setSource("struct P { public int X; } struct Q { Some.Package.Id id; }");
  EXPECT_THAT(crosscheckFindings(), ElementsAre(StartsWith("error CL1002")));
  configure("struct p { int x; }; void f(struct p);");
  repository.setSource("struct P { public int X; }" + imports({"void f(Missing m)"}));
  EXPECT_THAT(crosscheckFindings(), testing::Contains(StartsWith("error CL3002")));
}

TEST_F(WaiverTest, NamesTypesAsTheTypeOptionDoes) {
  constexpr const char* kSource = "namespace A.B { struct Foo { int a; } class Outer { public struct In { int a; } } }";
  constexpr const char* kHeader = "struct Foo { long a; }; struct In { long a; };";
  for (const std::string pattern : {"B.*", "global::A.B.Foo", "A.B.Outer+In", "Outer.In"}) {
    request.types = {pattern};
    std::vector<std::string> named;
    for (const Comparison& each : check(kSource, kHeader).comparisons) named.push_back(each.record->name);
    request.types = {};
    std::vector<std::string> waived;
    for (const Comparison& each : check(kSource, kHeader, {.waivers = {parseWaiver(pattern)}}).comparisons) {
      if (each.isWaived) waived.push_back(each.record->name);
    }
    EXPECT_THAT(named, Not(IsEmpty())) << pattern;
    EXPECT_EQ(named, waived) << pattern;
  }
}

TEST(WaiverSyntaxTest, ReadsEachPart) {
  const Waiver waiver = parseWaiver("global::N.@event.Size@win-x86,win-x64: see https://example.org");
  EXPECT_EQ(waiver.type, "global::N.@event.Size");
  EXPECT_THAT(waiver.targets, ElementsAre(Target::WinX86, Target::WinX64));
  EXPECT_EQ(waiver.reason, "see https://example.org");
  EXPECT_THAT(parseMapping("S=ns::s@linux-arm").targets, ElementsAre(Target::LinuxArm));
  EXPECT_EQ(parseMapping("S=ns::s@linux-arm").nativeType, "ns::s");
  for (const char* wrong : {"S@", "S@amiga", ": why"}) EXPECT_THROW(parseWaiver(wrong), InputError) << wrong;
  EXPECT_THROW(parseMapping("S"), InputError);
}

}  // namespace
}  // namespace clrlayout::native
