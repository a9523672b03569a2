#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/support/enum_table.h"

namespace clrlayout::native {

/// A way in which a binding may depart from its C type and still match. A match lists those that it rests on, and
/// nothing else excuses a difference. A test holds docs/crosscheck-matching.md to this table.
enum class Leniency : std::uint8_t {
  Filler,
  FieldInPadding,
  BitFields,
  SplitInteger,
  MergedIntegers,
  PointerAsInteger,
  CharacterPointer,
  RunOfFields,
  RawBytes,
  PartOfUnion,
  SteppedOverFields,
  StatedSize,
  FlexibleArray,
  GenericAddress,
  Cast,
  FirstElement,
  AddressOfCopy,
  FreedByMarshaler,
  Opaque,
  Handle,
  SameBits,
};

struct LeniencyRow {
  /// The name that reports and JSON use.
  std::string_view name;
  /// What is let through, as one sentence.
  std::string_view summary;
};

constexpr std::optional<LeniencyRow> leniencyRow(Leniency leniency) {
  using Row = LeniencyRow;
  switch (leniency) {
    case Leniency::Filler: return Row{"filler", "A filler on one side stands for whatever the other side has there."};
    case Leniency::FieldInPadding: return Row{"field-in-padding", "A filler or a private field lies in C's padding."};
    case Leniency::BitFields: return Row{"bit-fields", "An integer covers bit-fields, whose bits are not compared."};
    case Leniency::SplitInteger: return Row{"split-integer", "Smaller integers fill one C integer."};
    case Leniency::MergedIntegers:
      return Row{"merged-integers", "One integer covers a struct or several array elements of integers."};
    case Leniency::PointerAsInteger:
      return Row{"pointer-as-integer", "One side has a pointer, and the other an integer of its size."};
    case Leniency::CharacterPointer:
      return Row{"character-pointer", "A `char*`, which nothing converts, points to characters of another size in C."};
    case Leniency::RunOfFields:
      return Row{"run-of-fields", "A field with the name of a whole array or struct is only its start."};
    case Leniency::RawBytes: return Row{"raw-bytes", "Plain bytes on one side cover whole values on the other."};
    case Leniency::PartOfUnion: return Row{"part-of-union", "The binding declares only some members of a union."};
    case Leniency::SteppedOverFields:
      return Row{"stepped-over-fields", "Explicit offsets leave out fields that C has."};
    case Leniency::StatedSize: return Row{"stated-size", "A stated Size takes the place of the last fields."};
    case Leniency::FlexibleArray:
      return Row{"flexible-array", "C ends in an array of open length, and the binding chooses a length."};
    case Leniency::GenericAddress:
      return Row{"generic-address", "An address is passed with its length, so only its first fields are compared."};
    case Leniency::Cast: return Row{"cast", "A call passes a struct that C code would cast to the expected one."};
    case Leniency::FirstElement:
      return Row{"first-element", "A call points to numbers, which are the storage or the first field of a C struct."};
    case Leniency::AddressOfCopy:
      return Row{"address-of-copy", "An untyped pointer stands for a struct that the ABI passes by its address."};
    case Leniency::FreedByMarshaler:
      return Row{"freed-by-marshaler", "The marshaler frees what C hands back, so C must allocate it for that."};
    case Leniency::Opaque: return Row{"opaque", "An empty struct stands for a C type that is only pointed to."};
    case Leniency::Handle: return Row{"handle", "A struct around one pointer stands for a C type without fields."};
    case Leniency::SameBits: return Row{"same-bits", "A constant has the bits of the C value, with another sign."};
  }
  return std::nullopt;
}

using Leniencies = EnumTable<Leniency, leniencyRow>;

constexpr std::string_view nameOf(Leniency leniency) {
  return Leniencies::rowOf(leniency).name;
}

}  // namespace clrlayout::native
