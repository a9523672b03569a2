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
    /// Only its path is set.
    SourceFile file;
    /// Absent for a baseline.
    std::optional<Snapshot> snapshot;
    /// Those of the snapshot's types that are compared.
    std::vector<TypeEntry> types;
    Baseline recorded;
  };

  Side before;
  Side after;
  Diff diff;
  /// From reading and laying out either side.
  std::vector<Diagnostic> diagnostics;
  /// Which platforms were compared and why, a line each.
  std::vector<std::string> notes;

  /// A layout differs, or is not known.
  bool fails() const;
  std::vector<std::string> inputPaths() const;

 private:
  static void layOut(Store& store, Side& side, const Side& other);
  void narrowToNamedTypes();
  void gatherDiagnostics();
};

}  // namespace clrlayout::baseline
