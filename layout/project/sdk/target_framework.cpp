#include "layout/project/sdk/target_framework.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "layout/support/enum_table.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Family = TargetFramework::Family;

constexpr std::optional<std::string_view> identifierOfFamily(Family value) {
  switch (value) {
    case Family::Core: return ".NETCoreApp";
    case Family::Framework: return ".NETFramework";
    case Family::Standard: return ".NETStandard";
  }
  return std::nullopt;
}
constexpr auto kFamilyIdentifiers = EnumTable<Family, identifierOfFamily>::kRows;

/// From this version on, "net" means .NET Core.
constexpr int kFirstUnifiedVersion = 5;

/// The versions that have an _OR_GREATER symbol.
constexpr std::string_view kOldCoreVersions = "1.0 1.1 2.0 2.1 2.2 3.0 3.1";
constexpr std::string_view kFrameworkVersions =
    "2.0 3.0 3.5 4.0 4.5 4.5.1 4.5.2 4.6 4.6.1 4.6.2 4.7 4.7.1 4.7.2 4.8 4.8.1";
constexpr std::string_view kStandardVersions = "1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1";
constexpr std::string_view kWindowsVersions =
    "7.0 8.0 10.0.17763.0 10.0.18362.0 10.0.19041.0 10.0.20348.0 10.0.22000.0 10.0.22621.0 10.0.26100.0";

/// Adds a symbol for each of `versions` up to `own`. For the prefix NET and the separator "", the version 4.7.2 gives
/// NET472_OR_GREATER, and also NET472 if it is `own`.
void addVersionSymbols(csharp::Symbols& symbols, std::string_view prefix, std::string_view versions,
                       std::string_view separator, const Version& own) {
  for (const std::string_view text : split(versions, " ")) {
    const std::string symbol = fmt::format("{}{}", prefix, fmt::join(split(text, "."), separator));
    if (parseVersion(text) <= own) symbols.insert(symbol + "_OR_GREATER");
    if (parseVersion(text) == own) symbols.insert(symbol);
  }
}

std::optional<TargetFramework> parseLongFramework(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, ",=");
  if (parts.size() < 3) return std::nullopt;
  const std::optional<Version> version = parseVersion(parts[2]);
  for (const Family family : {Family::Core, Family::Framework, Family::Standard}) {
    TargetFramework framework{.family = family, .version = version.value_or(Version{})};
    if (version && equalsIgnoringCase(parts[0], framework.identifier())) return framework;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Version> parseVersion(std::string_view text) {
  if (text.starts_with('v') || text.starts_with('V')) text.remove_prefix(1);
  const std::vector<std::string_view> parts = split(text.substr(0, text.find_first_of("-+")), ".");
  constexpr int kLargestPart = 999'999'999;
  Version version{};
  if (parts.empty() || parts.size() > version.size()) return std::nullopt;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<std::int64_t> part = parseCount(parts[i]);
    if (!part || *part > kLargestPart) return std::nullopt;
    version.at(i) = static_cast<int>(*part);
  }
  return version;
}

std::optional<TargetFramework> parseFramework(std::string_view name) {
  if (name.starts_with('.')) return parseLongFramework(name);
  const std::string lower = toLower(name);
  const std::vector<std::string_view> parts = split(lower, "-");
  if (parts.empty()) return std::nullopt;
  const auto splitAtDigit = [](std::string_view text) {
    const std::size_t digit = std::min(text.find_first_of("0123456789"), text.size());
    return std::pair(text.substr(0, digit), text.substr(digit));
  };

  const auto [prefix, number] = splitAtDigit(parts[0]);
  if (prefix != "net" && prefix != "netcoreapp" && prefix != "netstandard") return std::nullopt;
  // Without dots, each digit is a part of the version: net472 is 4.7.2.
  const bool hasDots = number.find('.') != std::string_view::npos;
  const auto version = parseVersion(hasDots ? std::string(number) : fmt::to_string(fmt::join(number, ".")));
  if (!version) return std::nullopt;

  TargetFramework framework{.version = *version};
  if (prefix == "netstandard") framework.family = Family::Standard;
  if (prefix == "net" && version->front() < kFirstUnifiedVersion) framework.family = Family::Framework;
  if (framework.family == Family::Core && parts.size() > 1) {
    const auto [system, systemNumber] = splitAtDigit(parts[1]);
    framework.system = system;
    framework.systemVersion = parseVersion(systemNumber).value_or(Version{system == "windows" ? 7 : 0});
  }
  return framework;
}

std::string_view TargetFramework::identifier() const {
  return kFamilyIdentifiers.at(static_cast<std::size_t>(family));
}

std::string TargetFramework::versionText() const {
  return fmt::to_string(fmt::join(std::span(version).first(version[2] == 0 ? 2 : 3), "."));
}

std::string TargetFramework::languageVersion() const {
  constexpr int kAheadOfNet = 4;
  if (family == Family::Core && version[0] >= kFirstUnifiedVersion)
    return fmt::format("{}.0", version[0] + kAheadOfNet);
  return family != Family::Framework && version >= (family == Family::Core ? Version{3} : Version{2, 1}) ? "8.0"
                                                                                                         : "7.3";
}

std::optional<Runtime> TargetFramework::runtime() const {
  if (family == Family::Standard) return std::nullopt;
  if (family == Family::Framework) return Runtime::Net48;
  Runtime nearest = Runtime::Net6;
  for (const Runtime candidate : kUsualRuntimes) {
    const std::optional<int> major = dotNetVersionOf(candidate);
    if (major && *major <= version.front() && isOlder(nearest, candidate)) nearest = candidate;
  }
  return nearest;
}

bool TargetFramework::isModelled() const {
  if (family != Family::Core) return family == Family::Standard || version[0] == 4;
  return (system.empty() || system == "windows" || system == "macos") && nameOf(*runtime()) == "net" + versionText();
}

bool TargetFramework::runsOn(Target target) const {
  if (system == "windows") return infoOf(target).os == OperatingSystem::Windows;
  return system != "macos" || infoOf(target).os == OperatingSystem::MacOS;
}

csharp::Symbols TargetFramework::symbols() const {
  csharp::Symbols symbols;
  if (family == Family::Framework) {
    symbols.insert("NETFRAMEWORK");
    addVersionSymbols(symbols, "NET", kFrameworkVersions, "", version);
  } else if (family == Family::Standard) {
    symbols.insert("NETSTANDARD");
    addVersionSymbols(symbols, "NETSTANDARD", kStandardVersions, "_", version);
  } else {
    constexpr int kBeyondAnyRelease = 100;
    symbols.insert("NETCOREAPP");
    addVersionSymbols(symbols, "NETCOREAPP", kOldCoreVersions, "_", version);
    for (int major = kFirstUnifiedVersion; major <= std::min(version[0], kBeyondAnyRelease); ++major) {
      symbols.insert("NET");
      addVersionSymbols(symbols, "NET", fmt::format("{}.0", major), "_", version);
    }
  }
  return symbols;
}

csharp::Symbols TargetFramework::systemSymbols() const {
  if (system.empty()) return {};
  csharp::Symbols symbols{toUpper(system)};
  if (system == "windows") addVersionSymbols(symbols, "WINDOWS", kWindowsVersions, "_", systemVersion);
  return symbols;
}

bool TargetFramework::canUse(const TargetFramework& library) const {
  if (family == library.family) {
    const bool systemFits =
        library.system.empty() || (system == library.system && systemVersion >= library.systemVersion);
    return systemFits && version >= library.version;
  }
  if (library.family != Family::Standard) return false;
  // Each step pairs a version with the newest .NET Standard that it implements.
  using Step = std::pair<Version, Version>;
  constexpr std::array kCoreSteps{Step{{3, 0}, {2, 1}}, Step{{2, 0}, {2, 0}}, Step{{1, 0}, {1, 6}}};
  constexpr std::array kFrameworkSteps{Step{{4, 6, 1}, {2, 0}}, Step{{4, 6}, {1, 3}}, Step{{4, 5, 1}, {1, 2}},
                                       Step{{4, 5}, {1, 1}}};
  const auto allows = [&](const Step& step) { return version >= step.first && step.second >= library.version; };
  return family == Family::Core ? std::ranges::any_of(kCoreSteps, allows)
                                : std::ranges::any_of(kFrameworkSteps, allows);
}

std::vector<Target> targetsOfIdentifier(std::string_view identifier) {
  const std::string lower = toLower(identifier);
  const std::vector<std::string_view> parts = split(lower, "-");
  std::vector<Target> targets;
  if (parts.empty()) return targets;
  const std::string_view system = parts[0].substr(0, parts[0].find_first_of(".0123456789"));
  for (const Target target : kUsualTargets) {
    const std::vector<std::string_view> own = split(nameOf(target), "-");
    const bool systemFits = system == own[0] || system == "any" || (system == "unix" && own[0] != "win");
    if (systemFits && (parts.size() == 1 || parts.back() == own[1])) targets.push_back(target);
  }
  return targets;
}

}  // namespace clrlayout::project
