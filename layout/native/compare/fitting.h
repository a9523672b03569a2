#pragma once

#include <optional>
#include <span>

#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// Lists the fields of a record that may overlap a stretch of it. Those of a union all may.
std::span<const CField> fieldsNear(const Record& record, Bytes begin, Bytes end);

/// Finds the first field, at any depth, that has bytes between `begin` and `end` and is not padding. A union that
/// starts before `begin` does not count, since a binding may declare only some of its members.
std::optional<PlacedField> firstFieldIn(const Record& record, Bytes begin, Bytes end);

/// Tells whether one side is a pointer and the other an array. `fixed byte name[8]` has the size of `char *name`, but
/// was surely meant to hold the text. Bytes with a name such as `opaque` may stand for a pointer.
bool confusesPointerAndData(const Member& member, const CField& field, LayoutView view);

/// Tells whether the bytes of a C# field mean the same in C, whatever the names and however the two sides group them.
class Fitting {
 public:
  explicit Fitting(LayoutView view) : view_(view) {}

  /// `at` counts from the start of the record, or of the field.
  bool fits(const Member& member, Bytes at, const Record& record);
  bool fits(const Member& member, Bytes at, const CField& field);

  /// Types that each hold the next one twice can take any number of steps. After too many, nothing fits.
  bool gaveUp() const { return steps_ > kMostSteps; }
  void giveUp() { steps_ = kMostSteps + 1; }

 private:
  static constexpr std::int64_t kMostSteps = 2'000'000;

  /// Each gives how many of `count` elements, from the one at `at` on, it has seen to fit. A long array is thereby
  /// checked in a few steps.
  std::int64_t fitInRecord(const Member& member, Bytes at, std::int64_t count, const Record& record);
  std::int64_t fitInField(const Member& member, Bytes at, std::int64_t count, const CField& field);

  bool partsFit(const Member& member, Bytes at, const auto& place);
  /// Each tells whether `at` is between two numbers, and not inside one.
  bool isBoundary(const Record& record, Bytes at);
  bool isBoundary(const CField& field, Bytes at);
  bool holdsFloats(const Member& member);
  bool holdsFloats(const CType& type);

  LayoutView view_;
  std::int64_t steps_ = 0;
};

}  // namespace clrlayout::native
