#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/support/text_edit.h"

/// Turns what `crosscheck` has found into edits of the user's C#, and verifies them.
namespace clrlayout::repair {

/// Is thrown where a difference is left to a person.
struct Declined {
  /// Says what becomes of the advice that the finding has in words.
  enum class Advice : std::uint8_t {
    /// The reason is added to it.
    Annotated,
    /// It stays as it is, since it is meant for a person and says as much.
    Stands,
    /// It would not compile or would not help, so the reason takes its place.
    Refuted,
  };

  /// A clause that follows "not applied, because".
  std::string reason;
  Advice advice = Advice::Annotated;
};

struct FileEdit {
  const SourceFile* file = nullptr;
  TextEdit edit;
};

/// A proposal that removes one difference. It is applied whole or not at all, and only if it passes verification.
/// Equal edits of several changes are made once, and a change that overlaps another waits for the next round.
struct Change {
  /// These do not overlap. Insertions at one offset are made in this order.
  std::vector<FileEdit> edits;
  /// The using directives that the edits need. Each is an insertion, and is shared with other changes.
  std::vector<FileEdit> imports;
  /// Says what the edits do, in the words of a finding's fix: "declare it as 'nuint size'".
  std::string description;
  /// The types that callers may have to follow: "Packet.size is now nuint, and was int".
  std::vector<std::string> changedTypes;
  /// The places in the inputs that may no longer compile, by `file:line:column`. Such a change is verified and given as
  /// advice, but is written only under `--force`.
  std::vector<std::string> affectedUses;
  /// The edits add unsafe code to files of which no project says whether they may have it.
  bool assumesUnsafe = false;
  /// Its insertions may follow those of other such changes at the same offset, as one new field follows another.
  bool sharesPlaces = false;
};

}  // namespace clrlayout::repair
