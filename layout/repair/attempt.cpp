// One round serves all subjects, so hundreds of fixes take a few readings. Each subject follows the findings of one
// platform at a time, since two platforms may ask for different cures of one fault. What is left shows in the next
// round.

#include "layout/repair/attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/lexing/lexer.h"
#include "layout/repair/calls/call_changes.h"
#include "layout/repair/constants/constant_changes.h"
#include "layout/repair/fields/field_changes.h"
#include "layout/support/name_list.h"

namespace clrlayout::repair {
namespace {

using native::Discrepancy;

constexpr int kLeastRounds = 2;
constexpr int kMostRounds = 24;
constexpr int kMostRoundsWithoutGain = 4;

/// Spells a subject's findings without their places, which edits shift.
std::string stateOf(const Subject& subject) {
  std::string state;
  for (const Discrepancy* each : subject.open) {
    state += fmt::format("{} {} {} {}\n", nameOf(each->platform.target), nameOf(each->platform.runtime), each->key,
                         each->finding.fix.description);
  }
  return state;
}

/// Groups the findings by platform. A platform whose fixes suit the others comes before one whose fixes may not.
std::vector<std::vector<const Discrepancy*>> findingsByPlatform(const Subject& subject) {
  std::vector<std::vector<const Discrepancy*>> groups;
  for (const Discrepancy* each : subject.open) {
    const auto group =
        std::ranges::find(groups, each->platform, [](const auto& some) { return some.front()->platform; });
    (group != groups.end() ? *group : groups.emplace_back()).push_back(each);
  }
  std::ranges::stable_partition(groups, [](const auto& group) {
    return std::ranges::none_of(group, [](const Discrepancy* each) {
      return each->difference != nullptr && each->difference->remedy.breaksOtherTargets;
    });
  });
  return groups;
}

class RoundPlanner {
 public:
  RoundPlanner(const Reading& reading, Dialects& dialects, bool isFirst, bool isForced)
      : bench_(*reading.snapshot, *reading.result, dialects), fields_(bench_), isFirst_(isFirst), isForced_(isForced) {}

  Round round;

  void plan(const std::string& key, const Subject& subject, Progress& progress) {
    progress.name = subject.name;
    progress.hadError |= subject.firstError() != nullptr;
    progress.declined.reset();
    const std::string state = stateOf(subject);
    if (subject.open.size() < progress.fewestFindings) progress.roundsWithoutGain = 0;
    progress.fewestFindings = std::min(progress.fewestFindings, subject.open.size());
    if (progress.states.contains(state) || progress.roundsWithoutGain >= kMostRoundsWithoutGain) {
      progress.isUnfinished = true;
      return;
    }
    bool isAllMade = true;
    for (const std::vector<const Discrepancy*>& findings : findingsByPlatform(subject)) {
      const bool isChosen = !progress.isUnfinished;
      for (const Discrepancy* each : findings) {
        // The other platforms' findings are answered only for the sake of their words.
        if (!isChosen && (!isFirst_ || progress.answers.find(*each) != nullptr)) continue;
        std::optional<Change> change = answer(*each, progress);
        if (isChosen && change) isAllMade &= make(std::move(*change), key, progress);
      }
    }
    if (!progress.isUnfinished || !isAllMade) return;
    progress.states.insert(state);
    ++progress.roundsWithoutGain;
  }

 private:
  Change propose(const Discrepancy& finding) {
    try {
      switch (finding.kind) {
        case Discrepancy::Kind::Layout: return fields_.changeFor(finding);
        case Discrepancy::Kind::Call: return changeForCall(bench_, finding);
        case Discrepancy::Kind::Constant: return changeForConstant(bench_, finding);
        default: throw Declined{"no edit is known for it", Declined::Advice::Stands};
      }
    } catch (const csharp::ReadFailure& failure) {
      throw Declined{"its declaration cannot be read: " + failure.message};
    }
  }

  std::optional<Change> answer(const Discrepancy& finding, Progress& progress) {
    try {
      Change change = propose(finding);
      if (overlapsItself(change)) throw Declined{"its declaration is written in a way that cannot be edited safely"};
      // The fix of a mere warning must not hold back that of an error.
      if (!isForced_ && progress.hadError && !isErrorByNature(finding) && !change.affectedUses.empty()) {
        throw Declined{wordAffectedUses(change.affectedUses)};
      }
      if (isFirst_) progress.answers.add(finding, {change.description});
      return change;
    } catch (const Declined& declined) {
      if (!progress.declined) progress.declined = declined;
      if (isFirst_) progress.answers.add(finding, {"", declined});
      return std::nullopt;
    }
  }

  /// Returns false if the change has to wait for another round.
  bool make(Change change, const std::string& key, Progress& progress) {
    if (change.edits.empty()) return true;
    progress.isUnfinished = true;
    if (!round.add(change, key)) return false;
    for (const FileEdit& each : change.edits) progress.paths.insert(requestPathOf(*each.file));
    change.edits.clear();
    change.imports.clear();
    progress.changes.push_back(std::move(change));
    return true;
  }

  Workbench bench_;
  FieldChanges fields_;
  bool isFirst_;
  bool isForced_;
};

/// A subject that was sound and now has findings was harmed by another's change, and must not be bent to suit that.
bool isToBeFixed(const std::string& key, const Subjects& original) {
  const auto before = original.find(key);
  return before == original.end() || !before->second.open.empty() || before->second.sound.empty();
}

}  // namespace

const std::string& adviceOf(const Discrepancy& finding) {
  if (finding.difference != nullptr) return finding.difference->fix;
  return finding.callDifference != nullptr ? finding.callDifference->fix : finding.constant->fix;
}

Answers::Key Answers::keyOf(const Discrepancy& finding) {
  return {finding.finding.location.file, finding.finding.location.offset, adviceOf(finding)};
}

const Answers::Answer* Answers::find(const Discrepancy& finding) const {
  const auto found = all_.find(keyOf(finding));
  return found != all_.end() ? &found->second : nullptr;
}

std::set<std::string_view> Answers::descriptions() const {
  std::set<std::string_view> words;
  for (const auto& entry : all_) words.insert(entry.second.description);
  return words;
}

std::string wordAffectedUses(std::span<const std::string> places) {
  return fmt::format("the code at {} may have to change with it (--force applies it all the same)",
                     listFirst(places, 3));
}

Attempt attemptRepairs(Rereader& reader, Dialects& dialects, bool isForced, const Owners& skipped) {
  Attempt attempt{.last = reader.original()};
  for (int count = 0;; ++count) {
    Round round;
    {
      RoundPlanner planner(attempt.last, dialects, count == 0, isForced);
      for (auto& [key, progress] : attempt.progress) progress.isUnfinished = false;
      for (const auto& [key, subject] : *attempt.last.subjects) {
        if (subject.open.empty() || skipped.contains(key) || !isToBeFixed(key, *reader.original().subjects)) continue;
        planner.plan(key, subject, attempt.progress[key]);
      }
      round = std::move(planner.round);
    }
    attempt.isCutShort = !round.empty() && count == reader.affordableReadings(kLeastRounds, kMostRounds);
    if (round.empty() || attempt.isCutShort) return attempt;
    attempt.edits.append(round);
    attempt.last = reader.read(attempt.files());
  }
}

}  // namespace clrlayout::repair
