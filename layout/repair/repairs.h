#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "layout/native/crosscheck.h"
#include "layout/repair/change.h"

namespace clrlayout::repair {

/// What became of one type, function or constant that has findings.
struct Repair {
  enum class Status : std::uint8_t {
    /// Its edits are verified, and among those to be written.
    Fixed,
    /// Its edits are verified, but are not to be written, as in a generated file.
    Withheld,
    Declined,
  };

  std::string subject;
  SourceLocation location;
  Status status = Status::Declined;
  /// A clause that follows "because", unless it is Fixed.
  std::string reason;
  /// These are as in Change, for all of its changes. They are empty if it is Declined.
  std::vector<std::string> descriptions;
  std::vector<std::string> changedTypes;
  std::vector<std::string> affectedUses;
};

/// Gives the word in lower case, as JSON spells it.
std::string_view nameOf(Repair::Status status);

struct Repairs {
  /// These are sorted by file and place.
  std::vector<Repair> subjects;
  /// The edits of all that are Fixed, which have been verified together. They point into the snapshot.
  std::vector<EditedFile> files;
  bool assumesUnsafe = false;

  std::int64_t count(Repair::Status status) const;
};

struct RepairOptions {
  /// A fix counts as Fixed even where other code in the inputs must then be changed by hand.
  bool isForced = false;
  /// Gives what CrosscheckOptions::weigh is for a version of the source. It may be unset.
  std::function<std::function<bool(Diagnostic&)>(const Snapshot&)> weigherFor;
  /// The edits are to be printed or written. Otherwise they only back the advice, which is not worth minutes of a very
  /// large binding's run.
  bool areEditsWanted = false;
};

/// Finds and verifies the fixes for a result, and puts them into its findings, in words and as edits. `request` and
/// `comparing` are what the snapshot and the result were made with. A result without open findings costs nothing.
Repairs repairFindings(native::CrosscheckResult& result, const Snapshot& snapshot, const Request& request,
                       const native::CrosscheckOptions& comparing, const RepairOptions& options);

/// Gives the request with edited texts in place of the files.
Request withEdits(Request request, std::span<const EditedFile> files);

}  // namespace clrlayout::repair
