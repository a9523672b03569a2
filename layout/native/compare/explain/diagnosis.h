#pragma once

#include <optional>
#include <vector>

#include "layout/native/compare/verify/fitting.h"

namespace clrlayout::native {

/// One cause of a mismatch, which would remain if all the others were fixed.
struct Fault {
  enum class Kind : std::uint8_t {
    /// The field has another size or kind than `theirs`.
    Type,
    /// The field is a struct that differs inside.
    Nested,
    /// The field is no integer over the bit-field `theirs`.
    BitField,
    /// These five put a field at the wrong offset: the two sides pack differently, C has `bytes` of padding that C#
    /// lacks, C has the field in a union, the runtime reorders the fields, or the FieldOffset is wrong.
    Packing,
    Padding,
    InUnion,
    AutoLayout,
    StatedOffset,
    /// The field and `other` are in each other's places.
    Swap,
    /// The field belongs before `other`, or else at the end.
    Order,
    /// `theirs` belongs before `other`, or else at the end.
    Missing,
    /// `theirs` and all that follows it are missing.
    Prefix,
    Extra,
    /// The field is extra, and comes after all that C has.
    AfterEnd,
    Size,
  };

  Kind kind = Kind::Type;
  /// This and `other` are indexes of C# fields.
  std::optional<std::size_t> field;
  std::optional<Spot> theirs;
  std::optional<std::size_t> other;
  /// The offset in the C type by which faults are ordered.
  Bytes position = 0;
  Bytes bytes = 0;
  /// How many of the next C# fields lie in the bytes of `theirs`, and must go if this one takes its type.
  std::size_t replaces = 0;
  /// The type of the elements is right, though their number is not.
  bool hasRightElements = false;
  NestedPair nested;
};

struct Diagnosis {
  /// There is at least one.
  std::vector<Fault> faults;
  /// The number of fields that are at the wrong offset only because of those.
  int shifted = 0;
  /// For each C# field, this is how it fits the C field that it was taken to mean.
  std::vector<Fit> fits;
};

/// Finds the causes of a mismatch. Like the proof that failed, it sees no names.
Diagnosis diagnose(const FieldPairs& pairs, Fitting& fitting);

}  // namespace clrlayout::native
