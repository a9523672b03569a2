// A pair is a demand and never an excuse: a C# field with a partner must lie on that very field, while one without may
// fit whatever is in its place. So the more pairs are found, the more swaps are caught, and the only danger is a name
// that agrees by chance. The surer evidence goes first, and the weaker counts only where something confirms it.
//
//     C#             C
//     id             id              the same name
//     JobCount       job_count       the same but for case and underscores
//     Size, Mode     st_size, ...    the same without a prefix, if dropping prefixes is the binding's habit
//     v0, v1         v[2]            the elements of an array (numbered_runs.cpp)
//     MaxX           max.x           a name at another depth (inner_names.cpp)
//     at { x, y }    x, y            a struct that holds such names (grouped_fields.cpp)

#include "layout/native/compare/pair/field_pairs.h"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "layout/native/compare/field_names.h"
#include "layout/native/compare/pair/loose_fields.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Base classes that each have the next one twice double a record's fields with every level.
constexpr std::size_t kMostInheritedFields = 100'000;

using FieldSpelling = std::function<std::string(std::string_view)>;

/// The indexes of the fields without partners that have one spelling.
struct Namesakes {
  std::vector<std::size_t> members;
  std::vector<std::size_t> natives;
};

std::vector<Namesakes> findNamesakes(const NamePairing& pairing, const FieldSpelling& ofMember,
                                     const FieldSpelling& ofNative) {
  std::vector<Namesakes> all;
  std::unordered_map<std::string, std::size_t> indexes;
  for (std::size_t i = 0; i < pairing.members.size(); ++i) {
    if (pairing.pairs.partners[i]) continue;
    const auto [known, isNew] = indexes.try_emplace(ofMember(pairing.members[i].name), all.size());
    (isNew ? all.emplace_back() : all[known->second]).members.push_back(i);
  }
  indexes.erase("");
  for (std::size_t i = 0; i < pairing.natives.size() && !indexes.empty(); ++i) {
    if (pairing.takenBy[i]) continue;
    const auto known = indexes.find(ofNative(pairing.natives[i].name));
    if (known != indexes.end()) all[known->second].natives.push_back(i);
  }
  std::erase_if(all, [](const Namesakes& each) { return each.natives.empty(); });
  return all;
}

/// Where several fields have one name, as in a class and its base, those in the same place go together, and the rest
/// in order.
void pairNamesakes(NamePairing& pairing, const Namesakes& namesakes) {
  std::multimap<std::pair<Bytes, Bytes>, std::size_t> byPlace;
  for (const std::size_t native : namesakes.natives) {
    const ByteField& field = pairing.natives[native].spot.field;
    byPlace.emplace(std::pair(field.offset, field.size), native);
  }
  for (const std::size_t member : namesakes.members) {
    const std::pair place(pairing.ours(member).offset, pairing.ours(member).size);
    const auto same = byPlace.lower_bound(place);
    if (same == byPlace.end() || same->first != place) continue;
    pairing.pair(member, same->second);
    byPlace.erase(same);
  }
  auto next = byPlace.begin();
  for (const std::size_t member : namesakes.members) {
    if (!pairing.pairs.partners[member] && next != byPlace.end()) pairing.pair(member, (next++)->second);
  }
}

/// A name without its prefix can agree by chance, so such names count only where most of the remaining fields have one.
void pairWithoutPrefixes(NamePairing& pairing, const FieldSpelling& stemOf) {
  std::vector<Namesakes> stems = findNamesakes(pairing, plainFieldName, stemOf);
  std::erase_if(stems, [&](const Namesakes& each) {
    return each.members.size() > 1 || each.natives.size() > 1 ||
           pairing.ours(each.members[0]).role == FieldRole::Filler;
  });
  std::size_t unpaired = 0;
  for (std::size_t i = 0; i < pairing.members.size(); ++i) {
    if (!pairing.pairs.partners[i] && pairing.ours(i).role != FieldRole::Filler) ++unpaired;
  }
  if (stems.size() < std::max<std::size_t>(2, unpaired - stems.size())) return;
  for (const Namesakes& each : stems) pairing.pair(each.members[0], each.natives[0]);
}

/// Gives what the plain names of all real C fields begin with, such as "sensor" for `sensor_id, sensor_value`.
std::string sharedPrefixOf(const std::vector<NamedSpot>& natives) {
  std::optional<std::vector<std::string>> shared;
  for (const NamedSpot& native : natives) {
    if (native.spot.field.role == FieldRole::Filler) continue;
    const std::vector<std::string> words = wordsOfField(native.name);
    if (!shared) shared = words;
    shared->erase(std::ranges::mismatch(*shared, words).in1, shared->end());
  }
  std::string prefix;
  for (const std::string& word : shared.value_or(std::vector<std::string>())) prefix += word;
  return prefix;
}

void pairByNames(NamePairing& pairing) {
  const FieldSpelling asWritten = [](std::string_view name) { return std::string(name); };
  for (const FieldSpelling& spelling : {asWritten, FieldSpelling(plainFieldName)}) {
    for (const Namesakes& each : findNamesakes(pairing, spelling, spelling)) pairNamesakes(pairing, each);
  }
  if (std::ranges::count(pairing.pairs.partners, false, &std::optional<Partner>::has_value) < 2) return;
  const std::string prefix = sharedPrefixOf(pairing.natives);
  pairWithoutPrefixes(pairing, [&](std::string_view name) {
    const std::string plain = plainName(name);
    return plain.starts_with(prefix) ? plain.substr(prefix.size()) : plain;
  });
  pairWithoutPrefixes(pairing, stemOfField);
}

/// In `float v, v2` for `float v[2]`, the first field has the name of the whole array only because it comes first.
void markRuns(NamePairing& pairing) {
  for (std::size_t i = 0; i + 1 < pairing.members.size(); ++i) {
    std::optional<Partner>& partner = pairing.pairs.partners[i];
    if (!partner || pairing.pairs.partners[i + 1]) continue;
    const ByteField& whole = partner->spot.field;
    const bool isPart =
        !pairing.ours(i).isArray && (whole.isArray ? pairing.ours(i).size == whole.type->size : whole.type->isGroup());
    partner->startsRun =
        isPart && pairing.ours(i).size < whole.size &&
        pairing.ours(i + 1).offset < pairing.ours(i).offset + whole.size &&
        plainFieldName(pairing.members[i + 1].name).starts_with(plainFieldName(pairing.members[i].name));
  }
}

/// Every target is little-endian, so `uint High, Low` are not the halves of an integer. Making that integer the partner
/// of the first keeps the two from passing for its pieces.
void pairReversedHalves(NamePairing& pairing, const OpenFields& open) {
  const auto isCalled = [&](std::size_t member, std::string_view word, std::string_view shortWord) {
    if (pairing.pairs.partners[member] || pairing.ours(member).type->meaning != Meaning::Integer) return false;
    const std::vector<std::string> words = wordsOfField(pairing.members[member].name);
    return contains(words, word) || contains(words, shortWord);
  };
  for (std::size_t i = 0; i + 1 < pairing.members.size(); ++i) {
    const ByteField& high = pairing.ours(i);
    if (!isCalled(i, "high", "hi") || !isCalled(i + 1, "low", "lo") || pairing.ours(i + 1).offset != high.end())
      continue;
    for (const std::size_t index : open.under({.offset = high.offset, .size = 2 * high.size})) {
      const Spot& spot = open[index].spot;
      const bool isInteger = spot.field.type->meaning == Meaning::Integer && !spot.field.isArray && !spot.field.isBits;
      if (isInteger && !spot.isInUnion && open[index].claim == OpenField::Claim::None)
        pairing.pairs.partners[i] = {spot};
    }
  }
}

void addNamedSpots(const ByteTypes& types, const Spot& group, std::size_t most, std::vector<NamedSpot>& found) {
  const std::span<const CField> fields = types.cSideOf(*group.field.type).fields;
  for (std::size_t i = 0; i < fields.size() && found.size() < most; ++i) {
    Spot spot = group.child(i);
    if (spot.field.isAnonymous && !spot.field.type->fields.empty()) {
      addNamedSpots(types, spot, most, found);
    } else {
      found.push_back({fields[i].name, std::move(spot)});
    }
  }
}

}  // namespace

bool NamePairing::agreesWithPartner(std::size_t member) const {
  const std::optional<Partner>& partner = pairs.partners[member];
  return partner && liesOn(ours(member), partner->spot.field) &&
         (partner->spot.field.isBits || ours(member).size == partner->spot.field.size);
}

bool NamePairing::cannotMatch() const {
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (!pairs.partners[i]) continue;
    const ByteField& partner = pairs.partners[i]->spot.field;
    const bool isPlain = !partner.isBits && !partner.isArray && !partner.type->isGroup();
    if (!liesOn(ours(i), partner) || (isPlain && ours(i).size != partner.size)) return true;
  }
  const ByteType& theirs = *pairs.theirs;
  const auto mayBeOpen = [](const ByteField& field) {
    return field.isLast && (field.count <= 1 && (field.isArray || field.type->isGroup()));
  };
  return pairs.ours->size != theirs.size && std::ranges::none_of(theirs.fields, mayBeOpen);
}

std::vector<NamedSpot> namedSpotsOf(const ByteTypes& types, const Spot& group, std::size_t most) {
  std::vector<NamedSpot> found;
  addNamedSpots(types, group, most, found);
  return found;
}

std::optional<FieldPairs> pairFields(ByteTypes& types, const ByteType& ours, const ByteType& theirs) {
  const CSharpSide& side = types.csharpSideOf(ours);
  FieldPairs unpaired{&ours, &theirs, std::vector<std::optional<Partner>>(ours.fields.size())};
  const std::size_t most = theirs.fields.size() + kMostInheritedFields;
  NamePairing pairing{types, unpaired, side.members, namedSpotsOf(types, Spot::around(theirs), most)};
  if (pairing.natives.size() == most) return std::nullopt;
  // Nobody chooses the name of an inline array's element with C in mind.
  if (layoutIn(*side.type, side.view)->repeat > 1) return unpaired;
  pairing.takenBy.resize(pairing.natives.size());
  for (const ByteField& field : ours.fields) pairing.covered.add(field.offset, field.end());
  pairByNames(pairing);
  if (isFrameworkType(*side.type)) {
    // A Vector4 may stand for `x, y, w, h`, but not for `w, x, y, z`: its names count only if C has them all.
    const bool hasAll = std::ranges::all_of(pairing.pairs.partners, &std::optional<Partner>::has_value);
    return hasAll && ours.fields.size() > 1 ? std::move(pairing.pairs) : std::move(unpaired);
  }
  NumberedRuns runs(pairing);
  for (std::size_t i = 0; i < pairing.natives.size(); ++i) {
    const auto& [name, spot] = pairing.natives[i];
    if (!pairing.takenBy[i] && spot.field.isArray) runs.pairWith(plainFieldName(name), spot, false);
  }
  OpenFields open(pairing, runs);
  if (open.size() > 0) pairGroupedFields(pairing, open, pairInnerNames(pairing, open));
  markRuns(pairing);
  pairReversedHalves(pairing, open);
  return std::move(pairing.pairs);
}

}  // namespace clrlayout::native
