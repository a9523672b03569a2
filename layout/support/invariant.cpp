#include "layout/support/invariant.h"

#include <fmt/core.h>

#include "layout/support/paths.h"

namespace clrlayout {

void failInvariant(const char* claim, std::source_location place) {
  throw InternalError(fmt::format("internal error at {}:{}: expected that {}\nThis is a defect in clrlayout.",
                                  fileNameOf(place.file_name()), place.line(), claim));
}

}  // namespace clrlayout
