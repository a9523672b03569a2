#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/support/enum_table.h"

namespace clrlayout::native {

/// The evidence on which a C# type was given its C type.
enum class PairedBy : std::uint8_t { Map, Parameter, Callback, Field, Name, Pointer, Conversion, LearnedName };

struct PairedByRow {
  /// The name that JSON uses.
  std::string_view name;
  /// This completes "paired by".
  std::string_view phrase;
  /// The pair may be wrong, so a report should say how it came about.
  bool isGuess = false;
};

constexpr std::optional<PairedByRow> pairedByRow(PairedBy evidence) {
  switch (evidence) {
    case PairedBy::Map: return PairedByRow{"map", "the map"};
    case PairedBy::Parameter: return PairedByRow{"parameter", "a function's parameter or result"};
    case PairedBy::Callback: return PairedByRow{"callback", "a callback's parameter or result"};
    case PairedBy::Field: return PairedByRow{"field", "its place in another struct"};
    case PairedBy::Name: return PairedByRow{"name", "its name"};
    case PairedBy::Pointer: return PairedByRow{"pointer", "a pointer in another struct"};
    case PairedBy::Conversion: return PairedByRow{"conversion", "a pointer that the code converts to or from it"};
    case PairedBy::LearnedName:
      return PairedByRow{"learned-name", "its name, with a prefix or suffix that the library uses elsewhere", true};
  }
  return std::nullopt;
}

constexpr PairedByRow rowOf(PairedBy evidence) {
  return EnumTable<PairedBy, pairedByRow>::rowOf(evidence);
}

}  // namespace clrlayout::native
