#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

namespace clrlayout::analysis {

/// What many instances take in one form, with the array that holds them or their references.
struct StorageCost {
  enum class Form : std::uint8_t { Structs, Boxes, Objects };

  const TypeEntry* entry = nullptr;
  Platform platform;
  Form form = Form::Structs;
  std::int64_t count = 0;
  /// False where the same fields were laid out as a class in place of a struct, or the other way round.
  bool isAsDeclared = true;
  Bytes total = 0;
  /// An element, or an object and its reference.
  Bytes each = 0;
  /// All but the bytes of fields: headers, references and padding.
  Bytes overhead = 0;
  /// Why this form cannot exist. The figures are then 0.
  std::string impossible;
};

/// "structs", "boxes", "objects"
std::string_view nameOf(StorageCost::Form form);

/// For each type of the snapshot, on each platform where it is laid out. `count` is at most INT32_MAX.
std::vector<StorageCost> storageCosts(const Snapshot& snapshot, std::int64_t count);

}  // namespace clrlayout::analysis
