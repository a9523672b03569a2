#pragma once

#include <algorithm>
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

}  // namespace clrlayout
