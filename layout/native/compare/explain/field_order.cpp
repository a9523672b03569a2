// Two fields in each other's places are one swap. Of the rest, the longest run that is already in order stays, and each
// other field is one move. Against C's `a b c d e f`:
//
//     c b a d e f     a and c are swapped
//     b c d a f e     a belongs before b, and e and f are swapped

#include "layout/native/compare/explain/field_order.h"

#include <algorithm>
#include <numeric>

namespace clrlayout::native {
namespace {

/// Tells for each number whether it is part of one longest rising subsequence.
std::vector<bool> markLongestRise(const std::vector<std::size_t>& numbers) {
  // For each length, `ends` has the position of the least number that ends a rise so long.
  std::vector<std::size_t> ends;
  std::vector<std::optional<std::size_t>> previous(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto end = std::ranges::lower_bound(ends, numbers[i], {}, [&](std::size_t at) { return numbers[at]; });
    if (end != ends.begin()) previous[i] = end[-1];
    (end == ends.end() ? ends.emplace_back() : *end) = i;
  }
  std::vector<bool> isInRise(numbers.size());
  if (ends.empty()) return isInRise;
  for (std::optional<std::size_t> at = ends.back(); at; at = previous[*at]) isInRise[*at] = true;
  return isInRise;
}

}  // namespace

std::vector<std::size_t> putInCOrder(const FieldPairs& pairs, std::vector<Fault>& faults) {
  std::vector<std::size_t> order(pairs.partners.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> declared = order;
  std::erase_if(declared, [&](std::size_t field) { return !pairs.partners[field]; });
  const auto spotOf = [&](std::size_t field) -> const Spot& { return pairs.partners[field]->spot; };
  std::vector<std::size_t> sorted = declared;
  std::ranges::stable_sort(sorted, {}, [&](std::size_t field) { return spotOf(field).field.offset; });

  // `ranks` says where each of `declared` belongs in that list.
  std::vector<std::size_t> ranks(declared.size());
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    order[declared[rank]] = sorted[rank];
    ranks[static_cast<std::size_t>(std::ranges::lower_bound(declared, sorted[rank]) - declared.begin())] = rank;
  }
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::size_t rank = ranks[i];
    if (rank <= i || ranks[rank] != i) continue;
    const Bytes position = spotOf(declared[rank]).field.offset;
    faults.push_back({Fault::Kind::Swap, declared[i], spotOf(declared[i]), declared[rank], position});
    std::swap(ranks[i], ranks[rank]);
  }
  const std::vector<bool> stays = markLongestRise(ranks);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    if (stays[i]) continue;
    const std::size_t field = sorted[ranks[i]];
    const std::size_t next = declared[ranks[i]] + 1;
    faults.push_back({Fault::Kind::Order, field, spotOf(field),
                      next < order.size() ? std::optional(order[next]) : std::nullopt, spotOf(field).field.offset});
  }
  return order;
}

}  // namespace clrlayout::native
