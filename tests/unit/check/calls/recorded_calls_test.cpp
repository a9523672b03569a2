// Holds the engine's refusals to what the real runtimes did, as record.py wrote it down in recorded.txt.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "layout/analysis/native_use.h"
#include "layout/engine/calls/refusal.h"
#include "layout/engine/calls/unsettled_forms.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/support/text.h"
#include "tests/support/input_test.h"

namespace clrlayout::check {
namespace {

struct RecordedRun {
  std::string marshaling;
  /// As recorded.txt names it.
  std::string runtime;

  bool isInBrowser() const { return runtime.ends_with("+mono"); }
  bool isNativeAot() const { return runtime.starts_with("nativeaot"); }
};

/// Each call has a class of its own, and these are their names.
struct Judged {
  std::set<std::string> refused;
  std::set<std::string> unsettled;
};

struct RecordedCall {
  std::string position;
  /// The type, with any MarshalAs before it.
  std::string type;
  std::string declarations;
  char outcome = '?';
};

std::string fillIn(std::string declarations, std::string_view written) {
  const std::size_t end = written.starts_with('[') ? written.find(")] ") + 1 : 0;
  const std::string_view attribute = end == 0 ? "" : written.substr(1, end - 1);
  declarations = test::replacedAll(declarations, "[AS]", attribute.empty() ? "" : fmt::format("[{}]", attribute));
  declarations =
      test::replacedAll(declarations, "[return: AS]", attribute.empty() ? "" : fmt::format("[return: {}]", attribute));
  return test::replacedAll(declarations, "TYPE", written.substr(end == 0 ? 0 : end + 2));
}

std::vector<RecordedCall> callsOf(const RecordedRun& run) {
  const std::string recording = test::readRepositoryFile("tests/unit/check/calls/recorded.txt");
  std::vector<std::vector<std::string_view>> positions;
  std::vector<RecordedCall> calls;
  for (const std::string_view line : split(recording, "\n")) {
    const std::vector<std::string_view> cells = split(line, "\t");
    if (cells[0] == "position") positions.push_back(cells);
    const std::size_t answer = cells[0] == run.marshaling ? cells[2].find(run.runtime + '=') : std::string_view::npos;
    for (std::size_t i = 0; answer != std::string_view::npos && i < positions.size(); ++i) {
      calls.push_back({std::string(positions[i][1]), std::string(cells[1]),
                       fillIn(std::string(positions[i][2]), cells[1]),
                       cells[2].at(answer + run.runtime.size() + 1 + i)});
    }
  }
  return calls;
}

Judged judge(const RecordedRun& run, const std::vector<RecordedCall>& calls) {
  std::string source = "using System; using System.Runtime.InteropServices;\n";
  if (run.marshaling == "disabled") source += "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]\n";
  for (std::size_t i = 0; i < calls.size(); ++i)
    source += fmt::format("class C{} {{ {} }}\n", i, calls[i].declarations);
  test::TestInputs inputs(source);
  inputs.files.write("declarations.cs", test::readRepositoryFile("tests/unit/check/calls/declarations.cs"));
  Request request{.runtimes = {run.runtime.substr(0, run.runtime.find('+'))}, .types = {"Plain"}};
  if (run.isInBrowser()) request.targets = {"browser-wasm"};
  const ProgramView& program = inputs.snapshot(request).programs().front();

  const NativeUses uses(program);
  EXPECT_THAT(uses.unreadable, testing::IsEmpty());
  Judged judged;
  auto& [refused, unsettled] = judged;
  for (const NativeUse& use : uses.parameters) {
    // The delegate D was recorded on its own, and not as an argument of the P/Invoke that leads to it here.
    const TypeDecl* passed = use.declared().type->decl;
    if (passed != nullptr && passed->name == "D") continue;
    if (engine::refusalOf(use.declared(), use.position, *program.engine)) refused.insert(use.import->owner->name);
    if (engine::isUnsettled(use.declared(), {}, use.position, *program.engine))
      unsettled.insert(use.import->owner->name);
  }
  // A call fails for a bad field at any depth, but the survey gives each nested type only once.
  for (const NativeUse& use : uses.parameters) {
    if (use.type == nullptr || use.view != LayoutView::Marshaled) continue;
    const auto isRefused = [](const TypeLayout& type) { return engine::refusalOfFields(type).has_value(); };
    if (NestedWalk(LayoutView::Marshaled).any(*use.type, isRefused)) refused.insert(use.import->owner->name);
  }
  return judged;
}

/// These calls went through when they were recorded, and are reported all the same.
bool isWrongThoughAccepted(const RecordedRun& run, const RecordedCall& call) {
  // The fields arrive in an order that only the runtime knows.
  if (call.type == "Auto[]" || call.type == "(int, int)" || call.type == "WithTuple") return true;
  // These runtimes convert the fields only of an object that exists, and the recorded call passed null.
  const bool convertsLate = run.runtime == "net11.0" || run.runtime.ends_with("mono");
  if (convertsLate && call.type.find("WithList") != std::string::npos) return true;
  if (run.isInBrowser() && call.type.find("[][") != std::string::npos) return true;
  // Mono takes a returned pointer for a managed object, which works only for the null that was recorded.
  return run.runtime.ends_with("mono") && call.position.ends_with("result");
}

class RecordedCalls : public testing::TestWithParam<RecordedRun> {};

INSTANTIATE_TEST_SUITE_P(Runtimes, RecordedCalls,
                         testing::Values(RecordedRun{"runtime", "net6.0"}, RecordedRun{"runtime", "net8.0"},
                                         RecordedRun{"runtime", "net10.0"}, RecordedRun{"runtime", "net11.0"},
                                         RecordedRun{"runtime", "mono"}, RecordedRun{"disabled", "net8.0"},
                                         RecordedRun{"disabled", "net10.0"}, RecordedRun{"disabled", "net11.0"},
                                         RecordedRun{"runtime", "net10.0+mono"},
                                         RecordedRun{"disabled", "net10.0+mono"},
                                         RecordedRun{"runtime", "nativeaot10.0"},
                                         RecordedRun{"disabled", "nativeaot10.0"}),
                         [](const auto& each) {
                           const std::string& runtime = each.param.runtime;
                           return each.param.marshaling + '_' + runtime.substr(0, runtime.find('.')) +
                                  (each.param.isInBrowser() ? "_browser" : "");
                         });

TEST_P(RecordedCalls, AreRefusedAsTheRuntimeRefusedThem) {
  const RecordedRun& run = GetParam();
  const std::vector<RecordedCall> calls = callsOf(run);
  ASSERT_GT(calls.size(), 200U);
  const auto [refused, unsettled] = judge(run, calls);
  std::vector<std::string> missed;
  std::vector<std::string> invented;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const RecordedCall& call = calls[i];
    const bool isRefused = refused.contains(fmt::format("C{}", i));
    const std::string name = fmt::format("{} as {}", call.type, call.position);
    // Mono's own refusals, many of which abort the process, are not all modelled.
    const bool isNoticed = isRefused || unsettled.contains(fmt::format("C{}", i)) || run.runtime == "mono";
    // With marshaling disabled, no P/Invoke takes the delegate, so NativeAOT has compiled no entry for it.
    const bool lacksEntry = run.isNativeAot() && run.marshaling == "disabled" && call.position.starts_with("callback");
    if (call.outcome == 'x' && !isNoticed && !lacksEntry) missed.push_back(name);
    if (call.outcome == '.' && isRefused && !isWrongThoughAccepted(run, call) && !run.isNativeAot())
      invented.push_back(name);
  }
  EXPECT_EQ(fmt::format("{}", fmt::join(missed, "; ")), "");
  EXPECT_EQ(fmt::format("{}", fmt::join(invented, "; ")), "");
}

}  // namespace
}  // namespace clrlayout::check
