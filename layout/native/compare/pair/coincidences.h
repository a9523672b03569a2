#pragma once

#include <map>
#include <set>
#include <vector>

#include "layout/native/compare/pair/loose_fields.h"

namespace clrlayout::native {

/// Decides whether a C# field is meant for a C field of its name that it does not agree with. It is made once all the
/// fields that do agree are tied.
class Coincidences {
 public:
  Coincidences(const NamePairing& pairing, const OpenFields& open, const std::vector<LooseField>& loose);

  bool isMeantFor(std::size_t index, const Namesake& namesake) const;
  void noteTie(const OpenField& theirs) { tied_.insert(theirs.spot.route); }

 private:
  /// How many of a struct's real fields there are, and how many of those have a namesake.
  struct Share {
    int all = 0;
    int named = 0;
    bool hasTie = false;
  };

  bool isFillerMeantFor(const LooseField& ours, const OpenField& theirs) const;
  bool mayBeChance(const LooseField& ours, const OpenField& theirs) const;
  bool isOnlyRenamed(const LooseField& ours, const OpenField& theirs) const;
  bool isKeptInside(const LooseField& ours, const OpenField& theirs) const;
  bool isInUntouchedStruct(const LooseField& ours, const OpenField& theirs) const;
  bool servesAnyPlace(const ByteField& group) const;
  bool isBlocked(const LooseField& ours, const ByteField& theirs) const;
  bool hasTieIn(const Spot& group) const;
  Spot parentOf(const OpenField& theirs) const;

  const NamePairing& pairing_;
  const OpenFields& open_;
  const std::vector<LooseField>& loose_;
  bool cannotMatch_;
  /// The routes to the C fields that have a C# field.
  std::set<Route> tied_;
  /// The indexes of the loose fields, by their offsets and sizes.
  std::multimap<std::pair<Bytes, Bytes>, std::size_t> byPlace_;
  std::map<std::size_t, Share> shares_;
  /// The bytes of the C# fields that do not lie where their names say, and of those that are not fillers.
  Coverage misplaced_;
  Coverage real_;
};

}  // namespace clrlayout::native
