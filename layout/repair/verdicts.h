#pragma once

#include <map>
#include <string>

#include "layout/repair/attempt.h"

namespace clrlayout::repair {

/// The last word on one subject.
struct Settlement {
  Repair repair;
  Answers answers;
  /// Its changes did not pass verification, so their words must not be given as advice.
  bool isRefuted = false;
  std::vector<EditedFile> edits;
};

struct Verdicts {
  std::map<std::string, Settlement> settlements;
  /// The edits of all the subjects that are Fixed.
  std::vector<EditedFile> files;
  bool assumesUnsafe = false;
};

/// Makes the changes, and drops edits until those that remain are verified and may be written.
Verdicts settleRepairs(Rereader& reader, const Request& request, const RepairOptions& options);

}  // namespace clrlayout::repair
