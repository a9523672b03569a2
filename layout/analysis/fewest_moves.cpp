// Finds, among the smallest orders, the one that changes the source least. For
//
//     byte a; long b; byte c; long d;       32 bytes
//
// sorting gives `b d a c`, which moves two fields. Moving `a` alone, to get `b a c d`, gives the same 24 bytes.
//
// Any order is the declared one with some fields lifted out and dropped elsewhere. The search walks the declared
// fields, and at each may keep it, lift it, or first drop a field of some kind. In the end the lifts and drops of each
// kind must balance, and the holes must fit into what the smallest size leaves over. A* finds the way with the fewest
// of them.

#include <algorithm>
#include <optional>
#include <queue>
#include <set>
#include <tuple>

#include "layout/analysis/field_order.h"

namespace clrlayout::analysis::ordering {
namespace {

class MoveSearch {
 public:
  MoveSearch(std::span<const Lane> lanes, const Order& smallest)
      : lanes_(lanes), kinds_(kindsOfFields(lanes)), kindOf_(smallest.size()) {
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      for (const std::size_t field : kinds_[kind]) kindOf_[field] = kind;
    }
    for (const Lane& lane : lanes) {
      slack_.push_back(lane.sizeOf(smallest) - lane.tightEnd());
      periods_.push_back(std::ranges::max(lane.blocks, {}, &Block::alignment).alignment);
    }
  }

  /// Gives the best order with fewer than `bound` moves, or an empty one if there is none.
  FoundOrder run(std::size_t bound) {
    constexpr std::size_t kMostSteps = 60'000;
    bound_ = bound;
    State first(kLanes + (2 * lanes_.size()) + kinds_.size());
    for (std::size_t i = 0; i < lanes_.size(); ++i) first[kLanes + (2 * i)] = lanes_[i].start % periods_[i];
    offer({.state = first});
    std::set<State> closed;
    while (!open_.empty()) {
      if (steps_.size() > kMostSteps) return {{}, false};
      const std::size_t index = std::get<2>(open_.top());
      open_.pop();
      if (!closed.insert(steps_[index].state).second) continue;
      if (nextField(steps_[index]) == kindOf_.size() && steps_[index].owed == 0) return {replay(index)};
      expand(index);
    }
    return {};
  }

 private:
  /// Holds the index of the next declared field. Then, from `kLanes` on, it has the position and the bytes of holes for
  /// each lane. Last come the drops less the lifts for each kind.
  using State = std::vector<Bytes>;
  static constexpr std::size_t kLanes = 1;

  enum class Action : std::uint8_t { Keep, Lift, Drop };

  struct Step {
    State state;
    std::size_t previous = 0;
    Action action = Action::Keep;
    std::size_t kind = 0;
    /// These count the lifts and drops so far, and the fewest that must follow to balance them. A move is one of each.
    std::size_t spent = 0;
    std::size_t owed = 0;
  };

  static std::size_t nextField(const Step& step) { return static_cast<std::size_t>(step.state[0]); }

  void offer(Step step) {
    if (step.spent + step.owed >= 2 * bound_) return;
    open_.emplace(step.spent + step.owed, kindOf_.size() - nextField(step), steps_.size());
    steps_.push_back(std::move(step));
  }

  /// Appends the field in every lane. Returns false if that makes more holes than the smallest size allows.
  bool place(State& state, std::size_t field) const {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      Bytes& position = state[kLanes + (2 * i)];
      Bytes& holes = state[kLanes + (2 * i) + 1];
      const Bytes end = lanes_[i].after(position, field);
      holes += end - position - lanes_[i].blocks[field].size;
      position = end % periods_[i];
      if (holes > slack_[i]) return false;
    }
    return true;
  }

  void take(std::size_t index, Action action, std::size_t kind) {
    Step step{steps_[index].state, index, action, kind, steps_[index].spent, steps_[index].owed};
    if (action != Action::Lift && !place(step.state, kinds_[kind].front())) return;
    if (action != Action::Drop) ++step.state[0];
    Bytes& balance = step.state[kLanes + (2 * lanes_.size()) + kind];
    if (action != Action::Keep) {
      const Bytes change = action == Action::Drop ? 1 : -1;
      step.owed = balance * change < 0 ? step.owed - 1 : step.owed + 1;
      balance += change;
      ++step.spent;
    }
    // A field that is dropped early must still be there to lift.
    const Order& fields = kinds_[kind];
    if (balance <= fields.end() - std::ranges::lower_bound(fields, nextField(step))) offer(std::move(step));
  }

  void expand(std::size_t index) {
    if (const std::size_t field = nextField(steps_[index]); field < kindOf_.size()) {
      take(index, Action::Keep, kindOf_[field]);
      take(index, Action::Lift, kindOf_[field]);
    }
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) take(index, Action::Drop, kind);
  }

  /// Turns the steps into an order. Both loops run backwards, so that the moved fields of a kind keep their order.
  Order replay(std::size_t last) const {
    std::vector<std::queue<std::size_t>> lifted(kinds_.size());
    for (std::size_t at = last; at != 0; at = steps_[at].previous) {
      if (steps_[at].action == Action::Lift) lifted[steps_[at].kind].push(nextField(steps_[at]) - 1);
    }
    Order order;
    for (std::size_t at = last; at != 0; at = steps_[at].previous) {
      const Step& step = steps_[at];
      if (step.action == Action::Keep) order.push_back(nextField(step) - 1);
      if (step.action != Action::Drop) continue;
      order.push_back(lifted[step.kind].front());
      lifted[step.kind].pop();
    }
    std::ranges::reverse(order);
    return order;
  }

  std::span<const Lane> lanes_;
  std::vector<Order> kinds_;
  std::vector<std::size_t> kindOf_;
  /// For each lane, the bytes of holes that the smallest size has room for, and its largest alignment.
  std::vector<Bytes> slack_;
  std::vector<Bytes> periods_;
  std::size_t bound_ = 0;
  std::vector<Step> steps_;
  /// Orders the open steps by their cost, and then by how many fields are left. The last number is the step's index.
  using Ticket = std::tuple<std::size_t, std::size_t, std::size_t>;
  std::priority_queue<Ticket, std::vector<Ticket>, std::greater<>> open_;
};

/// Keeps the declared order, but sends whatever would cause a hole to the end. That takes one pass and is often
/// nearly the best, so it gives the search a tight bound.
Order withMisfitsLast(std::span<const Lane> lanes) {
  Order kept;
  Order misfits;
  std::vector<Bytes> positions;
  for (const Lane& lane : lanes) positions.push_back(lane.start);
  const auto makeRoomFor = [&](std::size_t field) {
    const auto leavesHole = [&] {
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (lanes[i].after(positions[i], field) != positions[i] + lanes[i].blocks[field].size) return true;
      }
      return false;
    };
    for (; !kept.empty() && leavesHole(); kept.pop_back()) {
      for (std::size_t i = 0; i < lanes.size(); ++i) positions[i] -= lanes[i].blocks[kept.back()].size;
      misfits.push_back(kept.back());
    }
  };
  for (std::size_t field = 0; field < lanes[0].blocks.size(); ++field) {
    makeRoomFor(field);
    for (std::size_t i = 0; i < lanes.size(); ++i) positions[i] += lanes[i].blocks[field].size;
    kept.push_back(field);
  }
  sortByAlignment(misfits, lanes);
  if (!misfits.empty()) makeRoomFor(misfits.front());
  std::ranges::sort(misfits);
  sortByAlignment(misfits, lanes);
  kept.insert(kept.end(), misfits.begin(), misfits.end());
  return kept;
}

}  // namespace

Order movedIn(const Order& order) {
  // The fields that stay are a longest rising subsequence.
  const std::size_t none = order.size();
  std::vector<std::size_t> previous(order.size(), none);
  Order ends;
  for (const std::size_t field : order) {
    const auto place = std::ranges::lower_bound(ends, field);
    if (place != ends.begin()) previous[field] = place[-1];
    if (place == ends.end()) {
      ends.push_back(field);
    } else {
      *place = field;
    }
  }
  std::vector<bool> stays(order.size());
  for (std::size_t field = ends.empty() ? none : ends.back(); field != none; field = previous[field]) {
    stays[field] = true;
  }
  Order moved = declaredOrder(order.size());
  std::erase_if(moved, [&](std::size_t field) { return stays[field]; });
  return moved;
}

FoundOrder withFewestMoves(std::span<const Lane> lanes, const Order& smallest) {
  Order best = withMisfitsLast(lanes);
  const auto isLarger = [&](const Lane& lane) { return lane.sizeOf(best) > lane.sizeOf(smallest); };
  if (std::ranges::any_of(lanes, isLarger) || movedIn(best).size() > movedIn(smallest).size()) best = smallest;
  FoundOrder found = MoveSearch(lanes, smallest).run(movedIn(best).size());
  if (found.order.empty()) found.order = std::move(best);
  return found;
}

}  // namespace clrlayout::analysis::ordering
