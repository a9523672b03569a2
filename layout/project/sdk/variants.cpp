#include "layout/project/sdk/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/project/programs.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

using Names = std::vector<std::string>;

constexpr std::array<std::pair<std::string_view, Architecture>, 5> kPlatformNames{{{"x86", Architecture::X86},
                                                                                   {"x64", Architecture::X64},
                                                                                   {"ARM", Architecture::Arm},
                                                                                   {"ARM64", Architecture::Arm64},
                                                                                   {"Win32", Architecture::X86}}};

std::optional<Architecture> architectureOfPlatform(std::string_view name) {
  for (const auto& [known, architecture] : kPlatformNames) {
    if (equalsIgnoringCase(name, known)) return architecture;
  }
  return std::nullopt;
}

bool isAnyCpu(std::string_view name) {
  return equalsIgnoringCase(name, "AnyCPU") || equalsIgnoringCase(name, "Any CPU");
}

/// Tells whether the platform that was built is the one to evaluate an architecture with. A name of the project's own
/// stands for every architecture. AnyCPU stands for none, since `choosePlatform` gives it to those that need it.
bool standsFor(std::string_view builtPlatform, Architecture architecture) {
  if (builtPlatform.empty() || isAnyCpu(builtPlatform)) return false;
  return architectureOfPlatform(builtPlatform).value_or(architecture) == architecture;
}

bool hasName(const Names& names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& other) { return equalsIgnoringCase(other, name); });
}

/// Splits a text such as "'$(Configuration)|$(Platform)' == 'Debug|x64'" into its words.
Names wordsOfCondition(std::string_view text) {
  const std::vector<std::string_view> words = split(text, "$().'`\"|=!,; \t\r\n");
  return {words.begin(), words.end()};
}

/// The platforms and runtime identifiers that a project can be built for. The old style has no lists of them, and shows
/// them only in its conditions.
struct ProjectChoices {
  Names platforms;
  Names identifiers;
  bool asksForIdentifier = false;

  explicit ProjectChoices(Evaluation& initial) {
    const std::string listed = initial.properties.get("Platforms").text;
    for (const std::string_view name : split(listed, ";")) platforms.emplace_back(name);
    // The SDK's own list does not hold for a project that has chosen a processor as its default.
    const std::string own = initial.properties.get("Platform").text;
    if (isAnyCpu(listed) && architectureOfPlatform(own)) platforms = {own};
    identifiers = wordsOfCondition(initial.properties.get("RuntimeIdentifiers").text);
    const std::string configuration = initial.properties.get("Configuration").text;
    for (const ImportedFile& imported : initial.importedFiles) {
      if (imported.isInPackage) continue;
      forEachDescendant(imported.file->root(), [&](pugi::xml_node element) {
        readCondition(element.attribute("Condition").value(), configuration, listed);
        if (listed.empty() && isNamed(element, "Platform") && isAnyCpu(textOf(element))) addPlatform("AnyCPU");
      });
    }
  }

  void readCondition(std::string_view text, std::string_view configuration, std::string_view listed) {
    const std::string lower = toLower(text);
    if (lower.find("$(platform") == std::string::npos && lower.find("$(runtimeid") == std::string::npos) return;
    const Names words = wordsOfCondition(text);
    if (hasName(words, "RuntimeIdentifier")) {
      asksForIdentifier = true;
      identifiers.insert(identifiers.end(), words.begin(), words.end());
    }
    if (!hasName(words, "Platform") || (hasName(words, "Configuration") && !hasName(words, configuration))) return;
    // A project's own list is complete, even if files that it shares with other projects provide for more platforms.
    if (!listed.empty() && !isAnyCpu(listed)) return;
    for (const std::string& word : words) {
      if (architectureOfPlatform(word) || isAnyCpu(word)) addPlatform(word);
    }
  }

  void addPlatform(std::string_view name) {
    if (!hasName(platforms, name)) platforms.emplace_back(name);
  }

  /// Spells a target's runtime identifier as the project does, which may be an older form such as "win10-x64".
  std::string identifierOf(Target target) const {
    const auto older = std::ranges::find_if(identifiers, [&](const std::string& name) {
      return std::ranges::count(name, '-') == 1 && targetsNamedBy(name) == std::vector{target};
    });
    return older == identifiers.end() || hasName(identifiers, nameOf(target)) ? std::string(nameOf(target)) : *older;
  }
};

std::string_view platformNameOf(Architecture architecture) {
  const auto* const name =
      std::ranges::find(kPlatformNames, architecture, &std::pair<std::string_view, Architecture>::second);
  return name != kPlatformNames.end() ? name->first : "AnyCPU";
}

void choosePlatform(const Names& platforms, Architecture architecture, Variant& variant) {
  const auto own = std::ranges::find(platforms, architecture, architectureOfPlatform);
  const bool hasProcessors =
      std::ranges::any_of(platforms, [](const std::string& name) { return architectureOfPlatform(name).has_value(); });
  if (own != platforms.end()) {
    variant.properties["platform"] = *own;
  } else if (std::ranges::any_of(platforms, isAnyCpu)) {
    if (hasProcessors) variant.properties["platform"] = "AnyCPU";
  } else if (!platforms.empty()) {
    variant.onlyPlatforms = fmt::format("Platforms {}", fmt::join(platforms, ";"));
    // Name the target's own processor, since the project's default would bring the symbols of another.
    if (hasProcessors) variant.properties["platform"] = platformNameOf(architecture);
  }
}

}  // namespace

std::vector<Variant> chooseVariants(Evaluation& initial, const GlobalProperties& given, const ProjectRequest& request,
                                    BuildChoices& choices) {
  const ProjectChoices own(initial);
  Properties& properties = initial.properties;
  const PropertyValue identifier = properties.get("RuntimeIdentifier");
  const bool setsIdentifier = own.asksForIdentifier && !initial.isGlobal("runtimeidentifier") &&
                              (identifier.text.empty() || identifier.text.starts_with(kUnknownPiece));
  const std::string builtPlatform = properties.get(kBuiltPlatform).text;
  const std::string builtIdentifier = properties.get(kBuiltRuntimeIdentifier).text;
  const std::vector<Target> builtTargets = targetsNamedBy(builtIdentifier);
  std::vector<Variant> variants;
  for (const Target target : kAllTargets) {
    const Architecture architecture = infoOf(target).architecture;
    Variant variant{.properties = given};
    if (request.solution != nullptr) {
      GlobalProperties mapped = request.globalProperties(platformNameOf(architecture));
      mapped.merge(variant.properties);
      variant.properties = std::move(mapped);
    }
    if (standsFor(builtPlatform, architecture)) variant.properties.try_emplace("platform", builtPlatform);
    if (!variant.properties.contains("platform") && request.choosesPlatform) {
      choosePlatform(own.platforms, architecture, variant);
      const bool isChosen = variant.properties.contains("platform");
      choices.choosesPlatform |= isChosen && std::ranges::any_of(own.platforms, isAnyCpu);
      // A default that the project sets for itself is not passed on.
      choices.passesPlatformOn |= isChosen && (own.platforms.size() > 1 || !isAnyCpu(properties.get("Platforms").text));
    }
    if (request.choosesIdentifier) {
      if (contains(builtTargets, target)) variant.properties.try_emplace("runtimeidentifier", builtIdentifier);
      if (setsIdentifier) variant.properties.try_emplace("runtimeidentifier", own.identifierOf(target));
    }
    choices.choosesIdentifier |=
        variant.properties.contains("runtimeidentifier") && !given.contains("runtimeidentifier");
    auto same = std::ranges::find(variants, variant.properties, &Variant::properties);
    if (same == variants.end()) same = variants.insert(same, std::move(variant));
    same->targets.push_back(target);
  }
  choices.passesPlatformOn &= request.solution == nullptr;
  return variants;
}

}  // namespace clrlayout::project
