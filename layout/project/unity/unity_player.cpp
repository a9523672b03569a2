// Reads the Player Settings. ProjectSettings.asset is YAML, of which Unity writes only this much:
//
//     PlayerSettings:
//       AndroidTargetArchitectures: 3
//       scriptingDefineSymbols:
//         Android: ADS;CLOUD_SAVES
//       scriptingBackend:
//         Android: 1
//
// That project has Android players on IL2CPP, for ARMv7 and ARM64. Its desktop players have the default, Mono.

#include "layout/project/unity/unity_player.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// The build targets that share their Player Settings. Before 2021.2 some settings go by the number.
struct TargetGroup {
  std::string_view name;
  std::string_view number;
  std::string_view symbol;
};

constexpr TargetGroup kStandaloneGroup{"Standalone", "1", "UNITY_STANDALONE"};
constexpr TargetGroup kAndroidGroup{"Android", "7", "UNITY_ANDROID"};
constexpr TargetGroup kIosGroup{"iPhone", "4", "UNITY_IOS"};
constexpr TargetGroup kWebGlGroup{"WebGL", "13", "UNITY_WEBGL"};

/// The values of UnityEditor.ScriptingImplementation.
constexpr std::string_view kMonoBackEnd = "0";
constexpr std::string_view kIl2CppBackEnd = "1";

/// The flags of UnityEditor.AndroidArchitecture. The flag 4 is x86, which is not modelled.
constexpr std::array<std::pair<unsigned, Target>, 3> kAndroidArchitectures{
    {{1, Target::AndroidArm}, {2, Target::AndroidArm64}, {8, Target::AndroidX64}}};

/// The symbols of the build targets that have no platform here, and so are off on every one.
constexpr std::array kOtherUnityTargets{
    "UNITY_SERVER", "UNITY_TVOS", "UNITY_VISIONOS", "UNITY_WSA", "UNITY_WSA_10_0", "UNITY_EMBEDDED_LINUX", "UNITY_QNX",
    "UNITY_PS4",    "UNITY_PS5",  "UNITY_SWITCH",   "UNITY_WII", "UNITY_XBOXONE",  "UNITY_GAMECORE"};

/// A phone's assemblies are compiled once for all its processors, so these do not follow from its target.
constexpr std::array kUnityWidthSymbols{"UNITY_64", "PLATFORM_ARCH_64"};

const TargetGroup& groupOf(Target target) {
  switch (infoOf(target).os) {
    case OperatingSystem::Android: return kAndroidGroup;
    case OperatingSystem::Ios: return kIosGroup;
    case OperatingSystem::Browser: return kWebGlGroup;
    default: return kStandaloneGroup;
  }
}

std::vector<std::string_view> suffixesOf(OperatingSystem system) {
  switch (system) {
    case OperatingSystem::Windows: return {"STANDALONE", "STANDALONE_WIN"};
    case OperatingSystem::Linux: return {"STANDALONE", "STANDALONE_LINUX"};
    case OperatingSystem::MacOS: return {"STANDALONE", "STANDALONE_OSX"};
    case OperatingSystem::Browser: return {"WEBGL"};
    case OperatingSystem::Android: return {"ANDROID"};
    case OperatingSystem::Ios: break;
  }
  return {"IOS"};
}

csharp::Symbols symbolsOfAnyPlayer() {
  csharp::Symbols symbols(kOtherUnityTargets.begin(), kOtherUnityTargets.end());
  for (const Target target : kAllTargets) symbols.merge(unitySymbolsOf({target, Runtime::Il2Cpp}));
  symbols.insert("ENABLE_MONO");
  return symbols;
}

/// One line of a YAML mapping.
struct SettingLine {
  std::size_t indent = 0;
  std::string_view key;
  std::string_view value;
};

std::vector<SettingLine> readSettingLines(ProjectFiles& files, const std::string& path) {
  std::vector<SettingLine> lines;
  if (!files.tree.isFile(path)) return lines;
  const std::string_view text = files.read(path).text;
  for (const std::string_view line : split(text, "\r\n")) {
    // The lines come trimmed, so the indentation is what lies between each and the line break before it.
    const auto start = static_cast<std::size_t>(line.data() - text.data());
    const std::size_t indent = start - (text.substr(0, start).find_last_of("\r\n") + 1);
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
      lines.push_back({.indent = indent, .value = line});
    } else {
      lines.push_back({indent, trim(line.substr(0, colon)), trim(line.substr(colon + 1))});
    }
  }
  return lines;
}

std::string_view settingIn(const std::vector<SettingLine>& lines, std::string_view key) {
  const auto line = std::ranges::find(lines, key, &SettingLine::key);
  return line != lines.end() ? line->value : "";
}

/// Reads the mapping that is indented under `key`. A line without a key continues a long value.
auto mappingIn(const std::vector<SettingLine>& lines, std::string_view key) {
  std::map<std::string, std::string, std::less<>> mapping;
  const auto head = std::ranges::find(lines, key, &SettingLine::key);
  if (head == lines.end()) return mapping;
  std::string* last = nullptr;
  for (auto line = head + 1; line != lines.end() && (line->key.empty() || line->indent > head->indent); ++line) {
    if (!line->key.empty()) last = &mapping[std::string(line->key)];
    if (last != nullptr) last->append(last->empty() ? "" : " ").append(line->value);
  }
  return mapping;
}

std::string_view valueFor(const TargetGroup& group, const auto& mapping) {
  auto entry = mapping.find(group.name);
  if (entry == mapping.end()) entry = mapping.find(group.number);
  return entry != mapping.end() ? std::string_view(entry->second) : "";
}

csharp::Symbols splitOwnSymbols(std::string_view value) {
  csharp::Symbols symbols;
  for (const std::string_view symbol : split(value, ";, '\"")) symbols.emplace(symbol);
  return symbols;
}

std::vector<Target> androidTargetsOf(std::string_view architectures) {
  unsigned flags = 3;
  std::from_chars(architectures.data(), architectures.data() + architectures.size(), flags);
  std::vector<Target> targets;
  for (const auto& [flag, target] : kAndroidArchitectures) {
    if ((flags & flag) != 0) targets.push_back(target);
  }
  return targets;
}

}  // namespace

UnityPlayer::UnityPlayer(ProjectFiles& files, const std::string& root) : root_(root) {
  const std::string_view editor =
      settingIn(readSettingLines(files, childPath(root, "ProjectSettings/ProjectVersion.txt")), "m_EditorVersion");
  // The version is written as "2022.3.10f1".
  version_ = parseVersion(editor.substr(0, editor.find_first_not_of("0123456789."))).value_or(Version{});

  const auto settings = readSettingLines(files, childPath(root, "ProjectSettings/ProjectSettings.asset"));
  // The level 6 means .NET Standard, which is the default.
  const std::string_view level = settingIn(settings, "apiCompatibilityLevel");
  usesNetStandard_ = level.empty() || level == "6";
  backEnds_ = mappingIn(settings, "scriptingBackend");
  identifiers_ = mappingIn(settings, "applicationIdentifier");
  ownSymbols_ = mappingIn(settings, "scriptingDefineSymbols");
  androidArchitectures_ = settingIn(settings, "AndroidTargetArchitectures");
  platforms_ = findPlatforms({});
}

RuntimeVersion UnityPlayer::version() const {
  return version_ != Version{} ? RuntimeVersion{version_[0], version_[1]} : RuntimeVersion{6000, 0};
}

std::vector<Platform> UnityPlayer::findPlatforms(const csharp::Symbols& generated) const {
  const auto isActive = [&](const TargetGroup& group) { return generated.contains(group.symbol); };
  const auto isSetUp = [&](const TargetGroup& group) {
    // Unity's templates come with an identifier for each phone.
    const std::string_view identifier = valueFor(group, identifiers_);
    return isActive(group) || !valueFor(group, backEnds_).empty() ||
           (!identifier.empty() && identifier.find(".unity.template.") == std::string_view::npos);
  };
  const auto namesIl2Cpp = [&](const TargetGroup& group) {
    return valueFor(group, backEnds_) == kIl2CppBackEnd || (isActive(group) && generated.contains("ENABLE_IL2CPP"));
  };

  std::vector<Platform> platforms;
  const bool isIl2CppAlone = generated.contains("ENABLE_IL2CPP") &&
                             std::ranges::none_of(std::array{kAndroidGroup, kIosGroup, kWebGlGroup}, isActive);
  if (namesIl2Cpp(kStandaloneGroup) || isIl2CppAlone) {
    for (const Target target : kUsualTargets) platforms.push_back({target, Runtime::Il2Cpp});
  }
  if (isSetUp(kWebGlGroup)) platforms.push_back({Target::BrowserWasm, Runtime::Il2Cpp});
  if (isSetUp(kAndroidGroup)) {
    const std::vector<Target> targets = androidTargetsOf(androidArchitectures_);
    // Where no back end is named, a 64-bit processor rules Mono out.
    const bool needsIl2Cpp = valueFor(kAndroidGroup, backEnds_) != kMonoBackEnd && !androidArchitectures_.empty() &&
                             targets != std::vector{Target::AndroidArm};
    if (namesIl2Cpp(kAndroidGroup) || needsIl2Cpp) {
      for (const Target target : targets) platforms.push_back({target, Runtime::Il2Cpp});
    } else {
      platforms.push_back({Target::AndroidArm, Runtime::Mono});
    }
  }
  if (isSetUp(kIosGroup)) platforms.push_back({Target::IosArm64, Runtime::Il2Cpp});
  std::erase_if(platforms, [](Platform platform) { return !exists(platform); });
  return platforms;
}

void UnityPlayer::absorb(csharp::Symbols& generated) {
  platforms_ = findPlatforms(generated);
  csharp::Symbols removed = symbolsOfAnyPlayer();
  for (const TargetGroup& group : {kStandaloneGroup, kAndroidGroup, kIosGroup, kWebGlGroup}) {
    if (generated.contains(group.symbol)) removed.merge(splitOwnSymbols(valueFor(group, ownSymbols_)));
  }
  for (const std::string& symbol : removed) generated.erase(symbol);
}

void UnityPlayer::addSymbols(Platform platform, csharp::Symbols& symbols, csharp::Symbols& known) const {
  symbols.merge(unitySymbolsOf(platform));
  symbols.merge(splitOwnSymbols(valueFor(groupOf(platform.target), ownSymbols_)));
  csharp::Symbols others = symbolsOfAnyPlayer();
  if (infoOf(platform.target).isMobile()) {
    for (const char* symbol : kUnityWidthSymbols) others.erase(symbol);
  }
  known.merge(others);
  for (const auto& [group, value] : ownSymbols_) known.merge(splitOwnSymbols(value));
}

csharp::Symbols unitySymbolsOf(Platform platform) {
  const TargetInfo& target = infoOf(platform.target);
  csharp::Symbols symbols{platform.runtime == Runtime::Il2Cpp ? "ENABLE_IL2CPP" : "ENABLE_MONO"};
  for (const std::string_view suffix : suffixesOf(target.os)) {
    symbols.insert({std::string("UNITY_").append(suffix), std::string("PLATFORM_").append(suffix)});
  }
  if (target.os == OperatingSystem::Ios) symbols.insert("UNITY_IPHONE");
  if (target.pointerSize == 8 && !target.isMobile())
    symbols.insert(kUnityWidthSymbols.begin(), kUnityWidthSymbols.end());
  return symbols;
}

}  // namespace clrlayout::project
