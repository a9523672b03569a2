#pragma once

#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "layout/native/compare/members.h"
#include "layout/native/compare/verify/byte_type.h"

namespace clrlayout::native {

/// The C# type behind a group. Its members have the indexes of the group's fields.
struct CSharpSide {
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  std::vector<Member> members;
};

/// The C type behind a group, with the fields that the group has.
struct CSide {
  const Record* record = nullptr;
  std::span<const CField> fields;
  /// The group is only some of the record's fields, which the binding has put into a struct of their own.
  bool isSlice = false;
};

/// Describes types without their names, for the second stage, and remembers what each description stands for.
class ByteTypes {
 public:
  const ByteType& groupOf(const TypeLayout& type, LayoutView view);
  const ByteType& groupOf(const Record& record);
  /// Gives the fields from `first` to `last` of a C group, as a group that has `size` bytes from offset `start` on.
  const ByteType& sliceOf(const ByteType& group, std::size_t first, std::size_t last, Bytes start, Bytes size);
  /// Gives the fields in the first `size` bytes of a record, followed by room for anything.
  const ByteType& headOf(const Record& record, Bytes size);

  const CSharpSide& csharpSideOf(const ByteType& group) const { return csharpSides_.at(&group); }
  const CSide& cSideOf(const ByteType& group) const { return cSides_.at(&group); }
  /// Lists the C fields that a route passes through, with the one at its end.
  std::vector<const CField*> fieldsAlong(const ByteType& group, const Route& route) const;

 private:
  const ByteType& valueOf(Meaning meaning, Bytes size, Pointee pointee = {});
  const ByteType& elementOf(const CType& type);
  const ByteType& elementOf(const Member& member, LayoutView view);
  std::optional<ByteField> frameworkValueOf(const TypeLayout& type, Bytes size);
  ByteField fieldOf(const Member& member, LayoutView view);
  const ByteType& addGroup(ByteType group);

  std::deque<ByteType> groups_;
  std::map<std::tuple<Meaning, Bytes, Pointee>, ByteType> values_;
  std::map<std::pair<const TypeLayout*, LayoutView>, const ByteType*> csharpGroups_;
  std::unordered_map<const Record*, const ByteType*> cGroups_;
  /// The slices, by their first field, the number of their fields, the offset of the first, and their size.
  std::map<std::tuple<const CField*, std::size_t, Bytes, Bytes>, const ByteType*> slices_;
  std::map<std::pair<const Record*, Bytes>, const ByteType*> heads_;
  std::unordered_map<const ByteType*, CSharpSide> csharpSides_;
  std::unordered_map<const ByteType*, CSide> cSides_;
};

bool isFrameworkType(const TypeLayout& type);

}  // namespace clrlayout::native
