// Two types match if three things hold, each either exactly or by a leniency:
//
//  1. Every C# field lies on its partner and has its size and kind, or else has no partner and fits its place.
//  2. Every C field is covered by C# fields.
//  3. The sizes are equal.
//
// `[StructLayout(Size = 12)] struct { int id; uint tint; }` matches `struct { int id; uint8_t rgba[4]; int mode; }`:
// `id` is exact, `tint` merges the integers of `rgba`, and the stated Size covers the last field.
//
// The proof stops at the first thing that fails. Finding out why is the work of explain/.

#include "layout/native/compare/verify/proof.h"

#include <algorithm>
#include <utility>

#include "layout/native/compare/verify/union_parts.h"

namespace clrlayout::native {
namespace {

Bytes endOfFields(const ByteType& type) {
  Bytes end = 0;
  for (const ByteField& field : type.fields) end = std::max(end, field.end());
  return end;
}

/// Tells whether a pointer is all that the binding has for the array that a C field is or is in. It is then meant to
/// point to the elements, which are inline.
bool isArrayBehindPointer(const Spot& omitted, const FieldPairs& pairs, const Coverage& covered) {
  Spot array = Spot::around(*pairs.theirs);
  for (auto step = omitted.route.begin(); step != omitted.route.end() && !array.field.isArray;)
    array = array.child(*step++);
  const ByteField& whole = array.field;
  if (!whole.isArray || array.isInUnion || whole.type->meaning == Meaning::Pointer ||
      !covered.touches(whole.offset, whole.offset + 1))
    return false;
  const auto isInside = [&](const ByteField& field) {
    return field.offset < whole.end() && whole.offset < field.end();
  };
  const std::vector<ByteField>& fields = pairs.ours->fields;
  const auto first = std::ranges::find_if(fields, isInside);
  return first != fields.end() && first->offset == whole.offset && !first->isArray && first->type->mayBePointer() &&
         std::none_of(first + 1, fields.end(), isInside);
}

std::optional<Leniency> excuseFor(const Omission& omission, const FieldPairs& pairs, const Coverage& covered,
                                  Bytes fieldsEnd) {
  const ByteType& ours = *pairs.ours;
  if (omission.spot.field.role == FieldRole::Filler) return Leniency::Filler;
  if (isArrayBehindPointer(omission.spot, pairs, covered)) return std::nullopt;
  if (omission.from >= fieldsEnd) {
    return ours.isSized && omission.spot.field.end() <= ours.size ? std::optional(Leniency::StatedSize) : std::nullopt;
  }
  return ours.placement == Placement::Explicit ? std::optional(Leniency::SteppedOverFields) : std::nullopt;
}

/// Gives the route to the flexible array member that a group ends in.
Route routeToOpenEnd(const ByteType& group) {
  Spot spot = Spot::around(group);
  while (!spot.field.isArray) {
    const std::vector<ByteField>& fields = spot.field.type->fields;
    spot = spot.child(static_cast<std::size_t>(std::ranges::find_if(fields, &ByteField::isEndless) - fields.begin()));
  }
  return spot.route;
}

bool proveFields(const FieldPairs& pairs, Fitting& fitting, Proof& proof) {
  for (std::size_t i = 0; i < pairs.partners.size(); ++i) {
    const ByteField& field = pairs.ours->fields[i];
    if (pairs.partners[i] && !liesOn(field, pairs.partners[i]->spot.field)) return false;
    const Fit& fit = proof.fits.emplace_back(fitting.ofField(i, field.offset));
    if (!fit.holds) return false;
    for (const Leniency rule : Leniencies::kKeys) {
      if (fit.restsOn(rule)) proof.excuses.push_back({rule, i, fit.route});
    }
  }
  return true;
}

bool proveCoverage(const FieldPairs& pairs, Fitting& fitting, Proof& proof) {
  Coverage covered;
  for (const ByteField& field : pairs.ours->fields) covered.add(field.offset, field.end());
  const Bytes fieldsEnd = endOfFields(*pairs.ours);
  for (const Omission& omission : findOmissions(pairs, covered)) {
    const std::optional<Leniency> excuse = excuseFor(omission, pairs, covered, fieldsEnd);
    if (!excuse) return false;
    proof.excuses.push_back({*excuse, std::nullopt, omission.spot.route});
  }
  for (Route& route : findUnusedUnionParts(pairs, proof.fits, fitting)) {
    proof.excuses.push_back({Leniency::PartOfUnion, std::nullopt, std::move(route)});
  }
  return true;
}

}  // namespace

bool mayDifferInSize(const FieldPairs& pairs, const std::vector<Fit>& fits) {
  const ByteType& ours = *pairs.ours;
  const ByteType& theirs = *pairs.theirs;
  if (theirs.endsOpen && ours.size >= theirs.size &&
      (ours.isSized || theirs.fields.back().type->meaning == Meaning::Anything)) {
    return true;
  }
  const Bytes fieldsEnd = endOfFields(ours);
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const Bytes end = ours.fields[i].end();
    if (fits[i].restsOn(Leniency::FlexibleArray) && fits[i].holds && (end == fieldsEnd || end > theirs.size))
      return true;
  }
  return false;
}

std::optional<Proof> proveMatch(const FieldPairs& pairs, Fitting& fitting) {
  Proof proof;
  if (!proveFields(pairs, fitting, proof) || !proveCoverage(pairs, fitting, proof)) return std::nullopt;
  if (pairs.ours->size != pairs.theirs->size && !mayDifferInSize(pairs, proof.fits)) return std::nullopt;
  if (pairs.theirs->endsOpen) {
    Route route = routeToOpenEnd(*pairs.theirs);
    const bool isAddress = Spot::around(*pairs.theirs).follow(route).field.type->meaning == Meaning::Anything;
    proof.excuses.push_back(
        {isAddress ? Leniency::GenericAddress : Leniency::FlexibleArray, std::nullopt, std::move(route)});
  }
  return proof;
}

}  // namespace clrlayout::native
