#include "layout/check/gate.h"

#include <algorithm>
#include <set>

#include "layout/baseline/empty_inputs.h"
#include "layout/check/header_gate.h"
#include "layout/check/other_inputs.h"
#include "layout/check/rules/context.h"
#include "layout/check/silencer.h"
#include "layout/diagnostics/rules.h"
#include "layout/native/crosscheck.h"
#include "layout/workspace/remedy_commands.h"

namespace clrlayout::check {

Gate::Gate(Store& store, Request request, Configuration configuration, BaselineMode mode)
    : request_(std::move(request)), configuration_(std::move(configuration)) {
  if (!configuration_.baseline.empty()) {
    baseline_.emplace(store.files(), configuration_.baseline, mode).offerRuntimes(request_);
    // A baseline records one framework for each runtime, so it cannot judge net8.0-windows beside net8.0.
    request_.properties.erase(project::kBuiltFramework);
  } else if (mode != BaselineMode::Compare) {
    throw InputError("--update-baseline needs a file: pass --baseline, or name one in the configuration");
  }
  RuleContext context(snapshot_.emplace(store, request_), request_, configuration_);
  requireSomethingToCheck(context);
  outcome = {.typeCount = std::ssize(snapshot_->types()),
             .platforms = snapshot_->platforms(),
             .notes = snapshot_->platformNotes(),
             .threshold = configuration_.failsOnWarnings ? Severity::Warning : Severity::Error};
  if (configuration_.file) outcome.notes.insert(outcome.notes.begin(), "Configuration: " + configuration_.file->path);

  const bool pinsChosenTypes = !configuration_.baselineTypes.empty();
  OtherInputs others(*snapshot_, request_, configuration_);
  leaveOutOtherInputs(others);

  std::unordered_set<const TypeLayout*> askedAbout = checkExpectations(context, configuration_);
  if (baseline_ && pinsChosenTypes) {
    for (const TypeEntry& entry : baseline_->record(context, request_, configuration_.baselineTypes)) {
      askedAbout.insert(entry.layouts.begin(), entry.layouts.end());
    }
  } else if (baseline_) {
    baseline_->record(context, request_, std::nullopt);
  }
  if (baseline_ && mode == BaselineMode::Compare) diff = baseline_->compare(context, request_, others, outcome);
  checkLoading(context, askedAbout);
  applyRules(context);
  compareWithHeaders(context, others, mode);

  weigh(context.found.sorted(outcome.platforms));
  if (mode != BaselineMode::Compare) newBaseline = baseline_->update(*snapshot_, request_, others, headers_, outcome);
}

std::vector<std::string> Gate::inputPaths() const {
  std::vector<std::string> paths = snapshot_->inputPaths();
  paths.insert(paths.end(), headers_.inputPaths.begin(), headers_.inputPaths.end());
  if (configuration_.file) paths.push_back(configuration_.file->path);
  if (baseline_) paths.push_back(configuration_.baseline);
  return paths;
}

void Gate::requireSomethingToCheck(const RuleContext& context) const {
  baseline::requireCode(*snapshot_);
  if (!baseline::isLooseWithoutTypes(*snapshot_) || baseline_ || !configuration_.expectations.empty() ||
      !configuration_.crosscheck.headers.empty()) {
    return;
  }
  const auto hasImports = [](const NativeUses& uses) { return !uses.imports.empty(); };
  if (std::ranges::none_of(context.nativeUses, hasImports)) snapshot_->requireTypes();
}

/// A run on part of the configured inputs is not asked about the types of the rest. A name that means no type anywhere
/// stays, and is reported.
void Gate::leaveOutOtherInputs(OtherInputs& others) {
  if ((configuration_.expectations.empty() && configuration_.baselineTypes.empty()) || !others.isRunOnPart()) return;
  std::erase_if(configuration_.expectations,
                [&](const Expectation& each) { return others.aloneMatch(each.type.text); });
  std::erase_if(configuration_.baselineTypes, [&](const ConfiguredType& each) { return others.aloneMatch(each.text); });
}

void Gate::applyRules(RuleContext& context) {
  checkNativeCalls(context);
  checkDeclarations(context);
  checkAcrossRuntimes(context);
  // Advice costs trial layouts, so only the rules that are on are run.
  std::set<Code> advice;
  for (const Rule& rule : allRules()) {
    if (rule.level == RuleLevel::Advice && configuration_.severityOf(rule.code, Severity::Note))
      advice.insert(rule.code);
  }
  if (!advice.empty()) giveAdvice(context, [&](Code code) { return advice.contains(code); });
}

void Gate::compareWithHeaders(RuleContext& context, OtherInputs& others, BaselineMode mode) {
  native::CrosscheckOptions options = configuration_.crosscheck;
  options.recorded = baseline_ ? baseline_->recordedHeaders() : nullptr;
  options.isRecording = mode != BaselineMode::Compare;
  if (options.headers.empty()) {
    if (options.recorded == nullptr || options.isRecording) return;
    if (const auto lost = findLostHeaders(*options.recorded, baseline_->location())) context.found.add(*lost);
    return;
  }
  options.namedTypesOnly = context.isNarrowed;
  options.lacksInputs = options.allowsUnusedNames = others.isRunOnPart();
  options.lacksPlatforms = context.narrowsPlatforms;
  options.jobs = request_.jobs;
  headers_ = native::crosscheck(*snapshot_, options);
  repairWith(configuration_, headers_, *snapshot_, {&request_}, options);
  // `check` has a rule of its own for the parameters that the runtime refuses, with headers or without.
  std::erase_if(headers_.discrepancies, [](const native::Discrepancy& each) {
    return each.callDifference != nullptr && each.callDifference->kind == native::CallDifference::Kind::Refused &&
           !each.callDifference->parameter.empty() && each.call->kind != native::CallComparison::Kind::ComMethod;
  });
  for (const Diagnostic& finding : native::findingsOf(headers_, *snapshot_)) context.found.add(finding);
  outcome.notes.push_back(noteOnComparisons(headers_));
  outcome.notes.insert(outcome.notes.end(), headers_.notes.begin(), headers_.notes.end());
}

void Gate::weigh(std::vector<Diagnostic> findings) {
  const Silencer silencer(*snapshot_, configuration_);
  for (Diagnostic& finding : findings) {
    const Silencer::Fate fate = silencer.weigh(finding);
    if (fate == Silencer::Fate::Silenced) ++outcome.suppressedCount;
    if (fate == Silencer::Fate::Reported) outcome.findings.push_back(std::move(finding));
  }
  addRemedyCommands(outcome.findings, snapshot_->projects(), request_, snapshot_->store().files());
}

}  // namespace clrlayout::check
