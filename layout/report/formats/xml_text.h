#pragma once

#include <string>
#include <string_view>

namespace clrlayout::report {

/// Escapes text for XML or HTML, for use in an element or a quoted attribute.
std::string xmlText(std::string_view text);

}  // namespace clrlayout::report
