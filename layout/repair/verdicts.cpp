// The rounds make every change that can be made. Each subject is then judged, and the edits of those that cannot be
// written are dropped. The rest are read again, until all that remain pass together:
//
//     first     Point matches; Rect matches, but its file is generated; Mode's new base type breaks Config
//     second    Point and Rect match, and nothing is broken
//     third     Point matches
//
// Where something else got worse, the subjects are halved until the ones that did it are found.

#include "layout/repair/verdicts.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/optimize/guards/guards.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

constexpr int kMostJudgements = 12;
constexpr int kLeastReadingsForBlame = 4;
constexpr int kMostReadingsForBlame = 64;

/// Finds the subjects whose edits do harm, each with a clause that says which.
class Blame {
 public:
  Blame(Rereader& reader, const Attempt& attempt, std::span<const std::string> suspects)
      : reader_(reader), edits_(attempt.edits) {
    if (suspects.empty()) return;
    harm_ = reader.harmOf(attempt.files(), &attempt.last);
    if (!harm_.empty()) search(suspects, *harm_.begin());
  }

  std::map<std::string, std::string> culprits;

 private:
  void search(std::span<const std::string> suspects, const std::string& harm) {
    bool isNarrowed = false;
    if (suspects.size() > 1 &&
        readings_ + 2 <= reader_.affordableReadings(kLeastReadingsForBlame, kMostReadingsForBlame)) {
      readings_ += 2;
      for (const auto half : {suspects.first(suspects.size() / 2), suspects.subspan(suspects.size() / 2)}) {
        const auto isInHalf = [&](const std::string& owner) { return std::ranges::binary_search(half, owner); };
        const std::set<std::string> found = reader_.harmOf(edits_.files(isInHalf), nullptr);
        const auto same = std::ranges::find_first_of(found, harm_);
        if (same == found.end()) continue;
        isNarrowed = true;
        search(half, *same);
      }
    }
    if (isNarrowed) return;
    for (const std::string& key : suspects) {
      culprits[key] = suspects.size() == 1 ? harm : "together with other fixes, " + harm;
    }
  }

  Rereader& reader_;
  const EditLog& edits_;
  std::set<std::string> harm_;
  int readings_ = 0;
};

class Judge {
 public:
  Judge(Rereader& reader, const Request& request, const RepairOptions& options)
      : reader_(reader), original_(reader.original()), dialects_(*original_.snapshot, request), options_(options) {
    for (const SourceFile* file : original_.snapshot->sourceFiles()) inputs_[requestPathOf(*file)] = file;
  }

  Verdicts run() && {
    std::string reason = "the fixes depend on one another in too many ways";
    try {
      Attempt attempt = attemptRepairs(reader_, dialects_, options_.isForced);
      for (int count = 0; count < kMostJudgements; ++count) {
        if (judge(attempt)) return std::move(verdicts_);
        if (attempt.edits.mixesWithOthers(excluded_)) {
          attempt = {};
          attempt = attemptRepairs(reader_, dialects_, options_.isForced, excluded_);
          continue;
        }
        std::erase_if(attempt.progress, [&](const auto& each) { return excluded_.contains(each.first); });
        const std::vector<EditedFile> rest = attempt.files();
        // Only one reading is kept at a time, since each may be large.
        attempt.last = original_;
        if (!rest.empty()) attempt.last = reader_.read(rest);
      }
    } catch (const InputError& error) {
      reason = fmt::format("the edited source could not be compared: {}", error.what());
    }
    for (const auto& [key, subject] : *original_.subjects) {
      if (subject.open.empty() || excluded_.contains(key)) continue;
      verdicts_.settlements[key] = {{subject.name, subject.location, Repair::Status::Declined, reason}, {}, true};
    }
    std::erase_if(verdicts_.settlements,
                  [](const auto& each) { return each.second.repair.status == Repair::Status::Fixed; });
    return std::move(verdicts_);
  }

 private:
  /// Returns true if every edit of the attempt may be written.
  bool judge(const Attempt& attempt) {
    std::erase_if(verdicts_.settlements, [&](const auto& each) { return !excluded_.contains(each.first); });
    const std::size_t excludedBefore = excluded_.size();
    const auto syntaxErrorsOf = [](const Reading& reading) {
      return std::ranges::count(reading.snapshot->diagnostics(), Code::SyntaxError, &Diagnostic::code);
    };
    const bool breaksSyntax = syntaxErrorsOf(attempt.last) > syntaxErrorsOf(original_);
    std::vector<std::string> changed;
    for (const auto& [key, progress] : attempt.progress) {
      if (progress.changes.empty()) continue;
      changed.push_back(key);
      // One syntax error may make every type of its file fail, so then only the search for harm can tell whose it is.
      if (breaksSyntax) continue;
      if (std::string failure = whyItFails(key, attempt); !failure.empty()) refute(key, attempt, std::move(failure));
    }
    // The edits of a subject that fails may do any harm, so the others are judged without them.
    if (excluded_.size() > excludedBefore) return false;
    for (const auto& [key, harm] : Blame(reader_, attempt, changed).culprits) refute(key, attempt, harm);
    if (excluded_.size() > excludedBefore) return false;

    std::map<std::string, std::vector<EditedFile>> edits = attempt.edits.filesByOwner();
    for (const auto& [key, progress] : attempt.progress) {
      Settlement& settlement = verdicts_.settlements[key] = settle(key, attempt);
      if (settlement.repair.status == Repair::Status::Fixed) {
        settlement.edits = std::move(edits[key]);
      } else if (!progress.changes.empty()) {
        excluded_.insert(key);
      }
    }
    if (excluded_.size() > excludedBefore) return false;
    for (const std::string& key : excluded_) {
      // A finding about a struct may have come only from a wrong call.
      const Subject* after = findSubject(attempt.last, key);
      if (after != nullptr && !after->open.empty()) continue;
      Settlement& settlement = verdicts_.settlements.at(key);
      settlement = {{settlement.repair.subject, settlement.repair.location, Repair::Status::Fixed}};
    }
    verdicts_.files = attempt.files();
    for (const auto& [key, progress] : attempt.progress) {
      verdicts_.assumesUnsafe |= std::ranges::any_of(progress.changes, &Change::assumesUnsafe);
    }
    return true;
  }

  /// Gives a settlement that declines the subject, so far without a reason.
  Settlement begin(const std::string& key, const Attempt& attempt) const {
    Settlement settlement{.answers = attempt.progress.at(key).answers};
    settlement.repair.subject = attempt.progress.at(key).name;
    if (const Subject* before = findSubject(original_, key)) settlement.repair.location = before->location;
    return settlement;
  }

  void refute(const std::string& key, const Attempt& attempt, std::string reason) {
    Settlement& settlement = verdicts_.settlements[key] = begin(key, attempt);
    settlement.repair.reason = std::move(reason);
    settlement.isRefuted = true;
    excluded_.insert(key);
  }

  /// The subject's changes, if it has any, have passed verification.
  Settlement settle(const std::string& key, const Attempt& attempt) const {
    const Progress& progress = attempt.progress.at(key);
    Settlement settlement = begin(key, attempt);
    Repair& repair = settlement.repair;
    const Subject* after = findSubject(attempt.last, key);
    const bool isOpen = after != nullptr && !after->open.empty();
    if (isOpen && (progress.changes.empty() || after->firstError() != nullptr)) {
      repair.reason = progress.declined ? progress.declined->reason : "it depends on a fix that is not applied";
      return settlement;
    }
    std::set<std::string_view> seen;
    const auto addNew = [&](std::vector<std::string>& list, const std::string& item) {
      if (!item.empty() && seen.insert(item).second) list.push_back(item);
    };
    for (const Change& change : progress.changes) {
      addNew(repair.descriptions, change.description);
      for (const std::string& each : change.changedTypes) addNew(repair.changedTypes, each);
      for (const std::string& each : change.affectedUses) addNew(repair.affectedUses, each);
    }
    repair.reason = whyWithheld(progress, repair);
    repair.status = repair.reason.empty() ? Repair::Status::Fixed : Repair::Status::Withheld;
    return settlement;
  }

  static const Subject* findSubject(const Reading& reading, const std::string& key) {
    const auto found = reading.subjects->find(key);
    return found != reading.subjects->end() ? &found->second : nullptr;
  }

  /// Says why a subject's changes did not do what they should. Findings that were declined do not count against them.
  std::string whyItFails(const std::string& key, const Attempt& attempt) const {
    const Progress& progress = attempt.progress.at(key);
    const Subject* before = findSubject(original_, key);
    const Subject* after = findSubject(attempt.last, key);
    if (after == nullptr || (before != nullptr && !after->isComparedAs(*before))) {
      return "after the edit it could no longer be compared";
    }
    if (after->open.empty()) return {};
    const native::Discrepancy* error = after->firstError();
    const std::string_view target = nameOf((error != nullptr ? error : after->open.front())->platform.target);
    if (before != nullptr) {
      for (const auto& platform : before->sound) {
        if (!after->sound.contains(platform))
          return fmt::format("the edit would break it on {}", nameOf(platform.second));
      }
    }
    if (!progress.isUnfinished) {
      return progress.declined || error == nullptr ? "" : "it depends on a fix that is not applied";
    }
    if (attempt.isCutShort) return "it takes more rounds than a binding of this size gets; --type fixes it by itself";
    const auto suitsOnlySome = [](const native::Discrepancy* each) {
      return each->difference != nullptr && each->difference->remedy.breaksOtherTargets;
    };
    if (std::ranges::any_of(after->open, suitsOnlySome)) return "no one edit was found that suits all targets";
    return fmt::format("after the edit it would still differ on {}", target);
  }

  /// Says why verified changes are not to be written.
  std::string whyWithheld(const Progress& progress, const Repair& repair) const {
    for (const std::string& path : progress.paths) {
      const auto input = inputs_.find(path);
      if (input == inputs_.end()) return fmt::format("{} is not among the inputs", path);
      if (optimize::isGenerated(*input->second)) return fmt::format("{} is generated", path);
    }
    if (repair.affectedUses.empty() || options_.isForced) return {};
    return wordAffectedUses(repair.affectedUses);
  }

  Rereader& reader_;
  const Reading& original_;
  Dialects dialects_;
  const RepairOptions& options_;
  std::map<std::string, const SourceFile*> inputs_;
  std::set<std::string> excluded_;
  Verdicts verdicts_;
};

}  // namespace

Verdicts settleRepairs(Rereader& reader, const Request& request, const RepairOptions& options) {
  return Judge(reader, request, options).run();
}

}  // namespace clrlayout::repair
