#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/baseline/compare/change.h"

namespace clrlayout::baseline {

/// The platforms on which a type changed in one and the same way.
struct VariantDiff {
  std::vector<Platform> platforms;
  /// These are null on the side where the type does not exist.
  const Variant* before = nullptr;
  const Variant* after = nullptr;
  /// Causes come before their consequences. The list is empty where a side is null.
  std::vector<Change> changes;

  /// Returns false where the bytes stay as they were, and only their types differ.
  bool changesLayout() const;
};

struct TypeDiff {
  enum class Kind : std::uint8_t { Changed, Added, Removed, Retyped };

  Kind kind = Kind::Changed;
  /// This is null for an added type.
  const RecordedType* before = nullptr;
  /// This is null for a removed type.
  const RecordedType* after = nullptr;
  std::vector<VariantDiff> variants;

  const RecordedType& type() const { return after != nullptr ? *after : *before; }
};

std::string_view nameOf(TypeDiff::Kind kind);

/// How two baselines differ. It points into both.
struct Diff {
  /// The types that differ, sorted by name.
  std::vector<TypeDiff> types;
  std::int64_t unchanged = 0;
  /// The new side's platforms that were compared, and those of each side that had no partner.
  std::vector<Platform> compared;
  std::vector<Platform> onlyBefore;
  std::vector<Platform> onlyAfter;

  std::int64_t count(TypeDiff::Kind kind) const;
  bool changesLayouts() const { return count(TypeDiff::Kind::Retyped) < std::ssize(types); }
};

/// Each platform is compared with itself. A type that has no runtime in common, as after an upgrade, is compared
/// target by target with its newest old runtime. Throws InputError if the baselines have no target in common.
Diff compare(const Baseline& before, const Baseline& after);

}  // namespace clrlayout::baseline
