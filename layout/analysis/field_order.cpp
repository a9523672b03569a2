// Finds the smallest order of a type's fields on all its platforms at once. Sorting by alignment is usually enough, but
// not if a size is not a multiple of its alignment, or if the base ends at an odd offset. After a base of 2 bytes:
//
//     long a; int b; short c;      sorted by alignment     a@8 b@16 c@20, which ends at 22
//     short c; int b; long a;      found by the search     c@2 b@4 a@8, which ends at 16

#include "layout/analysis/field_order.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace clrlayout::analysis::ordering {
namespace {

Lane laneOf(const TypeLayout& type) {
  Lane lane;
  if (type.base != nullptr && !type.base->managed->fields.empty()) lane.start = type.base->managed->size;
  for (const FieldLayout& field : ownFieldsOf(type)) {
    if (keepsDeclaredOrder(field, type)) {
      lane.blocks.push_back({field.size, field.alignment});
      // An offset that is not a multiple of its alignment shows that the runtime aligns from another origin.
      lane.bias = std::max(lane.bias, roundUp(field.offset, field.alignment) - field.offset);
    } else {
      lane.blocks.emplace_back();
      lane.start = std::max(lane.start, field.offset + field.size);
    }
  }
  lane.rounding = costRoundingOf(type);
  return lane;
}

/// Searches by branch and bound where sorting leaves a hole. Fields of one kind are interchangeable, so each step
/// chooses only the kind to place next, and a branch ends once the holes so far rule out beating the best order.
class SmallestSearch {
 public:
  explicit SmallestSearch(std::span<const Lane> lanes) : lanes_(lanes), best_(declaredOrder(lanes[0].blocks.size())) {
    for (const Lane& lane : lanes) {
      declared_.push_back(lane.sizeOf(best_));
      bestSum_ += lane.weight * declared_.back();
      leastSum_ += lane.weight * lane.sizeAt(lane.tightEnd());
    }
  }

  FoundOrder run() {
    constexpr std::size_t kMostFieldsSearched = 256;
    if (bestSum_ == leastSum_) return {best_};
    Order sorted = best_;
    sortByAlignment(sorted, lanes_);
    consider(sorted);
    if (bestSum_ == leastSum_ || best_.size() > kMostFieldsSearched) return {best_, bestSum_ == leastSum_};

    kinds_ = kindsOfFields(lanes_);
    std::vector<Bytes> state(lanes_.size() + kinds_.size());
    std::vector<Bytes> ends;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      state[i] = lanes_[i].start;
      ends.push_back(lanes_[i].tightEnd());
    }
    extend(state, ends);
    return {best_, bestSum_ == leastSum_ || seen_.size() < kMostStates};
  }

 private:
  static constexpr std::size_t kMostStates = 20'000;

  /// Keeps `order` if it is the best so far, and makes no lane larger than it is declared.
  void consider(const Order& order) {
    Bytes sum = 0;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      const Bytes size = lanes_[i].sizeOf(order);
      if (size > declared_[i]) return;
      sum += lanes_[i].weight * size;
    }
    if (sum >= bestSum_) return;
    bestSum_ = sum;
    best_ = order;
  }

  bool canImprove(const std::vector<Bytes>& ends) const {
    Bytes sum = 0;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      if (lanes_[i].sizeAt(ends[i]) > declared_[i]) return false;
      sum += lanes_[i].weight * lanes_[i].sizeAt(ends[i]);
    }
    return sum < bestSum_;
  }

  /// `state` holds the position in each lane, followed by how many fields of each kind are placed. `ends` holds where
  /// each lane would end if no further hole arose.
  void extend(const std::vector<Bytes>& state, const std::vector<Bytes>& ends) {
    if (!canImprove(ends) || seen_.size() >= kMostStates || !seen_.insert(state).second) return;
    if (path_.size() == best_.size()) consider(path_);
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      const auto placed = static_cast<std::size_t>(state[lanes_.size() + kind]);
      if (placed == kinds_[kind].size()) continue;
      const std::size_t field = kinds_[kind][placed];
      std::vector<Bytes> nextState = state;
      std::vector<Bytes> nextEnds = ends;
      ++nextState[lanes_.size() + kind];
      for (std::size_t i = 0; i < lanes_.size(); ++i) {
        nextState[i] = lanes_[i].after(state[i], field);
        nextEnds[i] += nextState[i] - state[i] - lanes_[i].blocks[field].size;
      }
      path_.push_back(field);
      extend(nextState, nextEnds);
      path_.pop_back();
    }
  }

  std::span<const Lane> lanes_;
  Order best_;
  /// The size of each lane in the declared order.
  std::vector<Bytes> declared_;
  /// The weighted sums of the sizes for `best_`, and for an ideal order without holes.
  Bytes bestSum_ = 0;
  Bytes leastSum_ = 0;
  std::vector<Order> kinds_;
  Order path_;
  std::set<std::vector<Bytes>> seen_;
};

}  // namespace

Bytes Lane::sizeOf(const Order& order) const {
  Bytes position = start;
  for (const std::size_t field : order) position = after(position, field);
  return sizeAt(position);
}

Bytes Lane::tightEnd() const {
  Bytes end = start;
  for (const Block& block : blocks) end += block.size;
  return end;
}

std::span<const FieldLayout> ownFieldsOf(const TypeLayout& type) {
  return std::span(type.managed->fields).last(type.definition->fields.size());
}

std::vector<Lane> lanesOf(std::span<const TypeLayout* const> layouts) {
  std::vector<Lane> lanes;
  for (const TypeLayout* type : layouts) {
    Lane lane = laneOf(*type);
    const auto twin = std::ranges::find_if(lanes, [&](const Lane& other) {
      return other.start == lane.start && other.bias == lane.bias && other.rounding == lane.rounding &&
             other.blocks == lane.blocks;
    });
    if (twin == lanes.end()) {
      lanes.push_back(std::move(lane));
    } else {
      ++twin->weight;
    }
  }
  return lanes;
}

std::vector<Order> kindsOfFields(std::span<const Lane> lanes) {
  // All that matters of a size is its remainder by the largest alignment, since the holes repeat with that period.
  std::vector<Bytes> periods;
  for (const Lane& lane : lanes) periods.push_back(std::ranges::max(lane.blocks, {}, &Block::alignment).alignment);
  std::map<std::vector<Bytes>, Order, std::greater<>> byTraits;
  for (std::size_t field = 0; field < lanes[0].blocks.size(); ++field) {
    std::vector<Bytes> traits;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const Block& block = lanes[i].blocks[field];
      traits.insert(traits.end(), {block.alignment, block.size % periods[i]});
    }
    byTraits[traits].push_back(field);
  }
  std::vector<Order> kinds;
  kinds.reserve(byTraits.size());
  for (auto& entry : byTraits) kinds.push_back(std::move(entry.second));
  return kinds;
}

Order declaredOrder(std::size_t count) {
  Order order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  return order;
}

void sortByAlignment(Order& order, std::span<const Lane> lanes) {
  std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t field) {
    std::pair<Bytes, bool> rank{0, true};
    for (const Lane& lane : lanes) {
      rank.first += lane.blocks[field].alignment;
      rank.second = rank.second && lane.blocks[field].size % lane.blocks[field].alignment == 0;
    }
    return rank;
  });
}

FoundOrder smallestOrder(std::span<const Lane> lanes) {
  return SmallestSearch(lanes).run();
}

}  // namespace clrlayout::analysis::ordering
