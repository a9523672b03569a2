#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/versions.h"
#include "layout/check/gate.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::test {

inline constexpr const char* kUsings =
    "using System; using System.Collections.Generic; using System.Runtime.CompilerServices;\n"
    "using System.Runtime.InteropServices;\n";

inline std::string projectFor(const std::string& frameworks) {
  return "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><TargetFrameworks>" + frameworks +
         "</TargetFrameworks></PropertyGroup></Project>";
}

/// Replaces the first `old` in `text`. Throws if there is none, which fails the test.
inline std::string replaced(std::string text, std::string_view old, std::string_view now) {
  return text.replace(text.find(old), old.size(), now);
}

/// What one run of `check` ends with.
struct CheckResult {
  /// The program's exit status.
  int status = 0;
  /// Each is a rule's id and a message.
  std::vector<std::string> findings;
  /// The notes, a line each, or the error.
  std::string text;
};

/// Files in memory, on which `check` runs as the program does. The baseline is "b.json", and "clrlayout.json" is the
/// configuration if it exists.
class Repository {
 public:
  explicit Repository(const Files& contents = {}) : files(contents) {}

  MemoryFileSystem files;
  /// Options such as "CL1002=off", for every run.
  std::vector<std::string> levels;

  /// Replaces "a.cs".
  void setSource(const std::string& source) { files.write("a.cs", kUsings + source); }
  std::string baselineText() const { return files.readText("b.json").text; }
  baseline::Baseline baseline() const { return baseline::readBaseline(files, "b.json"); }

  std::vector<std::string> pinnedTypes() const {
    std::vector<std::string> titles;
    for (const baseline::RecordedType& type : baseline().types) {
      if (type.isPinned()) titles.push_back(type.title());
    }
    return titles;
  }

  /// Runs `check --baseline b.json --fail-on-warnings`.
  CheckResult check(Request request = {}) { return run(std::move(request), check::BaselineMode::Compare); }
  CheckResult update(Request request = {}) { return run(std::move(request), check::BaselineMode::Update); }
  CheckResult prune(Request request = {}) { return run(std::move(request), check::BaselineMode::UpdateAndPrune); }

  /// Runs `diff`. The result lives until the next call.
  const baseline::Versions& diff(const std::string& oldPath, const std::string& newPath, Request request = {}) {
    request.defaultRuntimes = Request::DefaultRuntimes::All;
    Request older = request;
    older.paths = {oldPath};
    request.paths = {newPath};
    versions_.reset();
    return versions_.emplace(store_.emplace(files), std::move(older), std::move(request));
  }

 private:
  std::optional<Store> store_;
  std::optional<baseline::Versions> versions_;

  CheckResult run(Request request, check::BaselineMode mode) {
    Configuration configuration =
        files.exists("clrlayout.json") ? readConfiguration(files, "clrlayout.json") : Configuration{};
    configuration.baseline = "b.json";
    configuration.failsOnWarnings = mode == check::BaselineMode::Compare;
    for (const std::string& level : levels) overrideSeverity(configuration, level);
    request.defaultRuntimes = Request::DefaultRuntimes::All;
    request.shortNames = ShortNames::TypesOfTheInputs;
    configuration.applyTo(request);
    try {
      Store store(files);
      const check::Gate gate(store, std::move(request), std::move(configuration), mode);
      if (gate.newBaseline) files.write("b.json", *gate.newBaseline);
      CheckResult result{.status = gate.outcome.fails() ? 1 : 0};
      for (const Diagnostic& finding : gate.outcome.findings) {
        result.findings.push_back(std::string(ruleOf(finding.code).id) + " " + finding.message);
      }
      for (const std::string& note : gate.outcome.notes) result.text += note + "\n";
      return result;
    } catch (const InputError& error) {
      return {.status = 2, .text = error.where + ": " + error.what()};
    }
  }
};

inline std::ostream& operator<<(std::ostream& stream, const CheckResult& result) {
  return stream << "status " << result.status << ", " << testing::PrintToString(result.findings) << ", " << result.text;
}

inline auto passes() {
  return testing::Field(&CheckResult::status, 0);
}

inline auto failsWith(const std::string& finding) {
  return testing::AllOf(testing::Field(&CheckResult::status, 1),
                        testing::Field(&CheckResult::findings, testing::Contains(testing::HasSubstr(finding))));
}

inline auto says(const std::string& text) {
  return testing::Field(&CheckResult::text, testing::HasSubstr(text));
}

inline auto stopsWith(const std::string& text) {
  return testing::AllOf(testing::Field(&CheckResult::status, 2), says(text));
}

}  // namespace clrlayout::test
