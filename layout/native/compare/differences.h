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
  /// Its size, its elements, integer against float, or pointer against array.
  Difference fieldType(const Member& member, const PlacedField& native) const;
  Difference bitField(const Member& member, const PlacedField& native) const;
  Difference nested(const Member& member, const PlacedField& native, const Difference& inside) const;
  Difference order(const Member& member, const PlacedField& native, const Member& other) const;
  Difference misplaced(const Member& member, const Misplaced& found) const;
  Difference swapped(const Member& group, const SwappedParts& parts) const;
  Difference extra(const Member& member) const;
  /// `next` is the member that it belongs before, if any.
  Difference missing(const PlacedField& native, const Member* next) const;
  Difference prefix(const PlacedField& firstMissing) const;
  Difference size() const;

 private:
  std::string declarationOf(const CField& native, std::string_view name) const;
  std::string fixForAlignment(Bytes ours, Bytes theirs, Bytes nativeAlignment) const;

  const TypeLayout& type_;
  LayoutView view_;
  const Layout& layout_;
  const Record& record_;
};

}  // namespace clrlayout::native
