#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::baseline {

/// One difference between two versions of a type. It is data, and `messageOf` puts it into words.
struct Change {
  /// The comments name the members of `before` and `after` that a kind sets. The changes to fields are in the order in
  /// which they are reported, with causes before their consequences.
  enum class Kind : std::uint8_t {
    /// The type gains or loses its layout: `error`.
    Status,
    /// A struct becomes a class, or the like: `text`.
    Shape,
    BecameMarshalable,
    BecameUnmarshalable,
    /// These four set `amount`. Length is that of an inline array.
    Size,
    HeapSize,
    Alignment,
    Length,
    /// The inherited fields come from other classes: `text`.
    Bases,
    /// Native calls pass the other layout: `text` for the view, and `after.assembly` unless the calls are the type's
    /// own.
    Calls,

    /// These two set `offset`, `amount` for the size, and `text` for the type, on the side that has the field.
    FieldAdded,
    FieldRemoved,
    FieldRenamed,
    /// `offset`, and `otherOffset` for the other field.
    FieldsSwapped,
    /// `amount`, and `text` for the types if they differ.
    FieldResized,
    /// The field keeps its size, and the struct in it has changed: `text` for the types if they differ.
    FieldInside,
    /// The members of the field's enum have other values.
    FieldValues,
    /// `offset`.
    FieldMoved,
    /// The rest set `text`.
    TupleRenamed,
    FieldMarshaling,
    /// The field has another type of the same size.
    FieldRetyped,
    /// The field's delegate has another signature.
    CallbackRetyped,

    /// `field` is the member of an enum, and `text` its value.
    MemberRenumbered,
    MemberRemoved,
    MemberRenamed,
    UnderlyingType,
  };

  struct Side {
    Bytes offset = 0;
    Bytes otherOffset = 0;
    std::int64_t amount = 0;
    std::string text;
    std::optional<LayoutError::Kind> error;
    std::string assembly;

    bool operator==(const Side&) const = default;
  };

  Kind kind = Kind::Status;
  /// This is absent for a change to both layouts, or to a type that has only one.
  std::optional<LayoutView> view;
  /// The field's name in metadata, which after a rename is the new one. It is empty for a change to the whole type.
  std::string field;
  /// The old name, or the field that this one was swapped with.
  std::string otherField;
  /// The innermost nested type whose own change this one follows from.
  std::string cause;
  Side before;
  Side after;
  /// The field in the new input, if it is there.
  SourceLocation location;

  /// Tells whether some value now lies elsewhere, or is stored as other bytes. Any other change leaves the bytes alone,
  /// and only gives them another type.
  bool changesLayout() const;
  bool operator==(const Change&) const = default;
};

/// Gives the name in JSON, such as "field-moved". Related kinds share one.
std::string_view nameOf(Change::Kind kind);

/// Gives a sentence such as "Count moved from offset 4 to 8".
std::string messageOf(const Change& change);

/// Gives the message, after the name of its view if it holds for only one.
std::string describe(const Change& change);

}  // namespace clrlayout::baseline
