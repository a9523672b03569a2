#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "layout/analysis/native_use.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native {

enum class Verdict : std::uint8_t { Match, Mismatch, Skipped };

/// In lower case, as JSON spells it.
std::string_view nameOf(Verdict verdict);

struct Difference {
  enum class Kind : std::uint8_t {
    Offset,
    FieldSize,
    /// The same size with another meaning: integer and floating-point, pointer and array, narrow and wide text.
    Representation,
    Order,
    MissingField,
    ExtraField,
    /// The binding ends early, and is right as far as it goes.
    Prefix,
    /// The type of the field differs inside.
    Nested,
    Size,
    Alignment,
  };

  Kind kind = Kind::Offset;
  /// One of the compared layout's own fields. Null for a field that the binding lacks, and for the type as a whole.
  const FieldLayout* field = nullptr;
  /// It may belong to an anonymous member or a base of the record. Null where C has no such field.
  const CField* nativeField = nullptr;
  std::string message;
  /// Empty where none is known.
  std::string fix;
};

/// "field-size"
std::string_view nameOf(Difference::Kind kind);

/// One C# type beside one C type, on one platform.
struct Comparison {
  /// The C# side is `layoutIn(*type, view)`, which a skipped type may lack. The platform is `type->platform`.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  /// The C side. Null if the type was skipped before it had one. A typedef of a scalar is a record of one field.
  const Record* record = nullptr;
  Verdict verdict = Verdict::Match;
  /// Why it was skipped, why a match has differences all the same, or what a match leaves out.
  std::string reason;
  /// The first is the cause. Fields that it merely shifts are not listed, but counted in `shiftedFields`.
  std::vector<Difference> differences;
  int shiftedFields = 0;
  /// Set on a mismatch where the header differs between the targets in a way that no C# declaration can follow.
  std::string noSingleDeclaration;
  /// The user waived the type, so that nothing about it is a failure.
  bool isWaived = false;
};

/// Whether two comparisons are of the same two types, on whichever platforms.
bool isSamePair(const Comparison& a, const Comparison& b);

/// The runs of a result's comparisons that are of one pair each.
template <typename T>
std::vector<std::span<T>> splitByPair(std::span<T> comparisons) {
  std::vector<std::span<T>> pairs;
  for (T& comparison : comparisons) {
    if (pairs.empty() || !isSamePair(pairs.back().front(), comparison)) pairs.emplace_back(&comparison, 0);
    pairs.back() = {pairs.back().data(), pairs.back().size() + 1};
  }
  return pairs;
}

/// The fields of a record with those of its anonymous members and bases in their place, at offsets from its start.
struct PlacedField {
  const CField* field = nullptr;
  Bytes offset = 0;
  bool isInUnion = false;
};
std::vector<PlacedField> namedFieldsOf(const Record& record);

/// `file:line:column`, or nothing.
std::string toString(const Place& place);

}  // namespace clrlayout::native
