#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "layout/optimize/plan.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::optimize {

inline const std::string kLooseFields = "byte a; long b; byte c;";
inline const std::string kLoose = "struct S { " + kLooseFields + " }\n";

/// One run of `optimize` over files in memory.
class Optimized {
 public:
  /// The paths default to the current folder. Unless `request` is given, the target is linux-x64.
  explicit Optimized(const test::Files& files, Request given = {.targets = {"linux-x64"}}, RewriteOptions options = {})
      : inputs(files), request(std::move(given)), snapshot(inputs.store, withPaths(request)) {
    options.areTypesNamed = !request.types.empty();
    plan = makePlan(snapshot, request, options);
  }

  explicit Optimized(const std::string& source, Request given = {.targets = {"linux-x64"}}, RewriteOptions options = {})
      : Optimized(test::Files{{"a.cs", source}}, std::move(given), std::move(options)) {}

  test::TestInputs inputs;
  Request request;
  Snapshot snapshot;
  Plan plan;

  /// Finds a type by its own name.
  const Advice& adviceOn(std::string_view type) const {
    const auto isIt = [&](const Advice& each) { return each.entry->layouts.front()->type->decl->name == type; };
    const auto found = std::ranges::find_if(plan.advice, isIt);
    if (found == plan.advice.end()) throw std::out_of_range("no type " + std::string(type));
    return *found;
  }

  /// Gives the kind of a type's obstacle, or else its verdict.
  std::string outcomeOf(std::string_view type) const {
    const Advice& advice = adviceOn(type);
    return std::string(advice.obstacle ? kindOf(*advice.obstacle) : nameOf(advice.verdict));
  }

  /// Gives the new text of the one file that changes, or nothing if none does.
  std::string newText() const { return plan.files.empty() ? "" : plan.files.front().newText(); }

 private:
  static Request withPaths(Request request) {
    if (request.paths.empty()) request.paths = {"."};
    return request;
  }
};

inline RewriteOptions forced() {
  RewriteOptions options;
  options.isForced = true;
  return options;
}

inline Request naming(std::string type) {
  return {.targets = {"linux-x64"}, .types = {std::move(type)}};
}

}  // namespace clrlayout::optimize
