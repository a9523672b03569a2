#pragma once

#include <map>
#include <set>
#include <vector>

#include "layout/native/compare/explain/diagnosis.h"

namespace clrlayout::native {

/// The faults found so far, and the checks that are the same however the C# fields get their offsets. A walk visits
/// the fields, says where each would lie after the repairs, and then calls `finish`.
class FaultList {
 public:
  FaultList(const FieldPairs& fieldPairs, Fitting& fieldFitting);

  Fault& add(Fault::Kind kind, std::size_t field, const Spot& spot);
  void addExtra(std::size_t field, Bytes at);
  /// Compares the type of a field with that of the C field that it means. Returns false if they differ.
  bool checkType(std::size_t field, const Spot& spot, std::size_t replaces = 0);
  void place(std::size_t field, Bytes begin, Bytes end);
  Bytes placedEnd() const { return placedEnd_; }
  /// Makes the C fields in a range count as missing, although explicit offsets may leave fields out.
  void demandFieldsIn(Bytes begin, Bytes end) { demanded_.add(begin, end); }

  /// Lists the counterparts of a field, at or after `from`, that no other field has as its partner.
  std::vector<Spot> freeCounterparts(std::size_t field, Bytes from) const;
  /// Rates how much a field looks like a C field, from 0 to 3.
  int likeness(std::size_t field, const Spot& spot) const;
  bool isTaken(Bytes begin, Bytes end) const { return taken_.touches(begin, end); }
  bool hasData(Bytes begin, Bytes end) const { return hasDataBetween(Spot::around(theirs).field, begin, end); }

  /// Adds what is missing, and a wrong size.
  Diagnosis finish() &&;

  const FieldPairs& pairs;
  Fitting& fitting;
  const ByteType& ours;
  const ByteType& theirs;
  /// Each field's offset follows from those before it. That is also taken to be so where explicit offsets are just what
  /// the order would give, since they were then worked out from it.
  const bool followOneAnother;
  Diagnosis result;
  /// Fixing the faults so far may change the size, which is then no fault of its own.
  bool changesSize = false;

 private:
  bool isOrHoldsPartner(const Spot& spot) const;
  void addMissing(Fault::Kind kind, const Spot& spot, Bytes from);
  void addOmissions();
  void addSizeFault();

  /// The bytes of the partners, and the routes to them.
  Coverage taken_;
  std::set<Route> partnerRoutes_;
  /// The bytes that the fields would cover after the repairs, and the field that would start at each offset.
  Coverage covered_;
  std::map<Bytes, std::size_t> placed_;
  Bytes placedEnd_ = 0;
  Coverage demanded_;
  bool isEndMissing_ = false;
};

}  // namespace clrlayout::native
