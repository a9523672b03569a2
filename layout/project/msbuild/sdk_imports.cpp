// Imports the files of MSBuild and of SDKs. The .NET SDK and Godot's have stand-ins. Any other SDK is a NuGet package,
// and is read from the cache. One that is not there counts as the .NET SDK with unknown additions.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/io/json_document.h"
#include "layout/project/installed/nuget_folders.h"
#include "layout/project/msbuild/evaluation.h"
#include "layout/project/msbuild/sdk_files.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

constexpr std::string_view kDotNetSdk = "microsoft.net.sdk";

/// Spells the symbols of a version of Godot: GODOT4, GODOT4_4, GODOT4_4_1, GODOT4_3_OR_GREATER and their like.
std::string godotVersionSymbols(const Version& version) {
  constexpr int kBeyondAnyRelease = 100;
  std::string symbols = "GODOT4;GODOT4_OR_GREATER";
  std::string prefix = "GODOT4";
  for (const int own : {version[1], version[2]}) {
    for (int each = 0; each <= std::min(own, kBeyondAnyRelease); ++each) {
      symbols += fmt::format(";{}_{}_OR_GREATER", prefix, each);
    }
    prefix += fmt::format("_{}", own);
    symbols.append(";").append(prefix);
  }
  return symbols;
}

std::optional<std::string> findSdkFile(ProjectFiles& files, std::string_view projectFolder, std::string_view name,
                                       std::string_view version, std::string_view file) {
  if (version.empty()) return std::nullopt;
  for (const std::string& folder : findPackageFolders(files, projectFolder)) {
    const std::string path = resolvePath(folder, fmt::format("{}/{}/Sdk/{}", name, toLower(version), file));
    if (std::optional<std::string> found = files.locateFile(path)) return found;
  }
  return std::nullopt;
}

}  // namespace

void Evaluation::importMsBuildFile(std::string_view name, const Context& context) {
  const bool isForCSharp = name.ends_with(".csharp.targets");
  // The targets for Xamarin, UWP and portable libraries define symbols of their own.
  if (isForCSharp && name != "microsoft.csharp.targets") allowForImport(properties.unevaluatedHere(std::string(name)));
  if (isForCSharp || name == "microsoft.common.props") importStandIn("Common.props", sdk::kCommonProps, context);
  if (isForCSharp) importStandIn("Common.targets", sdk::kCommonTargets, context);
}

std::string Evaluation::pinnedVersionOf(std::string_view sdk) {
  const std::optional<std::string> path = files.tree.findAbove(properties.projectFolder(), "global.json");
  if (!path) return {};
  try {
    const io::JsonDocument document(files.read(*path));
    const std::optional<io::JsonNode> pinned = document.root().find("msbuild-sdks");
    for (const io::JsonNode& each : pinned ? pinned->members() : std::vector<io::JsonNode>()) {
      if (equalsIgnoringCase(each.key(), sdk)) return std::string(each.string());
    }
  } catch (const InputError&) {
    // The SDK then counts as not found, which is as much as such a file can tell.
    return {};
  }
  return {};
}

void Evaluation::importFromSdk(std::string_view sdk, std::string_view file, const Context& context) {
  const std::size_t slash = std::min(sdk.find('/'), sdk.size());
  const std::string name = toLower(trim(sdk.substr(0, slash)));
  const bool isProps = equalsIgnoringCase(file, "Sdk.props");
  const auto importDotNetSdk = [&] {
    if (isProps) importSdkProps(context);
    if (equalsIgnoringCase(file, "Sdk.targets")) importSdkTargets(context);
  };
  if (name.starts_with(kDotNetSdk)) {
    const bool isVariant = name.size() > kDotNetSdk.size();
    if (isVariant) properties.set("UsingMicrosoftNETSdk" + name.substr(kDotNetSdk.size() + 1), {"true"});
    importDotNetSdk();
    if (isVariant && isProps) importStandIn("Web.props", sdk::kWebProps, context);
    return;
  }
  if (name == "microsoft.build.notargets" || name == "microsoft.build.traversal") {
    properties.set("EnableDefaultCompileItems", {"false"});
    importDotNetSdk();
    return;
  }

  std::string version(trim(sdk.substr(std::min(slash + 1, sdk.size()))));
  if (version.empty()) version = pinnedVersionOf(name);
  if (const auto number = parseVersion(version); name == "godot.net.sdk" && number && number->front() == 4) {
    properties.set("PackageVersion_GodotSharp", {version});
    properties.set("GodotVersionConstants", {godotVersionSymbols(*number)});
    importStandIn("Godot.first.props", sdk::kGodotFirstProps, context);
    importDotNetSdk();
    importStandIn(isProps ? "Godot.props" : "Godot.targets", isProps ? sdk::kGodotProps : sdk::kGodotTargets, context);
  } else if (const auto path = findSdkFile(files, properties.projectFolder(), name, version, file)) {
    Context inner = context;
    inner.isInPackage = true;
    importFile(files.readProject(*path), inner);
  } else {
    const Unevaluated cause =
        properties.unevaluatedHere(fmt::format("the SDK {}", trim(sdk.substr(0, slash))), "run dotnet restore");
    // An SDK that Directory.Build.props or the like brings in is only an addition to the project's own.
    if (context.file == &project) importDotNetSdk();
    allowForImport(cause);
  }
}

void Evaluation::importSdkProps(const Context& context) {
  if (std::exchange(isSdkStyle, true)) return;
  properties.set("UsingMicrosoftNETSdk", {"true"});
  properties.set("MSBuildRuntimeType", {"Core"});
  importStandIn("Common.props", sdk::kCommonProps, context);
  importStandIn("Sdk.props", sdk::kProps, context);
  properties.sdkStage = SdkStage::Props;
}

void Evaluation::inferFramework() {
  const PropertyValue name = properties.get("TargetFramework");
  const std::optional<TargetFramework> framework = parseFramework(trim(name.text));
  if (!framework) return;
  const auto infer = [&](std::string_view property, std::string text) {
    PropertyValue value{std::move(text)};
    if (name.unevaluated) value.distrust(name.unevaluated);
    properties.set(property, std::move(value));
  };
  const std::string version = framework->versionText();
  infer("TargetFrameworkIdentifier", std::string(framework->identifier()));
  infer("TargetFrameworkVersion", 'v' + version);
  infer("_TargetFrameworkVersionWithoutV", version);
  infer("TargetFrameworkMoniker", fmt::format("{},Version=v{}", framework->identifier(), version));
  infer("MaxSupportedLangVersion", framework->languageVersion());
  if (framework->system.empty()) return;
  const bool isWindows = framework->system == "windows";
  infer("TargetPlatformIdentifier", isWindows ? "Windows" : framework->system);
  const std::string parts = isWindows && framework->systemVersion.front() >= 10 ? "4" : "2";
  const PropertyValue stated =
      properties.expand("$([MSBuild]::GetTargetPlatformVersion($(TargetFramework), " + parts + "))");
  if (stated.text != "0.0") infer("TargetPlatformVersion", stated.text);
}

void Evaluation::importSdkTargets(const Context& context) {
  if (properties.sdkStage >= SdkStage::Targets) return;
  importStandIn("Sdk.first.targets", sdk::kFirstTargets, context);
  inferFramework();
  properties.sdkStage = SdkStage::Targets;
  importStandIn("Sdk.targets", sdk::kTargets, context);
  importMsBuildFile("microsoft.csharp.targets", context);
  importStandIn("Sdk.last.targets", sdk::kLastTargets, context);
  properties.sdkStage = SdkStage::Items;
}

}  // namespace clrlayout::project
