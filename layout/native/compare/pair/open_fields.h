#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/native/compare/pair/name_pairing.h"

namespace clrlayout::native {

/// A C field, at any depth, that the outer names have left without a C# field.
struct OpenField {
  /// Whether a C# field has been tied to it, or to a struct around it. A claim is only likely where that C# field
  /// suits a namesake in another member of a union just as well, and final where its name can mean no other.
  enum class Claim : std::uint8_t { None, Likely, Sure, Final };

  std::string_view name;
  Spot spot;
  /// The index of the named struct or union that holds it. An outer field has none.
  std::optional<std::size_t> holder;
  /// The index that follows those of the fields inside it.
  std::size_t endOfInside = 0;
  Claim claim = Claim::None;
};

/// How much of a C field's name a C# field has, from the weakest evidence to the strongest. For `box.dwMax` these are
/// "Max", "dwMax", "BoxMax" and "BoxDwMax".
enum class Likeness : std::uint8_t { Stem, Name, PathToStem, Path };

struct Namesake {
  std::size_t field = 0;
  Likeness likeness = Likeness::Name;
};

/// The C fields that one name may mean, by their offsets.
using NamesakesByOffset = std::multimap<Bytes, Namesake>;

/// Lists the open fields of one comparison, each before those that it holds, and finds them by name and by place.
class OpenFields {
 public:
  /// This also has `runs` pair the numbered C# fields with the arrays that it meets.
  OpenFields(NamePairing& pairing, NumberedRuns& runs);

  const OpenField& operator[](std::size_t index) const { return fields_[index]; }
  std::size_t size() const { return fields_.size(); }

  const NamesakesByOffset& called(const std::string& plainName) const;
  /// These list the first few fields at an offset, and those that have exactly the bytes of a C# field.
  std::vector<std::size_t> startingAt(Bytes offset) const { return withSizes(offset, 0, INT64_MAX); }
  std::vector<std::size_t> under(const ByteField& ours) const { return withSizes(ours.offset, ours.size, ours.size); }

  /// Claims a field together with those inside it.
  void claim(std::size_t index, OpenField::Claim claim);

 private:
  std::vector<std::size_t> withSizes(Bytes offset, Bytes least, Bytes greatest) const;
  std::size_t add(const NamedSpot& native, std::optional<std::size_t> holder);
  void addInside(std::size_t holder, const std::string& path);

  NamePairing& pairing_;
  NumberedRuns& runs_;
  std::size_t most_;
  std::vector<OpenField> fields_;
  std::set<std::pair<const ByteType*, Bytes>> listed_;
  std::unordered_map<std::string, NamesakesByOffset> byName_;
  std::multimap<std::pair<Bytes, Bytes>, std::size_t> byPlace_;
};

}  // namespace clrlayout::native
