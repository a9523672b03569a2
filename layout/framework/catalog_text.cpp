#include "layout/framework/catalog_text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "layout/support/text.h"

namespace clrlayout::framework {
namespace {

/// The sets of libraries that the catalog was made from, in the order that its ranges refer to: "10-aot8" stands for
/// 10, 11 and aot8. The generator has the same list in dumps.py.
constexpr auto kCatalogColumns =
    std::to_array<std::string_view>({"6", "7", "8", "9", "10", "11", "aot8", "aot9", "aot10", "aot11", "48", "mono"});

constexpr std::ptrdiff_t columnCalled(std::string_view name) {
  return std::ranges::find(kCatalogColumns, name) - kCatalogColumns.begin();
}

/// Gives the column that describes a runtime's libraries. Runtimes that share their libraries share a column.
constexpr std::optional<std::ptrdiff_t> catalogColumnOf(Runtime runtime) {
  switch (runtime) {
    case Runtime::Net6: return columnCalled("6");
    case Runtime::Net7: return columnCalled("7");
    case Runtime::Net8: return columnCalled("8");
    case Runtime::Net9: return columnCalled("9");
    case Runtime::Net10: return columnCalled("10");
    case Runtime::Net11: return columnCalled("11");
    case Runtime::NativeAot8: return columnCalled("aot8");
    case Runtime::NativeAot9: return columnCalled("aot9");
    case Runtime::NativeAot10: return columnCalled("aot10");
    case Runtime::NativeAot11: return columnCalled("aot11");
    case Runtime::Net48: return columnCalled("48");
    case Runtime::Il2Cpp:
    case Runtime::Mono: return columnCalled("mono");
  }
  return std::nullopt;
}

static_assert(std::ranges::max(EnumTable<Runtime, catalogColumnOf>::kRows) < std::ssize(kCatalogColumns),
              "each runtime needs a column that the catalog has");

bool includesRuntime(std::string_view ranges, Runtime runtime) {
  const std::ptrdiff_t column = EnumTable<Runtime, catalogColumnOf>::rowOf(runtime);
  while (!ranges.empty()) {
    std::string_view last = takeUntil(ranges, ',');
    const std::string_view first = takeUntil(last, '-');
    if (column >= columnCalled(first) && column <= columnCalled(last.empty() ? first : last)) return true;
  }
  return false;
}

}  // namespace

std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

bool includes(std::string_view platforms, Platform platform) {
  if (platforms == "*") return true;
  while (!platforms.empty()) {
    std::string_view targets = takeUntil(platforms, ' ');
    if (!includesRuntime(takeUntil(targets, ':'), platform.runtime)) continue;
    if (targets.empty()) return true;
    while (!targets.empty()) {
      if (matchesGlob(takeUntil(targets, ','), nameOf(platform.target))) return true;
    }
  }
  return false;
}

std::vector<std::string_view> Entry::select(std::string_view keyword, Platform platform) const {
  std::vector<std::string_view> found;
  for (std::string_view rest = lines; !rest.empty();) {
    std::string_view line = takeUntil(rest, '\n').substr(1);
    if (takeUntil(line, '\t') == keyword && includes(takeUntil(line, '\t'), platform)) found.push_back(line);
  }
  return found;
}

std::size_t CatalogText::headingFrom(std::size_t offset) const {
  while (offset > 0 && offset < text_.size() && (text_[offset - 1] != '\n' || text_[offset] == '\t')) {
    offset = std::min(text_.find('\n', offset), text_.size() - 1) + 1;
  }
  return offset;
}

// The search halves the range of bytes, not of entries, so that the text needs no index and no time to load.
std::size_t CatalogText::lowerBound(std::string_view heading) const {
  std::size_t low = 0;
  for (std::size_t high = text_.size(); low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    const std::size_t start = headingFrom(middle);
    std::string_view rest = text_.substr(start);
    if (start < high && takeUntil(rest, '\n') < heading) {
      low = start + 1;
    } else {
      high = middle;
    }
  }
  return headingFrom(low);
}

Entry CatalogText::entryAt(std::size_t offset) const {
  std::string_view lines = text_.substr(offset, headingFrom(offset + 1) - offset);
  std::string_view heading = takeUntil(lines, '\n');
  const std::string_view name = takeUntil(heading, '\t');
  return {name, heading, lines};
}

Entry CatalogText::find(std::string_view name, std::string_view prefix) const {
  const Entry entry = entryAt(lowerBound(std::string(name).append("\t").append(prefix)));
  return entry.name == name && entry.prefix == prefix ? entry : Entry{};
}

std::vector<Entry> CatalogText::startingWith(std::string_view start) const {
  std::vector<Entry> entries;
  for (std::size_t at = lowerBound(start); at < text_.size() && text_.substr(at).starts_with(start);
       at = headingFrom(at + 1)) {
    entries.push_back(entryAt(at));
  }
  return entries;
}

}  // namespace clrlayout::framework
