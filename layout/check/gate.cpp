#include "layout/check/gate.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/baseline/empty_inputs.h"
#include "layout/check/other_inputs.h"
#include "layout/check/rules/context.h"
#include "layout/check/suppressions.h"
#include "layout/diagnostics/rules.h"
#include "layout/model/type_pattern.h"
#include "layout/native/crosscheck.h"
#include "layout/support/text.h"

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
  if (!configuration_.crosscheck.headers.empty()) compareWithHeaders(context);

  weigh(context.found.sorted(outcome.platforms));
  if (mode != BaselineMode::Compare) newBaseline = baseline_->update(*snapshot_, request_, others, outcome);
}

std::vector<std::string> Gate::inputPaths() const {
  std::vector<std::string> paths = snapshot_->inputPaths();
  paths.insert(paths.end(), headerPaths_.begin(), headerPaths_.end());
  if (configuration_.file) paths.push_back(configuration_.file->path);
  if (baseline_) paths.push_back(configuration_.baseline);
  return paths;
}

void Gate::requireSomethingToCheck(const RuleContext& context) const {
  baseline::requireCode(*snapshot_);
  if (!baseline::isLooseWithoutTypes(*snapshot_) || baseline_ || !configuration_.expectations.empty()) return;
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
    if (rule.level == RuleLevel::Advice && severityOf(rule.code, Severity::Note)) advice.insert(rule.code);
  }
  if (!advice.empty()) giveAdvice(context, [&](Code code) { return advice.contains(code); });
}

void Gate::compareWithHeaders(RuleContext& context) {
  native::CrosscheckOptions options = configuration_.crosscheck;
  options.namedTypesOnly = context.isNarrowed;
  options.jobs = request_.jobs;
  const native::CrosscheckResult result = native::crosscheck(*snapshot_, options);
  for (const Diagnostic& finding : native::findingsOf(result, *snapshot_)) context.found.add(finding);
  headerPaths_ = result.inputPaths;
  std::set<std::string_view> compared;
  for (const native::Comparison& comparison : result.comparisons) {
    if (comparison.verdict != native::Verdict::Skipped) compared.insert(comparison.type->type->decl->fullName);
  }
  outcome.notes.push_back(fmt::format("Headers: {} compared, {} without a partner.",
                                      counted(std::ssize(compared), "type"), result.unpaired.size()));
}

std::optional<Severity> Gate::severityOf(Code code, Severity usual) const {
  if (const auto set = configuration_.severities.find(code); set != configuration_.severities.end()) return set->second;
  return configuration_.advises || ruleOf(code).level != RuleLevel::Advice ? std::optional(usual) : std::nullopt;
}

void Gate::weigh(std::vector<Diagnostic> findings) {
  const Suppressions suppressions(snapshot_->programs());
  for (Diagnostic& finding : findings) {
    const std::optional<Severity> severity = severityOf(finding.code, finding.severity);
    if (!severity) continue;
    const auto exempts = [&](const Exemption& each) {
      return each.code == finding.code && !finding.type.empty() && TypePattern(each.type).matches(finding.type);
    };
    if (suppressions.covers(finding) || std::ranges::any_of(configuration_.exemptions, exempts)) {
      ++outcome.suppressedCount;
      continue;
    }
    finding.severity = *severity;
    outcome.findings.push_back(std::move(finding));
  }
  foldRepeats(outcome.findings);
}

}  // namespace clrlayout::check
