#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "layout/model/layouts/type_layout.h"

/// The search for a field order. It runs on a quick model of the layout, and the engine measures what it finds.
namespace clrlayout::analysis::ordering {

/// Indexes of a type's own fields.
using Order = std::vector<std::size_t>;

/// What a field is to one lane. One that the runtime places whatever its order has no size here.
struct Block {
  Bytes size = 0;
  Bytes alignment = 1;

  bool operator==(const Block&) const = default;
};

/// The platforms on which order has the same effect: blocks follow one another from `start`.
struct Lane {
  std::vector<Block> blocks;
  Bytes start = 0;
  /// Added to an offset before it is aligned.
  Bytes bias = 0;
  /// The size is the end, rounded up to `granule`, and at least `floor`.
  Bytes granule = 1;
  Bytes floor = 0;
  /// How many platforms it stands for.
  Bytes weight = 1;

  Bytes after(Bytes position, std::size_t field) const {
    return roundUp(position + bias, blocks[field].alignment) - bias + blocks[field].size;
  }
  Bytes sizeAt(Bytes end) const { return end < floor ? floor : roundUp(end, granule); }
  Bytes sizeOf(const Order& order) const;
  /// Where the blocks would end without any hole.
  Bytes tightEnd() const;
};

std::span<const FieldLayout> ownFieldsOf(const TypeLayout& type);

/// The layouts are of one type, with the same fields.
std::vector<Lane> lanesOf(std::span<const TypeLayout* const> layouts);

/// Groups the fields that can stand in for one another without changing any hole.
std::vector<Order> kindsOfFields(std::span<const Lane> lanes);

Order declaredOrder(std::size_t count);

/// Puts the most aligned first, which leaves no hole where each size is a multiple of its alignment.
void sortByAlignment(Order& order, std::span<const Lane> lanes);

struct FoundOrder {
  Order order;
  /// The search ran to its end.
  bool isBest = true;
};

/// The smallest sum of sizes that makes no lane larger. The declared order where nothing beats it.
FoundOrder smallestOrder(std::span<const Lane> lanes);

/// An order that is as small as `smallest` in every lane, with the fewest fields moved.
FoundOrder withFewestMoves(std::span<const Lane> lanes, const Order& smallest);

/// The fewest fields whose moving turns the declared order into `order`.
Order movedIn(const Order& order);

}  // namespace clrlayout::analysis::ordering
