#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/analysis/native_use.h"
#include "layout/native/clang/records.h"
#include "layout/native/compare/explain/remedy.h"
#include "layout/native/compare/leniencies.h"
#include "layout/native/pairing/paired_by.h"

namespace clrlayout::native {

enum class Verdict : std::uint8_t { Match, Mismatch, Skipped };

/// Gives the word in lower case, as JSON spells it.
std::string_view nameOf(Verdict verdict);

struct Comparison;

/// One way in which a C# type departs from its C type.
struct Difference {
  enum class Kind : std::uint8_t {
    Offset,
    FieldSize,
    /// The size is the same but the meaning is not: integer and floating-point, pointer and array, narrow and wide
    /// text.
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
  /// One of the compared layout's own fields. It is null for a field that the binding lacks, and for the type as a
  /// whole.
  const FieldLayout* field = nullptr;
  /// This may belong to an anonymous member or a base of the record. It is null where C has no such field.
  const CField* nativeField = nullptr;
  std::string message;
  /// This is empty where no fix is known.
  std::string fix;

  /// The innermost difference behind one of kind Nested.
  struct Origin {
    /// The fields that lead to the struct which has it, such as "bounds.min".
    std::string path;
    /// The name of that struct, and what is wrong in it.
    std::string type;
    std::string message;
    Kind kind = Kind::Offset;
    const FieldLayout* field = nullptr;
    const CField* nativeField = nullptr;
  };
  std::optional<Origin> origin;

  /// The place of the field on each side, where that side has one. For Size and Prefix the sizes are those of the two
  /// types, and for Alignment their alignments. For Nested, all four are those of the origin.
  std::optional<Bytes> offset;
  std::optional<Bytes> size;
  std::optional<Bytes> nativeOffset;
  std::optional<Bytes> nativeSize;
  /// For Nested, this is the comparison of the field's own type. Several differences may share one.
  std::shared_ptr<const Comparison> inner;
  /// What `fix` puts into words.
  Remedy remedy;
};

/// Gives the name that JSON uses, such as "field-size".
std::string_view nameOf(Difference::Kind kind);

/// A leniency that a match rests on, where it was used.
struct Assumption {
  Leniency rule{};
  /// This is null where the assumption is about the type as a whole, or about a field that only C has.
  const FieldLayout* field = nullptr;
  std::string message;
  /// Where the leniency was used, which may be in a nested type: that type, and its field on each side, if any.
  const TypeLayout* usedIn = nullptr;
  const FieldLayout* usedField = nullptr;
  const CField* nativeField = nullptr;
};

/// One C# type beside one C type, on one platform.
struct Comparison {
  /// The C# side is `layoutIn(*type, view)`, which a skipped type may lack. The platform is `type->platform`.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  /// The C side, or null if the type was skipped before it had one. A typedef of a scalar is a record of one field.
  const Record* record = nullptr;
  Verdict verdict = Verdict::Match;
  /// Why it was skipped, or why a match has differences all the same.
  std::string reason;
  /// Each is a cause of its own. Fields that they merely shift are not listed, but counted in `shiftedFields`.
  std::vector<Difference> differences;
  int shiftedFields = 0;
  /// The leniencies that a match rests on, with those of nested types.
  std::vector<Assumption> assumptions;
  /// On a mismatch, this says so if the header differs between the targets in a way that no C# declaration can follow.
  std::string noSingleDeclaration;
  /// The user waived the type, so that nothing about it is a failure.
  bool isWaived = false;
  /// This is absent where there is no header.
  std::optional<PairedBy> pairedBy;
};

/// Tells whether two comparisons are of the same two types, on whichever platforms.
bool isSamePair(const Comparison& a, const Comparison& b);

/// Splits a result's comparisons into runs, each of which holds one pair of types on all of its platforms.
template <typename T>
std::vector<std::span<T>> splitByPair(std::span<T> comparisons) {
  std::vector<std::span<T>> pairs;
  for (T& comparison : comparisons) {
    if (pairs.empty() || !isSamePair(pairs.back().front(), comparison)) pairs.emplace_back(&comparison, 0);
    pairs.back() = {pairs.back().data(), pairs.back().size() + 1};
  }
  return pairs;
}

/// A C field, at its offset from the start of some record that holds it at any depth.
struct PlacedField {
  const CField* field = nullptr;
  Bytes offset = 0;
  bool isInUnion = false;
};

/// Lists the fields that C code can name on a record, which include those of its anonymous members and bases.
/// `struct { int k; union { int i; float f; }; }` gives k at 0, and i and f at 4.
std::vector<PlacedField> namedFieldsOf(const Record& record);

/// Gives `file:line:column`, or nothing for a place without a file.
std::string toString(const Place& place);

}  // namespace clrlayout::native
