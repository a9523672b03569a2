// Inner names repeat, as the `x` of two points does, and one may be a coincidence. So a member is misplaced only if no
// field of its name is in its place, and it either lies in the struct that has such a field or has another such member
// in its way. Against `struct { struct Point origin; int scroll; }`:
//
//     int y, x, scroll     y is misplaced: it lies in `origin`, and x is where origin.y is
//     int left, top, x     x is not: it lies outside `origin`, so its name is taken for a coincidence

#include "layout/native/compare/inner_names.h"

#include <algorithm>

#include "layout/native/compare/field_names.h"

namespace clrlayout::native {
namespace {

/// Structs that each hold the next one twice double their inner fields with every level, so the search stops here.
constexpr std::size_t kMostInnerFields = 2000;

bool liesOn(const Member& member, const PlacedField& native) {
  if (native.field->bitWidth == 0) return member.offset == native.offset;
  return member.offset < native.offset + native.field->size && native.offset < member.end();
}

bool liesWithin(const Member& member, const PlacedField& native) {
  return native.offset <= member.offset && member.end() <= native.offset + native.field->size;
}

}  // namespace

InnerNames::InnerNames(std::span<const Member> members, std::span<const PlacedField> natives,
                       std::span<std::optional<std::size_t>> partners)
    : members_(members), inPlace_(members.size()), isNamedElsewhere_(members.size()) {
  std::vector<bool> hasPartner(natives.size());
  for (const auto& partner : partners) {
    if (partner) hasPartner[*partner] = true;
  }
  for (std::size_t i = 0; i < natives.size(); ++i) {
    if (!hasPartner[i]) addFieldsOf(natives[i], natives[i], "");
  }
  if (fields_.empty()) return;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    std::optional<std::size_t>& partner = partners[i];
    if (isFillerName(member.name) || (partner && liesOn(member, natives[*partner]))) continue;
    const InnerField* inner = findInPlace(member);
    if (partner && (inner == nullptr || !isFlattened(inner->outermost))) continue;
    partner.reset();
    inPlace_[i] = inner;
    isNamedElsewhere_[i] = inner == nullptr && !spelledLike(member).empty();
  }
}

/// Lists each inner field under every name that a member may have for it: `box.max.x` as "x", "maxx" and "boxmaxx".
void InnerNames::addFieldsOf(const PlacedField& parent, const PlacedField& outermost, const std::string& path) {
  const CType& type = *parent.field->type;
  if (type.record == nullptr || type.isArray || fields_.size() >= kMostInnerFields) return;
  const std::string parentName = plainFieldName(parent.field->name);
  for (PlacedField native : namedFieldsOf(*type.record)) {
    native.offset += parent.offset;
    native.isInUnion |= parent.isInUnion;
    const std::string name = plainFieldName(native.field->name);
    byName_[name].push_back({fields_.size()});
    byName_[parentName + name].push_back({fields_.size()});
    if (!path.empty()) byName_[std::string(path).append(parentName).append(name)].push_back({fields_.size()});
    if (const std::string stem = stemOfField(native.field->name); stem != name) {
      byName_[stem].push_back({fields_.size(), true});
    }
    fields_.push_back({native, parent, outermost});
    addFieldsOf(native, outermost, path + parentName);
  }
}

std::span<const InnerNames::Spelled> InnerNames::spelledLike(const Member& member) const {
  const auto found = byName_.find(plainFieldName(member.name));
  return found != byName_.end() ? found->second : std::span<const Spelled>();
}

/// Where a union has several such fields, this prefers one of the member's size.
const InnerField* InnerNames::findInPlace(const Member& member) const {
  const InnerField* found = nullptr;
  for (const Spelled& each : spelledLike(member)) {
    const InnerField& inner = fields_[each.field];
    if (!liesOn(member, inner.native)) continue;
    if (inner.native.field->size == member.size()) return &inner;
    if (found == nullptr) found = &inner;
  }
  return found;
}

/// Tells whether the members follow the bounds of a C field, so that none is partly in it and partly outside.
bool InnerNames::isFlattened(const PlacedField& holder) const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    return liesWithin(member, holder) || member.end() <= holder.offset ||
           member.offset >= holder.offset + holder.field->size;
  });
}

const PlacedField* InnerNames::fieldNamedBy(std::size_t index) const {
  return inPlace_[index] != nullptr ? &inPlace_[index]->native : nullptr;
}

std::optional<Misplaced> InnerNames::findMisplaced(std::size_t index) const {
  if (!isNamedElsewhere_[index]) return std::nullopt;
  const Member& member = members_[index];
  std::optional<Misplaced> found;
  for (const Spelled& each : spelledLike(member)) {
    const InnerField& inner = fields_[each.field];
    const bool isInParent = liesWithin(member, inner.parent);
    const Member* other = nullptr;
    for (std::size_t i = 0; i < members_.size() && other == nullptr; ++i) {
      if (isNamedElsewhere_[i] && liesOn(members_[i], inner.native)) other = &members_[i];
    }
    if (other != nullptr && isInParent) return Misplaced{inner, other};
    if (!found && (other != nullptr || (isInParent && !each.isStem && !inner.native.isInUnion))) found = {inner, other};
  }
  return found;
}

std::optional<SwappedParts> findSwappedParts(const Member& group, std::span<const PlacedField> natives,
                                             LayoutView view) {
  if (group.nested == nullptr || group.isArray || !hasChosenNames(*group.nested, view)) return std::nullopt;
  std::vector<PlacedField> covered;
  for (const PlacedField& native : natives) {
    if (native.offset >= group.offset && native.offset < group.end() && native.field->bitWidth == 0) {
      covered.push_back({native.field, native.offset - group.offset, native.isInUnion});
    }
  }
  const std::vector<Member> parts = membersOf(*group.nested, view);
  const Partners partners = partnersByName(parts, covered);
  std::vector<std::pair<const Member*, PlacedField>> misplaced;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<std::size_t> partner = partners[i];
    if (partner && !liesOn(parts[i], covered[*partner])) misplaced.emplace_back(&parts[i], covered[*partner]);
  }
  for (const auto& [part, named] : misplaced) {
    for (const auto& other : misplaced) {
      if (liesOn(*other.first, named)) return SwappedParts{*part, *other.first, named};
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout::native
