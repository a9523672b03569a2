#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/native/compare/pair/byte_types.h"
#include "layout/native/compare/verify/coverage.h"

/// What the steps of the first stage share.
namespace clrlayout::native {

struct NamedSpot {
  std::string_view name;
  Spot spot;
};

/// Lists the fields that C code can name on a group, which include those of its anonymous members and bases. It stops
/// at `most`.
std::vector<NamedSpot> namedSpotsOf(const ByteTypes& types, const Spot& group, std::size_t most);

/// The pairs of one comparison, while they are being found.
struct NamePairing {
  ByteTypes& types;
  FieldPairs pairs;
  std::span<const Member> members;
  /// The outer C fields.
  std::vector<NamedSpot> natives;
  /// For each of `natives`, this is the index of the C# field that has it.
  std::vector<std::optional<std::size_t>> takenBy;
  /// The bytes of the C# fields.
  Coverage covered;

  const ByteField& ours(std::size_t index) const { return pairs.ours->fields[index]; }
  /// Structs that each hold the next one twice double their inner fields with every level, so only so many are listed.
  std::size_t mostInnerFields() const { return 2000 + 16 * members.size(); }

  /// Tells whether a C# field has a partner, and has its place and size.
  bool agreesWithPartner(std::size_t member) const;

  /// Tells whether a mismatch is certain already. Weak evidence may then be used, since a wrong guess cannot change the
  /// verdict, and a right one sharpens the explanation.
  bool cannotMatch() const;

  void pair(std::size_t member, std::size_t native) {
    pairs.partners[member] = Partner{natives[native].spot};
    takenBy[native] = member;
  }
};

/// Pairs the C# fields that are numbered after an array, such as `v0, v1` or `v1, v2` for `v[2]`, with its elements.
class NumberedRuns {
 public:
  explicit NumberedRuns(NamePairing& pairing);
  /// `name` is plain. If it could mean another array too, the run must lie on this one.
  void pairWith(const std::string& name, const Spot& array, bool mustLieOnIt);

 private:
  NamePairing& pairing_;
  /// The indexes of the C# fields that have no partner and end in a digit, by their plain names.
  std::unordered_map<std::string, std::size_t> numbered_;
};

}  // namespace clrlayout::native
