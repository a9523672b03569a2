#pragma once

#include <map>
#include <optional>
#include <vector>

#include "layout/native/compare/verify/byte_type.h"

namespace clrlayout::native {

/// A set of bytes. Each range leaves out its `end`.
class Coverage {
 public:
  void add(Bytes begin, Bytes end);

  /// Gives the first byte at or after `begin` that is not in the set.
  Bytes nextFree(Bytes begin) const;
  /// Gives the first byte at or after `begin` that is in the set, or INT64_MAX.
  Bytes nextCovered(Bytes begin) const;

  bool covers(Bytes begin, Bytes end) const { return nextFree(begin) >= end; }
  bool touches(Bytes begin, Bytes end) const { return nextCovered(begin) < end; }

 private:
  /// The end of each range, by its start. No two ranges meet.
  std::map<Bytes, Bytes> ranges_;
};

/// A C field that the binding leaves out, wholly or in part.
struct Omission {
  Spot spot;
  /// The first of its bytes that nothing covers.
  Bytes from = 0;
};

/// Lists the C fields, fillers too, that have bytes outside `covered`. Of a union, it is enough to cover one member,
/// but a member in which a C# field has its partner must be covered whole.
std::vector<Omission> findOmissions(const FieldPairs& pairs, const Coverage& covered);

/// Tells whether a C field has bytes between `begin` and `end`, which count from its start, that are neither padding
/// nor a filler's. The rest of a union does not count, since a binding may declare one of its smaller members.
bool hasDataBetween(const ByteField& field, Bytes begin, Bytes end);

}  // namespace clrlayout::native
