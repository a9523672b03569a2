#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "layout/native/compare/leniencies.h"
#include "layout/native/compare/verify/byte_type.h"
#include "layout/native/compare/verify/coverage.h"

namespace clrlayout::native {

/// A C# struct and the C group in its place, which have a comparison of their own.
struct NestedPair {
  const ByteType* ours = nullptr;
  const ByteType* theirs = nullptr;
  /// `theirs` is merely a member of a union that happens to fit.
  bool isGuess = false;

  bool operator==(const NestedPair&) const = default;
};

/// Whether the bytes of one C# field mean the same in C, and what that rests on.
struct Fit {
  bool holds = false;
  std::bitset<Leniencies::kSize> leniencies;
  /// Leads to the innermost C field that holds all of it, or else to the first that it meets.
  Route route;
  /// The comparisons that it needed. If it fails because one of them does, that is the only one.
  std::vector<NestedPair> nested;
  bool failsInside = false;
  /// How far the integers that it is a piece of reach before its start and after its end.
  Bytes splitBefore = 0;
  Bytes splitAfter = 0;

  bool restsOn(Leniency leniency) const { return leniencies.test(static_cast<std::size_t>(leniency)); }
  Fit& allow(Leniency leniency);
};

/// Judges single fields of one C# type against one C type. fitting.cpp has the rules.
class Fitting {
 public:
  /// Tells whether a nested pair matches, or gives nothing if that is not known.
  using NestedVerdict = std::function<std::optional<bool>(const ByteType& ours, const ByteType& theirs)>;

  /// `pairs` must outlive this.
  Fitting(const FieldPairs& pairs, NestedVerdict nestedVerdict);

  /// Compares the size and kind of a C# field with those of a C field, whatever their offsets.
  Fit sameType(const ByteField& ours, const Spot& theirs);
  /// Compares a C# field with whatever C has at offset `at`.
  Fit inPlace(const ByteField& ours, Bytes at);
  /// Does the one or the other for the field with this index, as its partner demands.
  Fit ofField(std::size_t index, Bytes at);

  /// Tells whether a C# field fits the part of a C field that it lies on, with no leniency but for bit-fields.
  bool liesWithin(const ByteField& ours, const ByteField& theirs);

  /// Types that each hold the next one twice can take any number of steps. After too many, nothing fits.
  bool gaveUp() const { return stepsLeft_ < 0; }

 private:
  Fit compareTypes(ByteField ours, ByteField theirs, bool isAtEnd);
  Fit nested(const ByteType& ours, const ByteType& theirs);
  bool arePieces(Bytes begin, Bytes end) const;
  bool runsOverNamedField(const ByteField& ours, Bytes at) const;

  /// In each of these, `at` counts from the start of the C field or group, and the offset of `ours` is ignored.
  Fit inField(const ByteField& ours, Bytes at, const ByteField& theirs);
  Fit byValues(const ByteField& ours, Bytes at, const ByteField& theirs);
  Fit byElements(const ByteField& ours, Bytes at, const ByteField& theirs);
  Fit inGroup(const ByteField& ours, Bytes at, const ByteType& group);
  Fit acrossFields(const ByteField& ours, Bytes at, const ByteType& group, const std::vector<std::size_t>& met);
  Fit arrayAcrossFields(const ByteField& ours, Bytes at, const ByteType& group);
  /// `fitPart` judges a field of `ours` at an offset in `around`.
  Fit byParts(const ByteType& ours, Bytes at, const ByteField& around,
              const std::function<Fit(const ByteField&, Bytes)>& fitPart);

  using FieldKey = std::tuple<const ByteType*, Bytes, std::int64_t, FieldRole, bool, bool, bool>;

  const FieldPairs& pairs_;
  NestedVerdict nestedVerdict_;
  /// The bytes of the C# fields that may be pieces of a C integer: the numbers by their sizes, and the rest.
  std::map<Bytes, Coverage> numberPieces_;
  Coverage groupedPieces_;
  /// The bytes of the C# fields that have partners, if the offsets are explicit.
  Coverage named_;
  std::map<std::tuple<FieldKey, Bytes, FieldKey>, Fit> known_;
  std::int64_t stepsLeft_;
};

/// Gives the only field of a struct that is nothing but that field, such as a handle or a `CLong`, in the struct's
/// place.
std::optional<ByteField> unwrap(const ByteField& field);

}  // namespace clrlayout::native
