#include "layout/report/formats/xml_text.h"

#include <fmt/core.h>

#include "layout/support/text.h"

namespace clrlayout::report {

std::string xmlText(std::string_view text) {
  constexpr std::string_view kMarkup = "<>&\"'";
  std::string escaped;
  for (const char c : toPrintable(text)) {
    if (kMarkup.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
    // XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
  }
  return escaped;
}

}  // namespace clrlayout::report
