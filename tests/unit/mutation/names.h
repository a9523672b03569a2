#pragma once

#include <set>
#include <string>
#include <string_view>

#include "tests/unit/mutation/declarations.h"

namespace clrlayout::mutation {

/// How a name of several words is written: `max_x`, `maxX`, `MaxX`, `_maxX` or `m_maxX`.
enum class Spelling : std::uint8_t { Snake, Camel, Pascal, Underscore, Member };

/// Writes a name of any spelling in another.
std::string respell(std::string_view name, Spelling spelling);

/// Hands out the field names of one pair. No two are alike, even without their case and underscores.
class Names {
 public:
  explicit Names(Random& random) : random_(random) {}

  /// Gives a name for a C field that holds data. Many look like fillers, like halves of an integer or like each other.
  std::string forData();
  /// Gives a name of that sort which `forData` never gives, for a C# field that has been renamed.
  std::string unrelated();
  /// Gives a name such as `reserved2` or `_pad0`.
  std::string forFiller();

  /// Returns false if a name that was made of others, as `max_x` is, has been handed out.
  bool claim(std::string_view name);

 private:
  std::string unusedOf(std::span<const std::string_view> names);

  Random& random_;
  std::set<std::string> used_;
};

/// Gives a name that `Names` never does, for a field that a change adds. Each `ordinal`, 0 or 1, has its own.
std::string_view nameForAddedField(Random& random, std::size_t ordinal);

}  // namespace clrlayout::mutation
