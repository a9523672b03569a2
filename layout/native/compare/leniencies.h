#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "layout/support/enum_table.h"

namespace clrlayout::native {

/// A way in which a binding may depart from its C type and still match. A match lists those that it rests on.
enum class Leniency : std::uint8_t { SteppedOverFields };

struct LeniencyRow {
  /// The name that reports and JSON use.
  std::string_view name;
  /// What is let through, as one sentence.
  std::string_view summary;
};

constexpr std::optional<LeniencyRow> leniencyRow(Leniency leniency) {
  switch (leniency) {
    case Leniency::SteppedOverFields:
      return LeniencyRow{"stepped-over-fields", "Explicit offsets leave out fields that C has."};
  }
  return std::nullopt;
}

using Leniencies = EnumTable<Leniency, leniencyRow>;

constexpr std::string_view nameOf(Leniency leniency) {
  return Leniencies::rowOf(leniency).name;
}

}  // namespace clrlayout::native
