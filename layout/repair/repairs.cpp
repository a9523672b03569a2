#include "layout/repair/repairs.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/repair/verdicts.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::Discrepancy;

/// Such advice does not claim to be an edit that suits all targets.
bool isAdviceForAPerson(const Discrepancy& finding) {
  if (finding.difference == nullptr) return false;
  const native::Remedy& remedy = finding.difference->remedy;
  return remedy.breaksOtherTargets || remedy.kind == native::Remedy::Kind::MakeUnion ||
         remedy.kind == native::Remedy::Kind::CoverBits;
}

std::string annotated(std::string_view advice, std::string_view reason) {
  return advice.empty() ? "" : fmt::format("{}. Not applied, because {}", advice, reason);
}

std::string joinSteps(std::span<const std::string> steps) {
  constexpr std::size_t kMostSteps = 4;
  const std::size_t shown = std::min(steps.size(), kMostSteps);
  const std::string rest =
      shown < steps.size() ? fmt::format("; and {}", counted(std::ssize(steps.subspan(shown)), "more change")) : "";
  return fmt::format("{}{}", fmt::join(steps.first(shown), "; then "), rest);
}

/// Puts a subject's fix into words for one of its findings. The first finding also tells of the changes that none asked
/// for, since only a later round showed the need.
std::string wordFix(const Settlement& settlement, const Discrepancy& finding, bool isFirst) {
  const Repair& repair = settlement.repair;
  const Progress::Answer* answer = findAnswer(settlement.answers, finding);
  const bool isCured = repair.status != Repair::Status::Declined && finding.callDifference == nullptr;
  if (answer != nullptr && answer->declined && !isCured) {
    const auto& [reason, fate] = *answer->declined;
    if (fate == Declined::Advice::Refuted) return "none is known, because " + reason;
    return fate == Declined::Advice::Stands ? adviceOf(finding) : annotated(adviceOf(finding), reason);
  }
  if (settlement.isRefuted) {
    return isAdviceForAPerson(finding) ? adviceOf(finding) : "none passed verification, because " + repair.reason;
  }
  const std::string own = answer != nullptr ? answer->description : "";
  if (repair.status == Repair::Status::Declined) return annotated(own.empty() ? adviceOf(finding) : own, repair.reason);

  std::vector<std::string> steps;
  if (contains(repair.descriptions, own) || (repair.descriptions.empty() && !own.empty())) steps.push_back(own);
  const bool tellsAll = steps.empty();
  for (const std::string& each : repair.descriptions) {
    const bool isAnswer = std::ranges::count(settlement.answers, each, &Progress::Answer::description) > 0;
    if (tellsAll || (isFirst && !isAnswer)) steps.push_back(each);
  }
  const std::string words = steps.empty() ? "none of its own, since the other fixes remove it" : joinSteps(steps);
  return repair.status == Repair::Status::Withheld ? annotated(words, repair.reason) : words;
}

/// Maps each finding that has new words to them.
using Wordings = std::map<const void*, std::string>;

void putIntoComparisons(const Wordings& wordings, native::CrosscheckResult& result) {
  const auto reword = [&](auto& each) {
    if (const auto found = wordings.find(&each); found != wordings.end()) each.fix = found->second;
  };
  for (native::Comparison& each : result.comparisons) std::ranges::for_each(each.differences, reword);
  for (native::CallComparison& each : result.functions) std::ranges::for_each(each.differences, reword);
  std::ranges::for_each(result.constants, reword);
}

void putIntoFindings(const Verdicts& verdicts, const Subjects& subjects, native::CrosscheckResult& result) {
  Wordings wordings;
  for (const auto& [key, settlement] : verdicts.settlements) {
    const auto subject = subjects.find(key);
    if (subject == subjects.end()) continue;
    std::vector<Platform> platforms;
    for (const Discrepancy* each : subject->second.open) {
      std::string words = wordFix(settlement, *each, !contains(platforms, each->platform));
      addOnce(platforms, each->platform);
      Fix& fix = result.discrepancies[static_cast<std::size_t>(each - result.discrepancies.data())].finding.fix;
      fix.files = settlement.edits;
      if (words == adviceOf(*each)) continue;
      fix.description = words;
      const void* difference = each->difference;
      if (each->callDifference != nullptr) difference = each->callDifference;
      wordings[each->constant != nullptr ? each->constant : difference] = std::move(words);
    }
  }
  putIntoComparisons(wordings, result);
}

}  // namespace

std::string_view nameOf(Repair::Status status) {
  switch (status) {
    case Repair::Status::Fixed: return "verified";
    case Repair::Status::Withheld: return "withheld";
    case Repair::Status::Declined: break;
  }
  return "declined";
}

std::int64_t Repairs::count(Repair::Status status) const {
  return std::ranges::count(subjects, status, &Repair::status);
}

Repairs repairFindings(native::CrosscheckResult& result, const Snapshot& snapshot, const Request& request,
                       const native::CrosscheckOptions& comparing, const RepairOptions& options) {
  if (comparing.headers.empty() || std::ranges::all_of(result.discrepancies, &Discrepancy::isExcused)) return {};
  Rereader reader(result, snapshot, request, comparing, options);
  Verdicts verdicts = settleRepairs(reader, request, options);
  putIntoFindings(verdicts, *reader.original().subjects, result);

  Repairs repairs{.files = std::move(verdicts.files), .assumesUnsafe = verdicts.assumesUnsafe};
  for (auto& [key, settlement] : verdicts.settlements) repairs.subjects.push_back(std::move(settlement.repair));
  std::ranges::stable_sort(repairs.subjects, {}, [](const Repair& each) {
    return std::pair(each.location.file != nullptr ? std::string_view(each.location.file->path) : "",
                     each.location.offset);
  });
  return repairs;
}

}  // namespace clrlayout::repair
