#include "layout/check/baseline_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/narrowing.h"
#include "layout/baseline/recorder.h"
#include "layout/baseline/update.h"
#include "layout/check/baseline_findings.h"
#include "layout/check/baseline_notes.h"
#include "layout/check/baseline_unpinned.h"
#include "layout/check/header_gate.h"
#include "layout/check/other_inputs.h"
#include "layout/check/rules/context.h"
#include "layout/native/waivers/recorded_pairs.h"
#include "layout/platform/platform_names.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"
#include "layout/workspace/own_platforms.h"

namespace clrlayout::check {
namespace {

using baseline::RecordedType;

/// Only the command line narrows a run. A list in the configuration says which platforms there are, so taking one out
/// of it is how a platform is dropped.
class AskedPlatforms {
 public:
  explicit AskedPlatforms(const Request& request) {
    if (request.targetsOrigin.empty()) targets_ = parseTargetFilter(request.targets);
    if (request.runtimesOrigin.empty()) runtimes_ = parseRuntimeFilter(request.runtimes);
  }

  bool has(Platform platform) const {
    return (targets_.empty() || contains(targets_, platform.target)) &&
           (runtimes_.empty() || contains(runtimes_, platform.runtime));
  }

 private:
  std::vector<Target> targets_;
  std::vector<Runtime> runtimes_;
};

/// These are the readers' own diagnostics, which no setting or comment has lowered. With `--type`, the snapshot makes
/// a warning of an error that touches none of the named types, and that one matters only if a type has vanished.
bool syntaxMayHideTypes(const Snapshot& snapshot, const baseline::Update& update) {
  return std::ranges::any_of(snapshot.diagnostics(), [&](const Diagnostic& each) {
    return each.code == Code::SyntaxError && (each.severity == Severity::Error || update.dropsAnything());
  });
}

/// An entry names its program only once two programs declare its name. So when a run on one project meets an entry
/// without a program, and another project has a type of that name too, the entry may be either's. Unless the run agrees
/// with it, it is kept as the other project's, which loses nothing: if that is wrong, the next full check says so.
baseline::Baseline withSharedNamesAssigned(baseline::Baseline stored, const baseline::Baseline& current,
                                           OtherInputs& others) {
  for (RecordedType& old : stored.types) {
    const std::span<const RecordedType> now = current.named(old.name);
    if (!old.program.empty() || old.role != RecordedType::Role::Listed || now.size() != 1) continue;
    const auto agrees = [&](Platform platform) {
      const baseline::TypeOnPlatform* before = old.on(platform);
      return before != nullptr && before->managed == now.front().on(platform)->managed;
    };
    if (std::ranges::none_of(now.front().platforms(), agrees)) old.program = others.otherProgramDeclaring(now.front());
  }
  return stored;
}

}  // namespace

BaselineCheck::BaselineCheck(const io::FileSystem& files, std::string path, BaselineMode mode)
    : file_{.path = std::move(path)}, mode_(mode) {
  if (mode == BaselineMode::Compare) {
    if (!files.exists(file_.path)) {
      throw InputError(fmt::format("the baseline {} does not exist\nAdd --update-baseline to write it.", file_.path));
    }
    stored_ = baseline::readBaseline(files, file_.path);
  } else if (files.sizeOf(file_.path) > 0) {
    if (!baseline::isBaseline(files, file_.path)) {
      throw InputError(fmt::format(
          "{} is not a baseline, so it will not be overwritten\nDelete it, or choose another name.", file_.path));
    }
    stored_ = baseline::readBaselineToUpdate(files, file_.path);
  }
}

void BaselineCheck::offerRuntimes(Request& request) const {
  if (!stored_) return;
  request.fallbackRuntimes = baseline::runtimesOf(stored_->platforms);
  request.fallbackRuntimesOrigin = file_.path;
  if (mode_ == BaselineMode::Compare) request.recordedPlatforms = stored_->platforms;
}

std::vector<TypeEntry> BaselineCheck::record(RuleContext& context, const Request& request,
                                             std::optional<std::span<const ConfiguredType>> patterns) {
  std::vector<TypeEntry> types;
  if (!patterns) {
    types = context.snapshot.types();
    if (stored_) baseline::addNamedTypes(types, context.snapshot, *stored_, request.types);
  }
  std::set<const TypeLayout*> seen;
  for (const ConfiguredType& pattern : patterns.value_or(std::span<const ConfiguredType>())) {
    std::vector<TypeEntry> matching = typesMatching(context, pattern);
    if (matching.empty() && !context.isNarrowed && unmatchedPattern_.empty()) unmatchedPattern_ = pattern.text;
    for (TypeEntry& entry : matching) {
      if (seen.insert(entry.layouts.front()).second) types.push_back(std::move(entry));
    }
  }
  current_ = baseline::recordLayouts(context.snapshot, types);
  const baseline::Baseline* compared = mode_ == BaselineMode::Compare ? &stored_.value() : nullptr;
  for (const Diagnostic& finding : findUnpinnedValues(current_, compared, {&file_})) context.found.add(finding);
  return types;
}

baseline::Diff BaselineCheck::compare(RuleContext& context, const Request& request, OtherInputs& others,
                                      Outcome& outcome) {
  invariant(stored_.has_value(), "a comparison has read its baseline");
  baseline::keepPlatforms(*stored_, request, file_.path);
  const bool isPart = others.isRunOnPart();
  std::int64_t leftOut = 0;
  if (isPart || context.isNarrowed) {
    const baseline::TypeFilter isAskedFor(request.types, current_);
    baseline::keepTypes(*stored_, [&](const RecordedType& type) {
      if (!isAskedFor(type)) return false;
      if (!isPart) return true;
      // A type that no input declares any more may have been in this part, so it counts as gone.
      const bool isOutside = type.isPinned() && others.declares(type);
      leftOut += isOutside ? 1 : 0;
      return type.isPinned() && !isOutside;
    });
  }
  baseline::Diff diff = baseline::compare(*stored_, current_);
  if (isPart) std::erase_if(diff.onlyBefore, [&](Platform platform) { return others.haveTypesOn(platform); });

  // Version 1 of the file is from a release that had only the usual platforms, so nobody has left the newer out.
  if (stored_->countTypesWithoutFacts() > 0) {
    const auto newer = std::ranges::stable_partition(diff.onlyAfter, [](Platform each) { return isUsual(each); });
    if (!newer.empty()) {
      outcome.notes.push_back(fmt::format("Baseline: {} is older than {}; --update-baseline pins those too.",
                                          file_.path, describePlatforms({newer.begin(), newer.end()})));
    }
    diff.onlyAfter.erase(newer.begin(), newer.end());
  }

  for (const Diagnostic& finding : baselineFindings(diff, {&file_})) context.found.add(finding);
  outcome.notes.push_back(fmt::format("Baseline: {} in {} unchanged.", counted(diff.unchanged, "type"), file_.path));
  if (leftOut > 0) {
    outcome.notes.push_back(
        fmt::format("Baseline: {} in other configured inputs not compared.", counted(leftOut, "type")));
  }
  if (auto note = baseline::noteOnMissingFacts(*stored_, file_.path)) outcome.notes.push_back(std::move(*note));
  return diff;
}

std::optional<std::string> BaselineCheck::update(const Snapshot& snapshot, const Request& request, OtherInputs& others,
                                                 const native::CrosscheckResult& headers, Outcome& outcome) const {
  const bool prunes = mode_ == BaselineMode::UpdateAndPrune;
  const AskedPlatforms platforms(request);
  const baseline::TypeFilter isAskedFor(request.types, current_);
  const baseline::Coverage coverage{
      .coversType =
          [&](const RecordedType& type, Platform platform) {
            return prunes ||
                   (platforms.has(platform) && isAskedFor(type) && !others.isRunOnPart() && !others.mayDeclare(type));
          },
      .coversPlatform =
          [&](Platform platform) {
            return prunes || (platforms.has(platform) && request.types.empty() && !others.isRunOnPart());
          }};
  const baseline::Baseline stored = withSharedNamesAssigned(stored_.value_or(baseline::Baseline{}), current_, others);
  baseline::Update update = baseline::updateBaseline(stored, current_, coverage);
  update.baseline.headers = native::updateRecord(stored.headers, headers, [&](const std::string& name, Platform each) {
    return coverage.coversPlatform(each) && coverage.coversType({.name = name}, each);
  });

  std::optional<UpdateRefusal> refusal;
  if (stored_ && syntaxMayHideTypes(snapshot, update)) {
    refusal = {UpdateRefusal::Cause::SyntaxError, {}};
  } else if (!update.unknownTypes.empty()) {
    refusal = {UpdateRefusal::Cause::UnknownLayouts, update.unknownTypes};
  } else if (stored_ && !unmatchedPattern_.empty()) {
    refusal = {UpdateRefusal::Cause::UnmatchedPattern, {unmatchedPattern_}};
  } else if (!update.damagedTypes.empty()) {
    refusal = {UpdateRefusal::Cause::DamagedEntries, update.damagedTypes};
  } else if (update.baseline.types.empty()) {
    refusal = {UpdateRefusal::Cause::NoTypes, {}};
  }
  if (refusal) {
    if (!outcome.fails()) throw InputError(describe(*refusal, file_.path, "\n"));
    outcome.notes.push_back("Baseline: " + describe(*refusal, file_.path, ". "));
    return std::nullopt;
  }
  std::ranges::move(notesOn(update, file_.path), std::back_inserter(outcome.notes));
  std::ranges::move(notesOnUpdate(stored.headers, update.baseline.headers), std::back_inserter(outcome.notes));
  io::Sink text;
  baseline::writeBaseline(text, update.baseline);
  return std::move(text.buffer);
}

}  // namespace clrlayout::check
