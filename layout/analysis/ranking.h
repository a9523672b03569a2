#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "layout/analysis/reorder.h"

namespace clrlayout::analysis {

/// The figures of one type over all its platforms, as `list` shows them. A platform on which it has an error does not
/// count.
struct TypeFigures {
  const TypeEntry* entry = nullptr;
  /// The smallest and the largest `leadingSize`. Both are 0 for a type that is laid out nowhere.
  Bytes leastSize = 0;
  Bytes size = 0;
  /// Where a build may add to the type, this is the largest size that it has at least on some platform.
  Bytes lowerBound = 0;
  /// The most padding on any platform.
  Bytes padding = 0;
  /// What the best field order would save.
  std::optional<Saving> saving;
  /// It is blittable on every platform.
  bool isBlittable = false;
  /// Its fields lie differently on some platform. The header of an object, which always follows the pointer size, does
  /// not count.
  bool differsByPlatform = false;
  /// If it fails to load on one platform and is unresolved on another, this is the load failure.
  std::optional<LayoutError::Kind> error;

  bool isLaidOut() const { return size > 0; }
  Bytes savedBytes() const { return saving ? saving->bytes() : 0; }
};

TypeFigures figuresOf(const TypeEntry& entry, SizeAdvisor& advisor);

struct RankingOptions {
  enum class Key : std::uint8_t { Size, Padding, Saving, Name, Declaration };

  Key key = Key::Size;
  std::optional<std::int64_t> top;
  /// A type must pass every filter.
  std::optional<Shape> shape;
  Bytes minSize = 0;
  Bytes minPadding = 0;
  Bytes minSaving = 0;
  bool onlyDiffering = false;
  bool onlyBlittable = false;
  bool onlyNotBlittable = false;
  bool onlyFailing = false;
};

/// Lists the types that pass the filters, with the largest figure first. Equal figures go by name.
std::vector<TypeFigures> rankTypes(const Snapshot& snapshot, const RankingOptions& options);

}  // namespace clrlayout::analysis
