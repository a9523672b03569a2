#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace clrlayout {

/// Keeps each distinct value once, and numbers the values from 0 in the order in which they are added. Adding "b", "a"
/// and "b" gives 0, 1 and 0. A plain vector can then hold whatever belongs to each value.
///
/// This is a hash table with open addressing. A search reads neighbouring slots of one small array, whereas one in a
/// std::unordered_map follows pointers all over the heap, and takes several times as long in a large table.
template <typename T, typename Hash = std::hash<T>>
class Numbering {
 public:
  std::uint32_t size() const { return static_cast<std::uint32_t>(values_.size()); }

  /// A value stays where it is while others are added.
  const T& operator[](std::uint32_t number) const { return values_[number]; }

  std::optional<std::uint32_t> find(const T& value) const {
    const Slot& slot = slots_[placeOf(value, hashOf(value))];
    return slot.isFree() ? std::nullopt : std::optional(slot.number);
  }

  /// Gives the value's number. That of a new value is the `size()` before the call.
  std::uint32_t add(T value) {
    if (2 * values_.size() >= slots_.size()) grow();
    const std::uint32_t hash = hashOf(value);
    Slot& slot = slots_[placeOf(value, hash)];
    if (slot.isFree()) {
      values_.push_back(std::move(value));
      slot = {hash, size() - 1};
    }
    return slot.number;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = UINT32_MAX;

    bool isFree() const { return number == UINT32_MAX; }
  };

  /// The standard hash of a pointer or an integer is the value itself, so its bits are mixed here.
  static std::uint32_t hashOf(const T& value) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const std::uint64_t product = Hash{}(value)*kGoldenRatio;
    return static_cast<std::uint32_t>(((product ^ (product >> 32)) * kGoldenRatio) >> 32);
  }

  /// The number of slots is a power of two.
  std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }

  /// Finds the slot that has the value, or the free one that it would take.
  std::size_t placeOf(const T& value, std::uint32_t hash) const {
    for (std::size_t place = wrapped(hash);; place = wrapped(place + 1)) {
      const Slot& slot = slots_[place];
      if (slot.isFree() || (slot.hash == hash && values_[slot.number] == value)) return place;
    }
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.isFree()) continue;
      std::size_t place = wrapped(slot.hash);
      while (!slots_[place].isFree()) place = wrapped(place + 1);
      slots_[place] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::deque<T> values_;
};

}  // namespace clrlayout
