#include "layout/model/supported_systems.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout {

void addSupportedSystem(std::string_view platform, SupportedSystems& systems) {
  const std::string name = toLower(platform.substr(0, platform.find_first_of("0123456789")));
  std::optional<OperatingSystem> system;
  if (name == "windows") system = OperatingSystem::Windows;
  if (name == "linux") system = OperatingSystem::Linux;
  if (name == "macos" || name == "osx") system = OperatingSystem::MacOS;
  if (system && std::ranges::count(systems, *system) == 0) systems.push_back(*system);
}

}  // namespace clrlayout
