#pragma once

#include <span>

#include "layout/native/compare/inner_names.h"
#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// Puts into words how one C# type departs from one C record, and what to do about it.
class Differences {
 public:
  Differences(const TypeLayout& type, LayoutView view, const Record& record)
      : type_(type), view_(view), layout_(*layoutIn(type, view)), record_(record) {}

  Difference offset(const Member& member, const PlacedField& native) const;
  /// The two differ in size, in their elements, or in kind: integer against float, or pointer against array.
  Difference fieldType(const Member& member, const PlacedField& native) const;
  Difference bitField(const Member& member, const PlacedField& native) const;
  /// `inside` is the first difference within the struct that `member` holds.
  Difference nested(const Member& member, const PlacedField& native, const Difference& inside) const;
  Difference order(const Member& member, const PlacedField& native, const Member& other) const;
  Difference misplaced(const Member& member, const Misplaced& found) const;
  Difference swapped(const Member& group, const SwappedParts& parts) const;
  Difference extra(const Member& member) const;
  /// `next` is the member before which the field belongs, or null at the end.
  Difference missing(const PlacedField& native, const Member* next) const;
  Difference prefix(const PlacedField& firstMissing) const;
  Difference size() const;

 private:
  /// Gives the C# declaration that would match a C field, such as "fixed byte name[16]".
  std::string declarationOf(const CField& native, std::string_view name) const;
  /// `ours` and `theirs` are an offset or a size, in C# and in C, that differ because of alignment.
  std::string fixForAlignment(Bytes ours, Bytes theirs, Bytes nativeAlignment) const;

  const TypeLayout& type_;
  LayoutView view_;
  const Layout& layout_;
  const Record& record_;
};

}  // namespace clrlayout::native
