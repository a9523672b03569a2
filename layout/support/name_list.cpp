#include "layout/support/name_list.h"

#include <fmt/format.h>

#include "layout/support/text.h"

namespace clrlayout {

std::string listFirst(std::span<const std::string> names, std::size_t most) {
  if (names.size() <= most) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.first(most), ", "),
                     withThousands(std::ssize(names.subspan(most))));
}

}  // namespace clrlayout
