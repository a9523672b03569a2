#include "layout/project/msbuild/sdk_properties.h"

#include <string>

namespace clrlayout::embedded {
/// Each line has a name, the stage from which it is set, and perhaps a value: "enabledefaultnoneitems targets true".
std::string_view sdkProperties();
}  // namespace clrlayout::embedded

namespace clrlayout::project {

std::optional<std::string_view> findSdkProperty(std::string_view name, SdkStage stage) {
  if (stage == SdkStage::None) return std::nullopt;
  const std::string_view table = embedded::sdkProperties();
  const std::string start = std::string("\n").append(name).append(" ");
  const std::size_t at = table.find(start);
  if (at == std::string_view::npos) return std::nullopt;
  std::string_view line = table.substr(at + start.size());
  line = line.substr(0, line.find_first_of("\r\n"));
  const SdkStage first = line.starts_with("props")     ? SdkStage::Props
                         : line.starts_with("targets") ? SdkStage::Targets
                                                       : SdkStage::Items;
  if (stage < first) return std::nullopt;
  const std::size_t space = line.find(' ');
  return space == std::string_view::npos ? std::string_view() : line.substr(space + 1);
}

}  // namespace clrlayout::project
