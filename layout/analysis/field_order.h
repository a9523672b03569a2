#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "layout/engine/inspect/order_effects.h"
#include "layout/model/layouts/type_layout.h"

/// Searches for a better order of fields. Running the engine for each candidate would be too slow, so the search runs
/// on a simple model that the engine supplies the figures for. The engine then measures the order that is found.
namespace clrlayout::analysis::ordering {

/// Lists the indexes of a type's own fields.
using Order = std::vector<std::size_t>;

/// A field as one lane sees it. If the runtime chooses the field's place whatever the order, the block is empty.
struct Block {
  Bytes size = 0;
  Bytes alignment = 1;

  bool operator==(const Block&) const = default;
};

/// Models a type on all the platforms where order has the same effect. The blocks follow one another from `start`, each
/// at the next multiple of its alignment.
struct Lane {
  std::vector<Block> blocks;
  Bytes start = 0;
  /// This is added to an offset before it is aligned.
  Bytes bias = 0;
  engine::SizeRounding rounding;
  /// How many platforms it stands for.
  Bytes weight = 1;

  /// Gives the end of the field, if it is the next after `position`.
  Bytes after(Bytes position, std::size_t field) const {
    return roundUp(position + bias, blocks[field].alignment) - bias + blocks[field].size;
  }
  Bytes sizeAt(Bytes end) const { return rounding.sizeFor(end); }
  Bytes sizeOf(const Order& order) const;
  /// Gives the position where the blocks would end without any hole.
  Bytes tightEnd() const;
};

std::span<const FieldLayout> ownFieldsOf(const TypeLayout& type);

/// Makes the lanes for the layouts of one type on several platforms, which must have the same fields.
std::vector<Lane> lanesOf(std::span<const TypeLayout* const> layouts);

/// Groups the fields that can stand in for one another without changing any hole.
std::vector<Order> kindsOfFields(std::span<const Lane> lanes);

Order declaredOrder(std::size_t count);

/// Puts the most aligned first, which leaves no hole where each size is a multiple of its alignment.
void sortByAlignment(Order& order, std::span<const Lane> lanes);

struct FoundOrder {
  Order order;
  /// This is false if the search reached its limit, so that a better order may exist.
  bool isBest = true;
};

/// Finds the order with the smallest sum of sizes that makes no lane larger. It is the declared one if nothing beats
/// that.
FoundOrder smallestOrder(std::span<const Lane> lanes);

/// Finds an order that is as small as `smallest` in every lane, with the fewest fields moved.
FoundOrder withFewestMoves(std::span<const Lane> lanes, const Order& smallest);

/// Gives the fewest fields whose moving turns the declared order into `order`.
Order movedIn(const Order& order);

}  // namespace clrlayout::analysis::ordering
