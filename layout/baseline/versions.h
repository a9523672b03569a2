#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/baseline/diff.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::baseline {

/// The two sides of `diff`, each a baseline or any other input, and what differs. It owns all that it points to.
class Versions {
 public:
  /// Each request has the one path of its side. Throws InputError where the work cannot be done.
  Versions(Store& store, Request older, Request newer);
  Versions(const Versions&) = delete;
  Versions& operator=(const Versions&) = delete;
  ~Versions() = default;

  struct Side {
    Request request;
    /// Only its path is set, for the findings that have no place in the code.
    SourceFile file;
    /// This is absent for a baseline.
    std::optional<Snapshot> snapshot;
    /// Those of the snapshot's types that are compared.
    std::vector<TypeEntry> types;
    Baseline recorded;

    bool isRecorded() const { return !recorded.platforms.empty(); }
    /// Tells whether the side was read from a baseline file.
    bool isStored() const { return isRecorded() && !snapshot; }
  };

  Side before;
  Side after;
  Diff diff;
  /// What went wrong in reading and laying out either side.
  std::vector<Diagnostic> diagnostics;
  /// Each is a line that says what was compared, and why.
  std::vector<std::string> notes;

  /// Tells whether a layout differs, or is not known.
  bool fails() const;
  std::vector<std::string> inputPaths() const;

 private:
  static Request requestFollowing(const Side& side, const Side& other);
  static void layOut(Store& store, Side& side, const Side& other);
  void narrowToNamedTypes();
  void gatherDiagnostics();
  void gatherNotes();
};

}  // namespace clrlayout::baseline
