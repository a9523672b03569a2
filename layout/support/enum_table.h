#pragma once

#include <array>
#include <cstddef>

namespace clrlayout {

/// Makes a table with one row for each enumerator, in which a missing row does not compile.
///
/// `RowOf` is a constexpr function that switches over the enum without a `default`, and gives std::nullopt after the
/// switch. The build treats a switch that misses an enumerator as an error. The enumerators count up from 0.
///
///     constexpr std::optional<int> sidesOf(Figure figure) {
///       switch (figure) {
///         case Figure::Triangle: return 3;
///         case Figure::Square: return 4;
///       }
///       return std::nullopt;
///     }
///     EnumTable<Figure, sidesOf>::rowOf(Figure::Square) == 4
template <typename Enum, auto RowOf>
struct EnumTable {
  using Row = typename decltype(RowOf(Enum{}))::value_type;

  static constexpr std::size_t kSize = [] {
    std::size_t size = 0;
    while (RowOf(static_cast<Enum>(size))) ++size;
    return size;
  }();

  /// Every enumerator, in order.
  static constexpr std::array<Enum, kSize> kKeys = [] {
    std::array<Enum, kSize> keys{};
    for (std::size_t i = 0; i < kSize; ++i) keys[i] = static_cast<Enum>(i);
    return keys;
  }();

  static constexpr std::array<Row, kSize> kRows = [] {
    std::array<Row, kSize> rows{};
    for (std::size_t i = 0; i < kSize; ++i) rows[i] = *RowOf(kKeys[i]);
    return rows;
  }();

  static constexpr const Row& rowOf(Enum key) { return kRows[static_cast<std::size_t>(key)]; }
};

}  // namespace clrlayout
