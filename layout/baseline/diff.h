#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/baseline/baseline.h"

namespace clrlayout::baseline {

struct Change {
  enum class Kind : std::uint8_t {
    /// The type stopped or started having a layout, or a marshaled one, or went from struct to class.
    Status,
    Size,
    Alignment,
    FieldAdded,
    FieldRemoved,
    FieldRenamed,
    FieldsSwapped,
    FieldResized,
    /// The field keeps its size, and the struct in it has changed.
    FieldInside,
    FieldMoved,
    /// Another type of the same size. This alone leaves the layout as it was.
    FieldRetyped,
  };
  enum class View : std::uint8_t { Both, Managed, Marshaled };

  Kind kind = Kind::Status;
  View view = View::Both;
  /// The field's name in metadata, the new one after a rename. Empty for a change of the whole type.
  std::string field;
  /// The old name, or the field that it was swapped with.
  std::string otherField;
  /// The innermost nested type whose own change this follows from.
  std::string cause;
  /// "Count moved from 4 to 8"
  std::string message;
  /// The field in the new input, if it is there.
  SourceLocation location;

  bool operator==(const Change&) const = default;
};

/// "field-moved"
std::string_view nameOf(Change::Kind kind);
std::string_view nameOf(Change::View view);
/// The message, after its view if it holds for only one.
std::string describe(const Change& change);

/// The platforms on which a type changed in one and the same way.
struct VariantDiff {
  std::vector<Platform> platforms;
  /// Null on the side where the type does not exist.
  const Variant* before = nullptr;
  const Variant* after = nullptr;
  /// Causes before consequences. Empty where a side is null.
  std::vector<Change> changes;

  /// False where fields only have other types.
  bool changesLayout() const;
};

struct TypeDiff {
  enum class Kind : std::uint8_t { Changed, Added, Removed, Retyped };

  Kind kind = Kind::Changed;
  /// Null for an added type.
  const RecordedType* before = nullptr;
  /// Null for a removed type.
  const RecordedType* after = nullptr;
  std::vector<VariantDiff> variants;

  const RecordedType& type() const { return after != nullptr ? *after : *before; }
};

std::string_view nameOf(TypeDiff::Kind kind);

/// Points into both baselines.
struct Diff {
  /// Those that differ, by name.
  std::vector<TypeDiff> types;
  std::int64_t unchanged = 0;
  /// The new side's platforms that were compared, and those of each side that had no partner.
  std::vector<Platform> compared;
  std::vector<Platform> onlyBefore;
  std::vector<Platform> onlyAfter;

  std::int64_t count(TypeDiff::Kind kind) const;
  bool changesLayouts() const { return count(TypeDiff::Kind::Retyped) < std::ssize(types); }
};

/// Each platform is compared with itself. A type that has no runtime in common, as after an upgrade, is compared
/// target by target with its newest old runtime. Throws InputError if the baselines have no target in common.
Diff compare(const Baseline& before, const Baseline& after);

}  // namespace clrlayout::baseline
