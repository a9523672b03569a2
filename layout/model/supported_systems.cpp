#include "layout/model/supported_systems.h"

#include <algorithm>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

std::string withoutVersion(std::string_view platform) {
  const std::string name = toLower(platform.substr(0, platform.find_first_of("0123456789")));
  return name == "osx" ? "macos" : name;
}

}  // namespace

void addSupportedSystem(std::string_view platform, SupportedSystems& systems) {
  const std::string name = withoutVersion(platform);
  if (name == "windows") addOnce(systems, OperatingSystem::Windows);
  if (name == "linux") addOnce(systems, OperatingSystem::Linux);
  if (name == "macos") addOnce(systems, OperatingSystem::MacOS);
  if (name == "browser") addOnce(systems, OperatingSystem::Browser);
  if (name == "android") addOnce(systems, OperatingSystem::Android);
  if (name == "ios") addOnce(systems, OperatingSystem::Ios);
}

std::vector<OperatingSystem> systemsExcludedBy(std::span<const PlatformAttribute> attributes,
                                               std::vector<OperatingSystem> outer) {
  std::vector<std::string> denied;
  for (const auto& [platform, isSupported] : attributes) {
    const bool hasVersion = platform.find_first_of("0123456789") != std::string::npos;
    if (!isSupported && !hasVersion) addOnce(denied, withoutVersion(platform));
  }
  SupportedSystems supported;
  bool listsAllItsSystems = false;
  for (const auto& [platform, isSupported] : attributes) {
    // The name is empty where it is a constant that could not be read, and then nothing is known.
    if (isSupported && platform.empty()) return {};
    if (isSupported) addSupportedSystem(platform, supported);
    listsAllItsSystems |= isSupported && !contains(denied, withoutVersion(platform));
  }
  if (listsAllItsSystems) return systemsOtherThan(supported);
  for (const std::string& platform : denied) addSupportedSystem(platform, outer);
  std::erase_if(outer, [&](OperatingSystem system) { return contains(supported, system); });
  return outer;
}

std::vector<OperatingSystem> systemsOtherThan(const SupportedSystems& supported) {
  std::vector<OperatingSystem> others;
  for (const Target target : kAllTargets) {
    if (!contains(supported, infoOf(target).os)) addOnce(others, infoOf(target).os);
  }
  return others;
}

}  // namespace clrlayout
