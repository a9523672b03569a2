#include "layout/native/compare/pair/open_fields.h"

#include "layout/native/compare/field_names.h"

namespace clrlayout::native {

OpenFields::OpenFields(NamePairing& pairing, NumberedRuns& runs)
    : pairing_(pairing), runs_(runs), most_(pairing.natives.size() + pairing.mostInnerFields()) {
  for (std::size_t i = 0; i < pairing.natives.size(); ++i) {
    const std::optional<std::size_t> member = pairing.takenBy[i];
    if (member && (pairing.ours(*member).type->isGroup() || pairing.agreesWithPartner(*member))) continue;
    const std::size_t index = add(pairing.natives[i], std::nullopt);
    if (member) fields_[index].claim = OpenField::Claim::Final;
    addInside(index, "");
  }
  std::set<Route> inRuns;
  for (const std::optional<Partner>& partner : pairing.pairs.partners) {
    if (partner) inRuns.insert(partner->spot.route);
  }
  for (OpenField& field : fields_) {
    if (field.spot.field.isArray && inRuns.contains(field.spot.route)) field.claim = OpenField::Claim::Final;
  }
}

const NamesakesByOffset& OpenFields::called(const std::string& plainName) const {
  static const NamesakesByOffset none;
  const auto found = byName_.find(plainName);
  return found != byName_.end() && !plainName.empty() ? found->second : none;
}

std::vector<std::size_t> OpenFields::withSizes(Bytes offset, Bytes least, Bytes greatest) const {
  constexpr std::size_t kMost = 64;
  std::vector<std::size_t> found;
  const auto end = byPlace_.upper_bound({offset, greatest});
  for (auto each = byPlace_.lower_bound({offset, least}); each != end && found.size() < kMost; ++each) {
    found.push_back(each->second);
  }
  return found;
}

void OpenFields::claim(std::size_t index, OpenField::Claim claim) {
  for (std::size_t i = index; i < fields_[index].endOfInside; ++i) fields_[i].claim = std::max(fields_[i].claim, claim);
}

std::size_t OpenFields::add(const NamedSpot& native, std::optional<std::size_t> holder) {
  const std::size_t index = fields_.size();
  const ByteField& field = native.spot.field;
  fields_.push_back({native.name, native.spot, holder, index + 1});
  const std::string name = plainFieldName(native.name);
  byName_[name].emplace(field.offset, Namesake{index, Likeness::Name});
  if (const std::string stem = stemOfField(native.name); stem != name)
    byName_[stem].emplace(field.offset, Namesake{index, Likeness::Stem});
  byPlace_.emplace(std::pair(field.offset, field.size), index);
  return index;
}

/// Lists each inner field under every name that the binding may have for it: `box.max.x` as "x", "maxx" and "boxmaxx".
void OpenFields::addInside(std::size_t holder, const std::string& path) {
  const Spot parent = fields_[holder].spot;
  if (!parent.field.type->isGroup() || parent.field.isArray || fields_.size() >= most_) return;
  const std::string parentName = plainFieldName(fields_[holder].name);
  // Members of a union that have one type differ only in their own names, so the deeper ones are listed once.
  const bool isNew = listed_.emplace(parent.field.type, parent.field.offset).second;
  for (const NamedSpot& inner : namedSpotsOf(pairing_.types, parent, most_ - fields_.size())) {
    const std::size_t index = add(inner, holder);
    const std::string name = plainFieldName(inner.name);
    if (inner.spot.field.isArray) runs_.pairWith(name, inner.spot, true);
    const auto addName = [&](const std::string& spelling, Likeness likeness) {
      byName_[spelling].emplace(inner.spot.field.offset, Namesake{index, likeness});
      if (inner.spot.field.isArray) runs_.pairWith(spelling, inner.spot, likeness != Likeness::Path);
    };
    addName(parentName + name, Likeness::Path);
    if (!path.empty()) addName(std::string(path).append(parentName).append(name), Likeness::Path);
    if (const std::string stem = stemOfField(inner.name); stem != name && !stem.empty()) {
      if (inner.spot.field.isArray) runs_.pairWith(stem, inner.spot, true);
      addName(parentName + stem, Likeness::PathToStem);
    }
    if (isNew) addInside(index, path + parentName);
  }
  fields_[holder].endOfInside = fields_.size();
}

}  // namespace clrlayout::native
