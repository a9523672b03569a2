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

/// What an attempt did for one subject.
struct Progress {
  /// A finding of the original source, and either the words for its change or why it has none.
  struct Answer {
    const native::Discrepancy* finding = nullptr;
    std::string description;
    std::optional<Declined> declined;
  };

  std::string name;
  /// Findings that are alike on several platforms may have only one answer.
  std::vector<Answer> answers;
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

/// Gives a finding's advice as the comparison has it.
const std::string& adviceOf(const native::Discrepancy& finding);

/// Finds the answer to a finding, or to the same finding on another platform.
const Progress::Answer* findAnswer(std::span<const Progress::Answer> answers, const native::Discrepancy& finding);

/// One run of rounds, each of which proposes changes for the open findings, makes them, and reads the source again.
struct Attempt {
  std::map<std::string, Progress> progress;
  EditLog edits;
  /// The source after the last round.
  Reading last;
};

/// Leaves the subjects in `excluded` alone, and those that had nothing wrong at first.
Attempt attemptRepairs(Rereader& reader, Dialects& dialects, const std::set<std::string>& excluded);

}  // namespace clrlayout::repair
