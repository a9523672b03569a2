#include "layout/check/gate.h"

#include <fmt/core.h>

#include <set>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/narrowing.h"
#include "layout/check/baseline_findings.h"
#include "layout/check/rules/context.h"
#include "layout/check/suppressions.h"
#include "layout/diagnostics/rules.h"
#include "layout/model/type_pattern.h"
#include "layout/platform/platform_names.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {

Gate::Gate(Store& store, Request request, Configuration configuration, BaselineMode mode)
    : files_(store.files()),
      request_(std::move(request)),
      configuration_(std::move(configuration)),
      mode_(mode),
      baselineFile_{.path = configuration_.baseline} {
  loadBaseline();
  // A baseline records one framework for each runtime, so it cannot judge net8.0-windows beside net8.0.
  if (!baselineFile_.path.empty()) request_.properties.erase(project::kBuiltFramework);
  if (stored_) {
    request_.fallbackRuntimes = baseline::runtimesOf(stored_->platforms);
    request_.fallbackRuntimesOrigin = baselineFile_.path;
  }
  RuleContext context(snapshot_.emplace(store, request_), request_, configuration_);
  snapshot_->requireTypes();
  outcome = {.typeCount = std::ssize(snapshot_->types()),
             .platforms = snapshot_->platforms(),
             .notes = snapshot_->platformNotes(),
             .threshold = configuration_.failsOnWarnings ? Severity::Warning : Severity::Error};
  if (configuration_.file) outcome.notes.insert(outcome.notes.begin(), "Configuration: " + configuration_.file->path);

  std::unordered_set<const TypeLayout*> askedAbout = checkExpectations(context, configuration_);
  if (!baselineFile_.path.empty()) {
    const std::vector<TypeEntry> types = typesForBaseline(context);
    for (const TypeEntry& entry : types) {
      if (!configuration_.baselineTypes.empty()) askedAbout.insert(entry.layouts.begin(), entry.layouts.end());
    }
    current_ = baseline::recordLayouts(*snapshot_, types);
    if (mode_ == BaselineMode::Compare) compareWithBaseline(context);
  }
  checkLoading(context, askedAbout);
  checkNativeCalls(context);
  checkDeclarations(context);
  checkAcrossRuntimes(context);
  std::set<Code> advice;
  for (const Rule& rule : allRules()) {
    if (rule.level == RuleLevel::Advice && severityOf(rule.code, Severity::Note)) advice.insert(rule.code);
  }
  if (!advice.empty()) giveAdvice(context, [&](Code code) { return advice.contains(code); });
  if (!configuration_.crosscheck.headers.empty()) compareWithHeaders(context);

  weigh(context.found.sorted(outcome.platforms));
  if (mode_ == BaselineMode::Update) prepareUpdate();
}

std::vector<std::string> Gate::inputPaths() const {
  std::vector<std::string> paths = snapshot_->inputPaths();
  paths.insert(paths.end(), headerPaths_.begin(), headerPaths_.end());
  if (configuration_.file) paths.push_back(configuration_.file->path);
  if (!baselineFile_.path.empty()) paths.push_back(baselineFile_.path);
  return paths;
}

void Gate::loadBaseline() {
  const std::string& path = baselineFile_.path;
  if (path.empty()) {
    if (mode_ == BaselineMode::Compare) return;
    throw InputError("--update-baseline needs a file: pass --baseline, or name one in the configuration");
  }
  if (mode_ == BaselineMode::Compare) {
    if (!files_.exists(path)) {
      throw InputError(fmt::format("the baseline {} does not exist\nAdd --update-baseline to write it.", path));
    }
    stored_ = baseline::readBaseline(files_, path);
    return;
  }
  if (files_.sizeOf(path) == 0) return;
  if (!baseline::isBaseline(files_, path)) {
    throw InputError(
        fmt::format("{} is not a baseline, so it will not be overwritten\nDelete it, or choose another name.", path));
  }
  try {
    stored_ = baseline::readBaseline(files_, path);
  } catch (const InputError&) {
    // An update is the way out of a merge conflict in the file, but one for some types needs the others from it.
    if (!request_.types.empty()) throw;
  }
}

std::vector<TypeEntry> Gate::typesForBaseline(RuleContext& context) {
  std::vector<TypeEntry> types;
  std::set<const TypeLayout*> seen;
  for (const ConfiguredType& pattern : configuration_.baselineTypes) {
    for (TypeEntry& entry : typesMatching(context, pattern)) {
      if (seen.insert(entry.layouts.front()).second) types.push_back(std::move(entry));
    }
  }
  if (!configuration_.baselineTypes.empty()) return types;
  types = snapshot_->types();
  if (stored_ && !context.isNarrowed) baseline::addNamedTypes(types, *snapshot_, *stored_);
  return types;
}

void Gate::compareWithBaseline(RuleContext& context) {
  baseline::keepPlatforms(*stored_, request_, baselineFile_.path);
  if (context.isNarrowed) baseline::keepNamedTypes(*stored_, request_.types, current_);
  diff = baseline::compare(*stored_, current_);
  for (const Diagnostic& finding : baselineFindings(*diff, {&baselineFile_})) context.found.add(finding);
  outcome.notes.push_back(
      fmt::format("Baseline: {} in {} unchanged.", counted(diff->unchanged, "type"), baselineFile_.path));
}

void Gate::prepareUpdate() {
  const auto hidesLayouts = [&](const Diagnostic& finding) {
    constexpr std::array kCodes{Code::SyntaxError, Code::Unresolved, Code::ExpectationUnmatched};
    return finding.severity == Severity::Error && contains(kCodes, finding.code);
  };
  if (current_.types.empty() || (stored_ && std::ranges::any_of(outcome.findings, hidesLayouts))) {
    if (!outcome.fails()) throw InputError("no type is left for the baseline");
    outcome.notes.push_back(
        fmt::format("Baseline: {} was not written, since layouts are missing.", baselineFile_.path));
    return;
  }
  if (stored_ && !request_.types.empty()) {
    if (stored_->platforms != current_.platforms) {
      throw InputError(fmt::format("{} is for {}\nAn update with --type must be for the same platforms.",
                                   baselineFile_.path, describePlatforms(stored_->platforms)));
    }
    baseline::keepTypes(*stored_, [&](const baseline::RecordedType& type) {
      return type.role != baseline::RecordedType::Role::Nested && !baseline::isNamed(type, request_.types, current_);
    });
    baseline::mergeTypes(current_, *stored_);
  } else if (stored_ && !request_.targets.empty() && request_.targetsOrigin.empty()) {
    baseline::mergeOtherTargets(current_, *stored_, parseTargets(request_.targets));
  }
  io::Sink text;
  baseline::writeBaseline(text, current_);
  newBaseline = std::move(text.buffer);
  outcome.notes.push_back(
      fmt::format("Baseline: wrote {} to {}.", counted(std::ssize(current_.types), "type"), baselineFile_.path));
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
