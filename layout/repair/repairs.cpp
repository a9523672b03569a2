#include "layout/repair/repairs.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/repair/verdicts.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::Discrepancy;

constexpr std::int64_t kMostComparisonsForAdvice = 20'000;
constexpr std::size_t kMostFindingsWithEdits = 256;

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

/// Puts a subject's fix into words for each of its findings.
class FixWording {
 public:
  explicit FixWording(const Settlement& settlement)
      : settlement_(settlement),
        repair_(settlement.repair),
        made_(repair_.descriptions.begin(), repair_.descriptions.end()) {}

  std::string wordsFor(const Discrepancy& finding) {
    const bool isFirst = !contains(platforms_, finding.platform);
    if (isFirst) platforms_.push_back(finding.platform);
    const Answers::Answer* answer = settlement_.answers.find(finding);
    const bool isCured = repair_.status != Repair::Status::Declined && isErrorByNature(finding);
    if (answer != nullptr && answer->declined && !isCured) {
      const auto& [reason, fate] = *answer->declined;
      if (fate == Declined::Advice::Refuted) return "none is known, because " + reason;
      return fate == Declined::Advice::Stands ? adviceOf(finding) : annotated(adviceOf(finding), reason);
    }
    if (settlement_.isRefuted) {
      return isAdviceForAPerson(finding) ? adviceOf(finding) : "none passed verification, because " + repair_.reason;
    }
    const std::string own = answer != nullptr ? answer->description : "";
    if (repair_.status == Repair::Status::Declined)
      return annotated(own.empty() ? adviceOf(finding) : own, repair_.reason);
    const std::string words = wordVerified(own, isFirst);
    return repair_.status == Repair::Status::Withheld ? annotated(words, repair_.reason) : words;
  }

 private:
  /// The first finding also tells of the changes that none asked for, since only a later round showed the need.
  std::string wordVerified(const std::string& own, bool isFirst) const {
    if (made_.empty()) return own.empty() ? "none of its own, since the other fixes remove it" : own;
    if (!made_.contains(own)) return joinSteps(repair_.descriptions);
    if (!isFirst) return own;
    const std::set<std::string_view> asked = settlement_.answers.descriptions();
    std::vector<std::string> steps{own};
    std::ranges::copy_if(repair_.descriptions, std::back_inserter(steps),
                         [&](const std::string& each) { return !asked.contains(each); });
    return joinSteps(steps);
  }

  const Settlement& settlement_;
  const Repair& repair_;
  std::set<std::string_view> made_;
  std::vector<Platform> platforms_;
};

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
    FixWording wording(settlement);
    const std::vector<const Discrepancy*>& findings = subject->second.open;
    for (const Discrepancy* each : findings) {
      std::string words = wording.wordsFor(*each);
      Fix& fix = result.discrepancies[static_cast<std::size_t>(each - result.discrepancies.data())].finding.fix;
      // All findings have the same edits, which are too many to repeat where there are hundreds of each.
      if (findings.size() <= kMostFindingsWithEdits || each == findings.front()) fix.files = settlement.edits;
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
  if (!options.areEditsWanted && countComparisons(result) > kMostComparisonsForAdvice) {
    result.notes.emplace_back(
        "Fixes: not verified in a binding of this size (--type, --format diff and --write verify them).");
    return {};
  }
  Rereader reader(result, snapshot, request, comparing, options);
  Verdicts verdicts = settleRepairs(reader, request, options);
  putIntoFindings(verdicts, *reader.original().subjects, result);

  Repairs repairs{.files = std::move(verdicts.files), .assumesUnsafe = verdicts.assumesUnsafe};
  for (auto& [key, settlement] : verdicts.settlements) repairs.subjects.push_back(std::move(settlement.repair));
  std::ranges::stable_sort(repairs.subjects, {}, [](const Repair& each) {
    return std::pair(each.location.file != nullptr ? std::string_view(each.location.file->path) : "",
                     each.location.offset);
  });
  const std::vector<const SourceFile*> sources = snapshot.sourceFiles();
  const auto lacksSource = [&](const Repair& each) {
    return each.status == Repair::Status::Declined && each.location.file != nullptr &&
           !contains(sources, each.location.file);
  };
  if (std::ranges::any_of(repairs.subjects, lacksSource)) {
    result.notes.emplace_back("Fixes: not verified where the C# source is not among the inputs.");
  }
  return repairs;
}

}  // namespace clrlayout::repair
