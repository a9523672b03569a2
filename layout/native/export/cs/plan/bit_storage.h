#pragma once

#include "layout/native/export/cs/plan/declarations.h"

namespace clrlayout::native::cs {

/// An integer field that holds bit-fields.
struct StorageUnit {
  Bytes offset = 0;
  Bytes size = 0;
};

enum class StorageStyle : std::uint8_t {
  /// A unit has the size of the bit-field's declared type, wherever there is room for that.
  Declared,
  /// The units cover only the bytes that have bits. Compilers that differ in their units may still agree in those.
  Tight,
};

/// Chooses units that cover all the bit-fields of a record, and none of its other fields. They are sorted by offset.
std::vector<StorageUnit> storageFor(const Record& record, StorageStyle style);

/// Finds a bit-field's parts. Their `storage` is an index into `units`.
std::vector<BitSlice> slicesOf(const CField& field, const std::vector<StorageUnit>& units);

}  // namespace clrlayout::native::cs
