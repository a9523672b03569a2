#pragma once

#include <string_view>
#include <vector>

#include "layout/platform/platform.h"

/// Searches the text of catalog.txt in place. docs/assemblies.md describes its format.
namespace clrlayout::framework {

/// Cuts the text up to the next `separator`, or all of it, off the front of `text`.
std::string_view takeUntil(std::string_view& text, char separator);

/// Describes one type, namespace or assembly by a heading and the lines that are indented under it.
struct Entry {
  std::string_view name;
  /// What stands before the name in the type's identifier, such as "~Collections." or "~Environment+".
  std::string_view prefix;
  std::string_view lines;

  /// Gives the rest of each line that starts with `keyword` and holds for `platform`.
  std::vector<std::string_view> select(std::string_view keyword, Platform platform) const;
};

/// Tells whether a set of platforms includes `platform`. The set "6-7,mono 8-11:win-*" has every target of .NET 6, .NET
/// 7 and Mono, and the Windows targets of .NET 8 to 11. The set "*" has every platform.
bool includes(std::string_view platforms, Platform platform);

class CatalogText {
 public:
  /// The headings of `text` must be sorted, because they are found by binary search.
  explicit CatalogText(std::string_view text) : text_(text) {}

  /// Gives the entry with this heading, or one without lines if there is none.
  Entry find(std::string_view name, std::string_view prefix) const;

  /// Gives the entries whose names start with `start`.
  std::vector<Entry> startingWith(std::string_view start) const;

 private:
  /// Gives the offset of the first heading that starts at or after `offset`.
  std::size_t headingFrom(std::size_t offset) const;
  std::size_t lowerBound(std::string_view heading) const;
  Entry entryAt(std::size_t offset) const;

  std::string_view text_;
};

}  // namespace clrlayout::framework
