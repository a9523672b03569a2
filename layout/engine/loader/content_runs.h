#pragma once

#include <cstdint>
#include <vector>

#include "layout/engine/loader/method_table.h"

namespace clrlayout::engine {

/// What a byte is to the collector.
enum class Content : std::uint8_t { Reference, ByRef, Data };

/// Finds the fields of an Explicit type that disagree on what a byte is. A runtime tags each byte in an array. We sort
/// runs of bytes instead, so that a huge offset costs nothing.
class ContentRuns {
 public:
  /// `field` is the field of the Explicit type that the bytes belong to.
  void add(Bytes offset, Bytes end, Content content, const FieldLayout& field);

  /// Counts one step of the walk over nested structs, which can hold billions of references. Returns false once the
  /// steps are used up.
  bool takeStep() { return ++steps_ <= kMostSteps; }
  bool hasStepsLeft() const { return steps_ <= kMostSteps; }

  /// Gives `type` an error if two runs clash, or if the steps were used up.
  void refuseClashes(MethodTable& type);

 private:
  struct Run {
    Bytes offset;
    Bytes end;
    Content content;
    const FieldLayout* field;
  };

  static constexpr std::int64_t kMostSteps = 4'000'000;

  std::vector<Run> runs_;
  std::int64_t steps_ = 0;
};

}  // namespace clrlayout::engine
