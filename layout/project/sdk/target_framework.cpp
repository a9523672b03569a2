#include "layout/project/sdk/target_framework.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "layout/support/enum_table.h"
#include "layout/support/lists.h"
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

/// A framework that states no API level gets the one of its workload, which is 34 to 36 for .NET 8 to 10.
void addAndroidLevelSymbols(csharp::Symbols& symbols, const TargetFramework& framework) {
  constexpr int kOldestSupported = 21;
  constexpr int kAheadOfNet = 26;
  constexpr int kBeyondAnyLevel = 200;
  Version own = framework.systemVersion;
  if (own == Version{} && framework.version[0] >= 8 && framework.version[0] <= 10) {
    own = {framework.version[0] + kAheadOfNet};
  }
  for (int level = 1; level <= std::min(own[0], kBeyondAnyLevel); ++level) {
    symbols.insert(fmt::format("__ANDROID_{}__", level));
    if (level >= kOldestSupported) addVersionSymbols(symbols, "ANDROID", fmt::format("{}.0", level), "_", own);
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

/// Gives the system that stands for the one in a framework's name. There is none for a framework that is for any.
std::optional<OperatingSystem> systemCalled(std::string_view name) {
  if (name == "windows") return OperatingSystem::Windows;
  if (name == "macos") return OperatingSystem::MacOS;
  if (name == "android") return OperatingSystem::Android;
  if (name == "ios" || name == "tvos" || name == "maccatalyst") return OperatingSystem::Ios;
  if (name == "browser" || name == "wasi") return OperatingSystem::Browser;
  return std::nullopt;
}

/// Lists the systems whose runtime identifiers serve a target, as in PortableRuntimeIdentifierGraph.json.
std::string_view identifierSystemsOf(const TargetInfo& target) {
  switch (target.os) {
    case OperatingSystem::Windows: return "win any";
    case OperatingSystem::Linux: return target.isMusl ? "alpine linux-musl linux unix any" : "linux unix any";
    case OperatingSystem::MacOS: return "osx unix any";
    case OperatingSystem::Android: return "android linux-bionic linux unix any";
    case OperatingSystem::Ios: return "ios unix any";
    case OperatingSystem::Browser: break;
  }
  return "browser any";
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
  // In browsers and on phones, only .NET 8 and later are modelled.
  Runtime nearest =
      std::ranges::any_of(kUsualTargets, [&](Target target) { return runsOn(target); }) ? Runtime::Net6 : Runtime::Net8;
  for (const Runtime candidate : kUsualRuntimes) {
    const std::optional<int> major = dotNetVersionOf(candidate);
    if (major && *major <= version.front() && isOlder(nearest, candidate)) nearest = candidate;
  }
  return nearest;
}

bool TargetFramework::isModelled() const {
  if (family != Family::Core) return family == Family::Standard || version[0] == 4;
  const bool hasOwnTargets = system.empty() || contains(split("windows macos android ios browser", " "), system);
  return hasOwnTargets && nameOf(runtime().value_or(kDefaultRuntime)) == "net" + versionText();
}

bool TargetFramework::runsOn(Target target) const {
  return systemCalled(system).value_or(infoOf(target).os) == infoOf(target).os;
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
  // The workloads add symbols of their own, in GetAndroidDefineConstants and Xamarin.Shared.props.
  if (system == "android") {
    symbols.insert({"__ANDROID__", "__MOBILE__"});
    addAndroidLevelSymbols(symbols, *this);
  } else if (contains(split("ios maccatalyst tvos macos", " "), system)) {
    symbols.insert({"__UNIFIED__", fmt::format("__{}__", toUpper(system))});
    if (system != "macos") symbols.insert("__MOBILE__");
    if (system == "maccatalyst") symbols.insert("__IOS__");
  }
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
  std::vector<std::string_view> parts = split(lower, "-");
  std::vector<Target> targets;
  if (parts.empty()) return targets;
  std::string system(parts[0].substr(0, parts[0].find_first_of(".0123456789")));
  if (parts.size() > 1 && (parts[1] == "musl" || parts[1] == "bionic")) {
    system = fmt::format("{}-{}", system, parts[1]);
    parts.erase(parts.begin() + 1);
  }
  for (const Target target : kAllTargets) {
    const bool processorFits = parts.size() == 1 || parts.back() == split(nameOf(target), "-").back();
    if (processorFits && contains(split(identifierSystemsOf(infoOf(target)), " "), system)) targets.push_back(target);
  }
  return targets;
}

std::vector<Target> targetsNamedBy(std::string_view identifier) {
  // There is no target for 32-bit Arm with musl, whose layouts are those of linux-arm.
  if (equalsIgnoringCase(identifier, "linux-musl-arm")) return {Target::LinuxArm};
  std::vector<Target> targets = targetsOfIdentifier(identifier);
  if (!targets.empty() && isUsual(targets.front()))
    std::erase_if(targets, [](Target target) { return !isUsual(target); });
  return targets;
}

OperatingSystem buildingSystemOf(Target target) {
  const TargetInfo& info = infoOf(target);
  if (info.os == OperatingSystem::Windows) return info.os;
  return info.isApple() ? OperatingSystem::MacOS : OperatingSystem::Linux;
}

}  // namespace clrlayout::project
