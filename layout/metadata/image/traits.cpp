#include "layout/metadata/image/traits.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "layout/metadata/assembly.h"
#include "layout/metadata/image/attributes.h"

namespace clrlayout::metadata {
namespace {

/// Users name assemblies System.* too, but sign them with keys of their own.
bool hasFrameworkKey(const Image& image) {
  constexpr std::uint64_t kHeaderSize = 32;
  constexpr std::uint64_t kEcmaKeySize = 16;
  // These are the first bytes of the framework's keys, whose tokens are b03f5f7f11d50a3a, 7cec85d7bea7798e,
  // cc7b13ffcd2ddd51 and 31bf3856ad364e35.
  constexpr std::array<std::uint32_t, 4> kModuli{0x57FAD107, 0xC7568D8D, 0xCBC4864B, 0xE790FCB5};
  Cursor key = image.blob(column::kAssemblyKey, 1, "the public key");
  if (key.rest().size <= kHeaderSize + 4) return key.rest().size == kEcmaKeySize;
  key.take(kHeaderSize);
  return std::ranges::count(kModuli, key.u32()) > 0;
}

/// Gives what the name and version of a core library, or of its facade, say of the framework.
std::string frameworkOfLibrary(std::string_view name, std::uint32_t major) {
  // Before .NET 5 these two kept version 4, whatever the framework.
  if ((name == "System.Runtime" || name == "System.Private.CoreLib") && major >= 5) {
    return fmt::format(".NETCoreApp,Version=v{}.0", major);
  }
  return name == "mscorlib" ? fmt::format(".NETFramework,Version=v{}.0", major) : "";
}

std::string readTargetFramework(const Image& image, std::string_view ownName) {
  if (auto arguments = findAttribute(image, kOwnAssembly, Attribute::TargetFramework)) {
    return std::string(readStringArgument(*arguments));
  }
  std::string found;
  // A facade named mscorlib is part of .NET too, so what it refers to counts first.
  for (Row row = 1; row <= image.count(Table::AssemblyRef) && !found.starts_with(".NETCoreApp"); ++row) {
    std::string framework =
        frameworkOfLibrary(image.string(column::kAssemblyRefName, row), image.number(column::kAssemblyRefMajor, row));
    if (!framework.empty()) found = std::move(framework);
  }
  if (!found.empty() || image.count(Table::Assembly) == 0) return found;
  return frameworkOfLibrary(ownName, image.number(column::kAssemblyMajor, 1));
}

std::array<int, 4> readVersion(const Image& image) {
  const auto part = [&](auto column) { return static_cast<int>(image.number(column, 1)); };
  return {part(column::kAssemblyMajor), part(column::kAssemblyMinor), part(column::kAssemblyBuild),
          part(column::kAssemblyRevision)};
}

/// Gives 8 for ".NETCoreApp,Version=v8.0". The libraries of all other frameworks are numbered up to 4.
int dotNetVersionIn(std::string_view framework) {
  constexpr std::string_view kPrefix = ".NETCoreApp,Version=v";
  int major = 0;
  if (framework.starts_with(kPrefix)) {
    std::from_chars(framework.data() + kPrefix.size(), framework.data() + framework.size(), major);
  }
  return std::max(major, 4);
}

}  // namespace

bool isCoreLibrary(const Image& image) {
  if (image.count(Table::AssemblyRef) > 0) return false;
  for (Row row = 1; row <= image.count(Table::TypeDef); ++row) {
    const bool isRoot = image.token(column::kTypeExtends, row).row == 0;
    if (isRoot && nameOfType(image, {Table::TypeDef, row}) == TypeName{"System", "Object"}) return true;
  }
  return false;
}

bool hasFrameworkName(std::string_view assemblyName) {
  const std::string_view first = assemblyName.substr(0, assemblyName.find('.'));
  return first == "System" || first == "Microsoft" || assemblyName == "mscorlib" || assemblyName == "netstandard" ||
         assemblyName == "WindowsBase";
}

ImageTraits traitsOf(const Image& image) {
  // A .netmodule has no Assembly row.
  const bool hasManifest = image.count(Table::Assembly) > 0;
  ImageTraits traits{.architecture = image.pe().architecture};
  AssemblyInfo& assembly = traits.assembly;
  assembly.name = image.string(hasManifest ? column::kAssemblyName : column::kModuleName, 1);
  assembly.isFramework =
      (hasManifest && hasFrameworkName(assembly.name) && hasFrameworkKey(image)) || isCoreLibrary(image);
  assembly.isReadyToRun = image.pe().isReadyToRun;
  assembly.compositeImage = image.pe().compositeImage;
  assembly.disablesRuntimeMarshalling = hasAttribute(image, kOwnAssembly, Attribute::DisableRuntimeMarshalling);
  assembly.supportedSystems = readSupportedSystems({image, kOwnAssembly});
  assembly.platformAttributes = readPlatformAttributes({image, kOwnAssembly});
  if (image.pe().system) assembly.supportedSystems = {*image.pe().system};
  for (Cursor arguments : findAttributes(image, kOwnAssembly, Attribute::InternalsVisibleTo)) {
    assembly.internalsVisibleTo.emplace_back(readStringArgument(arguments));
  }
  traits.targetFramework = readTargetFramework(image, assembly.name);
  if (hasManifest) traits.version = readVersion(image);
  traits.isBackport = assembly.isFramework && traits.version[0] > dotNetVersionIn(traits.targetFramework);
  return traits;
}

}  // namespace clrlayout::metadata
