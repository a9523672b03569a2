#include <algorithm>

#include "layout/workspace/snapshot.h"

namespace clrlayout {

std::vector<LayoutGroup> groupEqualLayouts(const TypeEntry& entry, HeapSizes heapSizes) {
  const auto heapOf = [](const TypeLayout& type) {
    if (type.error) return std::pair<Bytes, Bytes>(type.error->leastSize.value_or(0), 0);
    return type.heap ? std::pair(type.heap->total, type.heap->header) : std::pair<Bytes, Bytes>();
  };
  std::vector<LayoutGroup> groups;
  for (const TypeLayout* type : entry.layouts) {
    auto group = std::ranges::find_if(groups, [&](const LayoutGroup& each) {
      return (heapSizes == HeapSizes::Ignore || heapOf(*each.layout) == heapOf(*type)) &&
             sameLayout(*each.layout, *type);
    });
    if (group == groups.end()) group = groups.insert(group, {type, {}});
    group->platforms.push_back(type->platform);
  }
  return groups;
}

}  // namespace clrlayout
