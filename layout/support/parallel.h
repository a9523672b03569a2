#pragma once

#include <cstddef>
#include <functional>

namespace clrlayout {

/// Calls `work(i)` for each i below `count`, on up to `threads` threads (0 means one for each core). If any call
/// throws, the exception of the lowest i is rethrown, so that the outcome does not depend on timing.
void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace clrlayout
