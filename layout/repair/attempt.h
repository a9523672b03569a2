#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "layout/repair/edit_log.h"
#include "layout/repair/rereader.h"
#include "layout/repair/source/dialect.h"

namespace clrlayout::repair {

/// Gives a finding's advice as the comparison has it.
const std::string& adviceOf(const native::Discrepancy& finding);

/// For the findings of the original source, either the words for their changes or why they have none. Findings that
/// have one place and one advice, as on several platforms, share an answer.
class Answers {
 public:
  struct Answer {
    std::string description;
    std::optional<Declined> declined;
  };

  void add(const native::Discrepancy& finding, Answer answer) { all_.emplace(keyOf(finding), std::move(answer)); }
  /// Gives null where there is none.
  const Answer* find(const native::Discrepancy& finding) const;
  std::set<std::string_view> descriptions() const;

 private:
  using Key = std::tuple<const SourceFile*, std::uint32_t, std::string>;
  static Key keyOf(const native::Discrepancy& finding);

  std::map<Key, Answer> all_;
};

/// What an attempt did for one subject.
struct Progress {
  std::string name;
  bool hadError = false;
  Answers answers;
  /// The changes that were made, without their edits.
  std::vector<Change> changes;
  /// The files that they edit.
  std::set<std::string> paths;
  /// The first reason for declining a finding that the last round still had.
  std::optional<Declined> declined;
  /// It still had changes to make when the rounds ended, or its changes went round in a circle.
  bool isUnfinished = false;
  /// The findings after each round that changed it.
  std::set<std::string> states;
  /// The fewest findings that it has had, and how many rounds have changed it since.
  std::size_t fewestFindings = SIZE_MAX;
  int roundsWithoutGain = 0;
};

/// One run of rounds, each of which proposes changes for the open findings, makes them, and reads the source again.
struct Attempt {
  std::map<std::string, Progress> progress;
  EditLog edits;
  /// The source after the last round.
  Reading last;
  /// Some subjects still had changes to make when the rounds were used up.
  bool isCutShort = false;

  /// Gives the edits of the subjects in `progress`.
  std::vector<EditedFile> files() const {
    return edits.files([this](const std::string& owner) { return progress.contains(owner); });
  }
};

/// Says why a change is not written, as a clause.
std::string wordAffectedUses(std::span<const std::string> places);

/// Leaves alone the subjects that had nothing wrong at first, and those in `skipped`.
Attempt attemptRepairs(Rereader& reader, Dialects& dialects, bool isForced, const Owners& skipped = {});

}  // namespace clrlayout::repair
