#include "layout/native/compare/verify/coverage.h"

#include <algorithm>
#include <set>

namespace clrlayout::native {
namespace {

class OmissionSearch {
 public:
  OmissionSearch(const FieldPairs& pairs, const Coverage& covered) : covered_(covered) {
    for (const std::optional<Partner>& partner : pairs.partners) {
      if (!partner || partner->isOneOfSeveral || !partner->spot.isInUnion) continue;
      for (Route route = partner->spot.route; !route.empty() && entered_.insert(route).second;) route.pop_back();
    }
  }

  void searchGroup(const Spot& group, std::vector<Omission>& found) {
    const ByteType& type = *group.field.type;
    bool isEntered = false;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
      const Spot inner = group.child(i);
      if (type.isUnion() && !entered_.contains(inner.route)) continue;
      isEntered = true;
      searchField(inner, found);
    }
    if (!isEntered && !type.fields.empty()) searchField(group.child(bestMemberOf(group)), found);
  }

 private:
  void searchField(const Spot& spot, std::vector<Omission>& found) {
    const ByteField& field = spot.field;
    const Bytes from = covered_.nextFree(field.offset);
    if (from >= field.end()) return;
    const bool opens = field.type->isGroup() && field.type->size > 0 && field.role != FieldRole::Filler &&
                       (field.isAnonymous || covered_.touches(field.offset, field.end()));
    if (!opens) return found.push_back({spot, from});
    if (!field.isArray) return searchGroup(spot, found);
    const Bytes stride = field.type->size;
    for (Bytes next = from; next < field.end();) {
      Spot element = spot;
      element.field.offset += (next - field.offset) / stride * stride;
      const Bytes end = element.field.offset + stride;
      if (!covered_.touches(element.field.offset, end)) return found.push_back({spot, next});
      searchGroup(element, found);
      next = covered_.nextFree(end);
    }
  }

  /// Chooses the member of a union that the binding comes nearest to covering, or the largest if it covers nothing.
  /// The choice is remembered, since in unions of unions each is met twice as often as the one around it.
  std::size_t bestMemberOf(const Spot& group) {
    const ByteType& type = *group.field.type;
    const auto [known, isNew] = bestMembers_.try_emplace({&type, group.field.offset});
    if (!isNew) return known->second;
    std::optional<std::tuple<bool, bool, std::size_t, Bytes>> best;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
      const Spot inner = group.child(i);
      std::vector<Omission> omitted;
      const bool isTouched = covered_.touches(inner.field.offset, inner.field.end());
      if (isTouched) searchField(inner, omitted);
      const std::tuple rank(!isTouched, inner.field.role == FieldRole::Filler, omitted.size(), -inner.field.size);
      if (best && *best <= rank) continue;
      best = rank;
      known->second = i;
    }
    return known->second;
  }

  const Coverage& covered_;
  /// The routes to the partners in unions, and to all the fields around them.
  std::set<Route> entered_;
  std::map<std::pair<const ByteType*, Bytes>, std::size_t> bestMembers_;
};

bool groupHasDataBetween(const ByteType& group, Bytes begin, Bytes end) {
  if (group.isUnion()) return begin <= 0;
  return std::ranges::any_of(fieldsBetween(group, begin, end), [&](std::size_t index) {
    const ByteField& field = group.fields[index];
    return hasDataBetween(field, begin - field.offset, end - field.offset);
  });
}

}  // namespace

void Coverage::add(Bytes begin, Bytes end) {
  if (begin >= end) return;
  auto next = ranges_.upper_bound(begin);
  if (next != ranges_.begin() && std::prev(next)->second >= begin) --next;
  for (; next != ranges_.end() && next->first <= end; next = ranges_.erase(next)) {
    begin = std::min(begin, next->first);
    end = std::max(end, next->second);
  }
  ranges_.emplace(begin, end);
}

Bytes Coverage::nextFree(Bytes begin) const {
  const auto next = ranges_.upper_bound(begin);
  return next == ranges_.begin() ? begin : std::max(begin, std::prev(next)->second);
}

Bytes Coverage::nextCovered(Bytes begin) const {
  if (nextFree(begin) > begin) return begin;
  const auto next = ranges_.upper_bound(begin);
  return next == ranges_.end() ? INT64_MAX : next->first;
}

std::vector<Omission> findOmissions(const FieldPairs& pairs, const Coverage& covered) {
  std::vector<Omission> found;
  OmissionSearch(pairs, covered).searchGroup(Spot::around(*pairs.theirs), found);
  return found;
}

bool hasDataBetween(const ByteField& field, Bytes begin, Bytes end) {
  begin = std::max<Bytes>(begin, 0);
  end = std::min(end, field.size);
  const ByteType& type = *field.type;
  if (begin >= end || field.role == FieldRole::Filler) return false;
  if (!type.isGroup() || type.size == 0) return true;
  // All elements are alike, so the first two that the range meets decide.
  const Bytes start = begin / type.size * type.size;
  return groupHasDataBetween(type, begin - start, end - start) ||
         (begin > start && end - start > type.size && groupHasDataBetween(type, 0, end - start - type.size));
}

}  // namespace clrlayout::native
