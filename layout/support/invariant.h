#pragma once

#include <source_location>
#include <stdexcept>

namespace clrlayout {

/// Reports a defect in clrlayout itself, which no input should be able to cause.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void failInvariant(const char* claim, std::source_location place);

/// Throws InternalError unless `holds`. `claim` says in words what is always true at this point.
///
/// The check is on in every build, because stopping is better than printing a number that rests on a broken
/// assumption. It must therefore be cheap next to the work that it guards.
inline void invariant(bool holds, const char* claim, std::source_location place = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    failInvariant(claim, place);
  }
}

}  // namespace clrlayout
