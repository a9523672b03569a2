#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "layout/engine/calls/passed_value.h"
#include "layout/native/compare/comparer.h"
#include "layout/native/pairing/pairs.h"

namespace clrlayout::native {

/// Tells how a struct in a signature compares with what C has in its place. It reuses what pairing has found.
class StructVerdicts {
 public:
  /// `comparisons` must outlive this.
  explicit StructVerdicts(std::span<const Comparison> comparisons);

  struct Answer {
    /// This is null where the struct was not compared, as when `--type` leaves it out.
    const Comparison* comparison = nullptr;
    /// The comparison is among those of the types, where any difference is reported already.
    bool isReported = true;
    /// The struct binds another C type, which C code would cast to the expected one.
    bool isCast = false;
  };

  /// `theirs` is a record, or else the number of which the struct must hold one or several.
  Answer find(const engine::PassedValue& ours, const CType& theirs);

 private:
  Answer findForRecord(const engine::PassedValue& ours, const Record& expected,
                       const std::vector<const Comparison*>& known);

  std::unordered_map<const TypeLayout*, std::vector<const Comparison*>> byType_;
  MadeRecords made_;
  Comparer comparer_;
};

}  // namespace clrlayout::native
