#pragma once

#include <string_view>
#include <vector>

#include "layout/platform/platform.h"

/// Searches the text of catalog.txt in place. docs/assemblies.md describes its format.
namespace clrlayout::framework {

/// Cuts the text up to the next `separator`, or all of it, off the front of `text`.
std::string_view takeUntil(std::string_view& text, char separator);

/// One type, namespace or assembly: a heading, and the lines indented under it.
struct Entry {
  std::string_view name;
  /// What stands before the name in the type's identifier: "~Collections." or "~Environment+".
  std::string_view prefix;
  std::string_view lines;

  /// The rest of each line that starts with `keyword` and holds for `platform`.
  std::vector<std::string_view> select(std::string_view keyword, Platform platform) const;
};

/// Whether a set of platforms, such as "6-7,mono 8-11:win-*,*64", includes `platform`.
bool includes(std::string_view platforms, Platform platform);

class CatalogText {
 public:
  /// The headings of `text` are sorted.
  explicit CatalogText(std::string_view text) : text_(text) {}

  /// An entry without lines if there is none.
  Entry find(std::string_view name, std::string_view prefix) const;

  /// The entries whose names start with `start`.
  std::vector<Entry> startingWith(std::string_view start) const;

 private:
  /// Where the first heading at or after `offset` starts.
  std::size_t headingFrom(std::size_t offset) const;
  std::size_t lowerBound(std::string_view heading) const;
  Entry entryAt(std::size_t offset) const;

  std::string_view text_;
};

}  // namespace clrlayout::framework
