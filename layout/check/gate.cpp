#include "layout/check/gate.h"

#include <fmt/core.h>

#include <set>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/narrowing.h"
#include "layout/check/baseline_findings.h"
#include "layout/check/rules.h"
#include "layout/check/suppressions.h"
#include "layout/check/survey.h"
#include "layout/io/files.h"
#include "layout/io/text.h"
#include "layout/workspace/lists.h"
#include "layout/workspace/platform_names.h"

namespace clrlayout::check {

Gate::Gate(Request request, Configuration configuration, BaselineMode mode)
    : request_(std::move(request)),
      configuration_(std::move(configuration)),
      mode_(mode),
      baselineFile_{.path = configuration_.baseline} {
  loadBaseline();
  if (stored_) {
    request_.fallbackRuntimes = baseline::runtimesOf(stored_->platforms);
    request_.fallbackRuntimesOrigin = baselineFile_.path;
  }
  Survey survey(workspace_.emplace(request_), request_);
  outcome = {.typeCount = std::ssize(workspace_->types),
             .platforms = workspace_->platforms,
             .notes = workspace_->platformNotes,
             .threshold = configuration_.failsOnWarnings ? Severity::Warning : Severity::Error};
  if (configuration_.file) outcome.notes.insert(outcome.notes.begin(), "Configuration: " + configuration_.file->path);

  std::unordered_set<const TypeLayout*> askedAbout = checkExpectations(survey, configuration_);
  if (!baselineFile_.path.empty()) {
    const std::vector<TypeEntry> types = typesForBaseline(survey);
    for (const TypeEntry& entry : types) {
      if (!configuration_.baselineTypes.empty()) askedAbout.insert(entry.layouts.begin(), entry.layouts.end());
    }
    current_ = baseline::takeSnapshot(*workspace_, types);
    if (mode_ == BaselineMode::Compare) compareWithBaseline(survey);
  }
  checkLoading(survey, askedAbout);
  checkNativeCalls(survey);
  checkDeclarations(survey);
  checkAcrossRuntimes(survey);
  std::set<std::string_view> advice;
  for (const Rule& rule : allRules()) {
    if (isAdvice(rule.code) && severityOf(rule.code, Severity::Note)) advice.insert(rule.code.id);
  }
  if (!advice.empty()) giveAdvice(survey, [&](Code code) { return advice.contains(code.id); });
  if (!configuration_.crosscheck.headers.empty()) compareWithHeaders(survey);

  weigh(survey.found.sorted(outcome.platforms));
  if (mode_ == BaselineMode::Update) prepareUpdate();
}

std::vector<std::string> Gate::inputPaths() const {
  std::vector<std::string> paths = workspace_->inputPaths();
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
  std::error_code error;
  const bool exists = std::filesystem::exists(io::toPath(path), error);
  if (mode_ == BaselineMode::Compare) {
    if (!exists && !error) {
      throw InputError(fmt::format("the baseline {} does not exist\nAdd --update-baseline to write it.", path));
    }
    stored_ = baseline::readBaseline(path);
    return;
  }
  if (!std::filesystem::is_regular_file(io::toPath(path), error) || std::filesystem::is_empty(io::toPath(path), error))
    return;
  if (!baseline::isBaseline(path)) {
    throw InputError(
        fmt::format("{} is not a baseline, so it will not be overwritten\nDelete it, or choose another name.", path));
  }
  try {
    stored_ = baseline::readBaseline(path);
  } catch (const InputError&) {
    // An update is the way out of a merge conflict in the file, but one for some types needs the others from it.
    if (!request_.types.empty()) throw;
  }
}

std::vector<TypeEntry> Gate::typesForBaseline(Survey& survey) {
  std::vector<TypeEntry> types;
  std::set<const TypeLayout*> seen;
  for (const TypePattern& pattern : configuration_.baselineTypes) {
    for (TypeEntry& entry : typesMatching(survey, pattern)) {
      if (seen.insert(entry.layouts.front()).second) types.push_back(std::move(entry));
    }
  }
  if (!configuration_.baselineTypes.empty()) return types;
  types = workspace_->types;
  if (stored_ && !survey.isNarrowed) baseline::addNamedTypes(types, *workspace_, *stored_);
  return types;
}

void Gate::compareWithBaseline(Survey& survey) {
  baseline::keepPlatforms(*stored_, request_, baselineFile_.path);
  if (survey.isNarrowed) baseline::keepNamedTypes(*stored_, request_.types, current_);
  diff = baseline::compare(*stored_, current_);
  for (const Diagnostic& finding : baselineFindings(*diff, {&baselineFile_})) survey.found.add(finding);
  outcome.notes.push_back(
      fmt::format("Baseline: {} in {} unchanged.", counted(diff->unchanged, "type"), baselineFile_.path));
}

void Gate::prepareUpdate() {
  const auto hidesLayouts = [&](const Diagnostic& finding) {
    constexpr std::array kCodes{codes::kSyntaxError, codes::kUnresolved, codes::kExpectationUnmatched};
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
    baseline::keepTypes(*stored_, [&](const baseline::TypeSnapshot& type) {
      return type.role != baseline::TypeSnapshot::Role::Nested && !baseline::isNamed(type, request_.types, current_);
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

void Gate::compareWithHeaders(Survey& survey) {
  native::CrosscheckOptions options = configuration_.crosscheck;
  options.namedTypesOnly = survey.isNarrowed;
  options.jobs = request_.jobs;
  const native::CrosscheckResult result = native::crosscheck(*workspace_, options);
  for (const Diagnostic& finding : native::findingsOf(result, *workspace_)) survey.found.add(finding);
  headerPaths_ = result.inputPaths;
  std::set<std::string_view> compared;
  for (const native::Comparison& comparison : result.comparisons) {
    if (comparison.verdict != native::Verdict::Skipped) compared.insert(comparison.type->type->decl->fullName);
  }
  outcome.notes.push_back(fmt::format("Headers: {} compared, {} without a partner.",
                                      counted(std::ssize(compared), "type"), result.unpaired.size()));
}

std::optional<Severity> Gate::severityOf(Code code, Severity usual) const {
  if (const auto set = configuration_.severities.find(code.id); set != configuration_.severities.end())
    return set->second;
  return configuration_.advises || !isAdvice(code) ? std::optional(usual) : std::nullopt;
}

void Gate::weigh(std::vector<Diagnostic> findings) {
  const Suppressions suppressions(workspace_->sourceFiles());
  for (Diagnostic& finding : findings) {
    const std::optional<Severity> severity = severityOf(finding.code, finding.severity);
    if (!severity) continue;
    const auto exempts = [&](const Exemption& each) {
      return each.code == finding.code && !finding.type.empty() && baseline::namesType(each.type, finding.type);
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
