#include "layout/workspace/property_settings.h"

#include <fmt/core.h>

#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

/// Gives the name in a piece such as "Name=value", or nothing where the piece is not of that form.
std::string_view propertyNameIn(std::string_view piece) {
  const std::size_t equals = piece.find('=');
  return equals == std::string_view::npos ? "" : trim(piece.substr(0, equals));
}

/// Finds the next `;` or `,` that is not between quotes.
std::size_t endOfPiece(std::string_view setting, std::size_t start) {
  bool isQuoted = false;
  for (; start < setting.size() && (isQuoted || (setting[start] != ';' && setting[start] != ',')); ++start) {
    if (setting[start] == '"') isQuoted = !isQuoted;
  }
  return start;
}

}  // namespace

std::map<std::string, std::string> parseProperties(std::span<const std::string> settings) {
  std::map<std::string, std::string> properties;
  for (const std::string_view setting : settings) {
    std::string* value = nullptr;
    for (std::size_t start = 0; start <= setting.size();) {
      const std::size_t end = endOfPiece(setting, start);
      const std::string_view piece = setting.substr(start, end - start);
      if (const std::string_view name = propertyNameIn(piece); !name.empty()) {
        value = &properties[toLower(name)];
        *value = piece.substr(piece.find('=') + 1);
      } else if (value != nullptr) {
        value->append(setting.substr(start - 1, piece.size() + 1));
      } else {
        throw InputError(fmt::format("--property takes NAME=VALUE, not '{}'", setting));
      }
      std::erase(*value, '"');
      start = end + 1;
    }
  }
  return properties;
}

}  // namespace clrlayout
