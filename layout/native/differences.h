#pragma once

#include <span>

#include "layout/native/members.h"

namespace clrlayout::native {

/// Puts into words how one C# type departs from one C record, and what to do about it.
class Differences {
 public:
  Differences(const TypeLayout& type, NativeView view, const Record& record)
      : type_(type), view_(view), layout_(*layoutIn(type, view)), record_(record) {}

  Difference offset(const Member& member, const PlacedField& native) const;
  /// Its size, its elements, or integer against float.
  Difference fieldType(const Member& member, const PlacedField& native) const;
  Difference bitField(const Member& member, const PlacedField& native) const;
  Difference nested(const Member& member, const PlacedField& native, const Difference& inside) const;
  Difference order(const Member& member, const PlacedField& native, const Member& other) const;
  Difference extra(const Member& member) const;
  /// `next` is the member that it belongs before, if any.
  Difference missing(const PlacedField& native, const Member* next) const;
  Difference prefix(const PlacedField& firstMissing) const;
  Difference size() const;

 private:
  std::string declarationOf(const CField& native, std::string_view name) const;
  std::string fixForAlignment(Bytes ours, Bytes theirs, Bytes nativeAlignment) const;

  const TypeLayout& type_;
  NativeView view_;
  const Layout& layout_;
  const Record& record_;
};

/// One C type on one target.
struct RecordOnTarget {
  const Record* record = nullptr;
  Target target = Target::LinuxX64;
};

/// Why no one C# declaration can match all of these, or nothing if one may.
std::string whyNoSingleDeclaration(std::span<const RecordOnTarget> records);

}  // namespace clrlayout::native
