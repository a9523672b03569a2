#pragma once

#include <string>
#include <string_view>

namespace clrlayout::report {

/// Text that stays text in XML or HTML, in an element or a quoted attribute.
std::string xmlText(std::string_view text);

}  // namespace clrlayout::report
