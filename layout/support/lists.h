#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

/// Short lists that serve as sets and keep their order.
namespace clrlayout {

template <typename Range, typename T>
bool contains(const Range& items, const T& item) {
  return std::ranges::find(items, item) != std::ranges::end(items);
}

template <typename T>
void addOnce(std::vector<T>& items, const T& item) {
  if (!contains(items, item)) items.push_back(item);
}

/// Cuts a list wherever the key of an item differs from that of the one before: 1, 1, 2, 1 gives three runs.
template <typename T, typename KeyOf>
std::vector<std::span<const T>> runsOf(const std::vector<T>& items, KeyOf keyOf) {
  std::vector<std::span<const T>> runs;
  for (auto first = items.begin(); first != items.end(); first += std::ssize(runs.back())) {
    const auto differs = [&](const T& item) { return std::invoke(keyOf, item) != std::invoke(keyOf, *first); };
    runs.emplace_back(first, std::find_if(first, items.end(), differs));
  }
  return runs;
}

}  // namespace clrlayout
