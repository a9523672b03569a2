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
  /// This is false where the same fields were laid out as a class in place of a struct, or the other way round.
  bool isAsDeclared = true;
  Bytes total = 0;
  /// The bytes of one element, or of one object and its reference.
  Bytes each = 0;
  /// The part of `total` that is not the bytes of fields: headers, references and padding.
  Bytes overhead = 0;
  /// If this form cannot exist, this says why, and the figures are 0.
  std::string impossible;
};

/// Gives the form as JSON spells it, such as "boxes".
std::string_view nameOf(StorageCost::Form form);

/// Prices each form for each type of the snapshot, on each platform where it is laid out. `count` is at most INT32_MAX.
std::vector<StorageCost> storageCosts(const Snapshot& snapshot, std::int64_t count);

}  // namespace clrlayout::analysis
