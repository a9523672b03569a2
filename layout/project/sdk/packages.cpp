#include "layout/project/sdk/packages.h"

#include <algorithm>
#include <array>

#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// These packages bring older frameworks what .NET has built in. On .NET, the runtime's own copy is the one that loads.
constexpr std::string_view kBuiltInPackages =
    "system.buffers system.memory system.numerics.vectors system.runtime.compilerservices.unsafe system.valuetuple "
    "system.threading.tasks.extensions system.collections.immutable system.reflection.metadata system.text.json "
    "system.text.encodings.web system.text.encoding.codepages system.threading.channels system.formats.asn1 "
    "system.threading.tasks.dataflow system.diagnostics.diagnosticsource system.componentmodel.annotations "
    "system.security.accesscontrol system.security.principal.windows microsoft.win32.registry microsoft.csharp "
    "microsoft.bcl.asyncinterfaces microsoft.bcl.hashcode";

/// These joined the runtime later, in the version that follows each.
constexpr std::array<std::pair<std::string_view, int>, 6> kLaterBuiltInPackages{
    {{"system.net.http.json", 5},
     {"system.formats.tar", 7},
     {"system.io.pipelines", 9},
     {"system.linq.asyncenumerable", 10},
     {"system.net.serversentevents", 10},
     {"system.threading.accesscontrol", 10}}};

std::vector<io::JsonNode> membersOf(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> member = object.find(key);
  return member ? member->members() : std::vector<io::JsonNode>();
}

/// Lists a package's assemblies by file name, with paths relative to the package. One that runs replaces the reference
/// assembly of the same name.
std::map<std::string, AssemblyReference> listAssemblies(const io::JsonNode& package) {
  std::map<std::string, AssemblyReference> assemblies;
  for (const char* group : {"compile", "runtime"}) {
    for (const io::JsonNode& file : membersOf(package, group)) {
      if (extensionOf(file.key()) == ".dll") assemblies[std::string(fileNameOf(file.key()))].path = file.key();
    }
  }
  // The identifier that covers the fewest targets is the most specific. It is applied last, so that it wins.
  std::vector<io::JsonNode> variants = membersOf(package, "runtimeTargets");
  const auto targetsOf = [](const io::JsonNode& file) { return targetsOfIdentifier(file.at("rid").string()); };
  std::ranges::stable_sort(variants, std::greater(), [&](const io::JsonNode& file) { return targetsOf(file).size(); });
  for (const io::JsonNode& file : variants) {
    const auto assembly = assemblies.find(std::string(fileNameOf(file.key())));
    if (assembly == assemblies.end() || file.at("assetType").string() != "runtime") continue;
    for (const Target target : targetsOf(file)) assembly->second.pathByTarget[target] = file.key();
  }
  return assemblies;
}

/// Lists the assemblies that the compiler loads from a package, with paths relative to it.
std::vector<std::string> listAnalyzers(const io::JsonNode& library) {
  std::vector<std::string> analyzers;
  const std::optional<io::JsonNode> files = library.find("files");
  for (const io::JsonNode& file : files ? files->items() : std::vector<io::JsonNode>()) {
    const std::string lower = toLower(file.string());
    if (lower.starts_with("analyzers/") && lower.ends_with(".dll") && !lower.ends_with(".resources.dll") &&
        lower.find("/vb/") == std::string::npos) {
      analyzers.emplace_back(file.string());
    }
  }
  return analyzers;
}

}  // namespace

bool isSuperseded(const std::string& name, const Version& version, const TargetFramework& framework) {
  if (framework.family == TargetFramework::Family::Framework) return false;
  if (framework.family == TargetFramework::Family::Core && version[0] > std::max(framework.version[0], 4)) return false;
  // .NET Core 1 came as packages, numbered from 4.0 to 4.3.
  if (name.starts_with("system.") && name != "system.reactive" && version[0] == 4 && version[1] <= 3) return true;
  const auto hasJoined = [&](const auto& each) {
    return each.first == name && each.second <= framework.dotNetVersion();
  };
  return contains(split(kBuiltInPackages, " "), name) || std::ranges::any_of(kLaterBuiltInPackages, hasJoined);
}

std::optional<io::JsonNode> findRestoredTarget(const io::JsonNode& targets, std::string_view name,
                                               const TargetFramework& framework) {
  if (const std::optional<io::JsonNode> exact = targets.find(name)) return exact;
  for (const io::JsonNode& target : targets.members()) {
    const std::optional<TargetFramework> other = parseFramework(target.key());
    if (other && other->family == framework.family && other->version == framework.version &&
        other->system == framework.system && target.key().find('/') == std::string_view::npos) {
      return target;
    }
  }
  return std::nullopt;
}

std::optional<RestoredPackages> readPackages(const io::JsonNode& assets, std::string_view name,
                                             const TargetFramework& framework, FileTree& tree,
                                             std::span<const std::string> ownFolders) {
  const std::optional<io::JsonNode> target = findRestoredTarget(assets.at("targets"), name, framework);
  if (!target) return std::nullopt;
  RestoredPackages packages;
  for (const io::JsonNode& root : membersOf(assets, "packageFolders"))
    packages.folders.push_back(tree.absolute(root.key()));
  for (const std::string& root : ownFolders) addOnce(packages.folders, root);
  for (const io::JsonNode& package : target->members()) {
    const std::vector<std::string_view> id = split(package.key(), "/");
    if (id.size() != 2 || package.at("type").string() != "package") continue;
    const PackageVersion version = parsePackageVersion(id[1]).value_or(PackageVersion{});
    if (isSuperseded(toLower(id[0]), version.numbers, framework)) continue;
    if (const std::optional<io::JsonNode> frameworks = package.find("frameworkReferences")) {
      for (const io::JsonNode& each : frameworks->items()) addOnce(packages.frameworks, std::string(each.string()));
    }
    const io::JsonNode library = assets.at("libraries").at(package.key());

    std::optional<std::string> folder;
    for (const std::string& root : packages.folders) {
      if (!folder) folder = tree.locate(resolvePath(root, library.at("path").string()));
    }
    for (const std::string& analyzer : listAnalyzers(library)) {
      packages.analyzers.push_back(resolvePath(folder.value_or(""), analyzer));
    }
    for (auto& [file, assembly] : listAssemblies(package)) {
      assembly.path = resolvePath(folder.value_or(""), assembly.path);
      if (!folder || !tree.isFile(assembly.path)) {
        packages.missing.emplace_back(id[0]);
        break;
      }
      for (auto& variant : assembly.pathByTarget) variant.second = resolvePath(*folder, variant.second);
      assembly.version = version;
      packages.assemblies.push_back(std::move(assembly));
    }
  }
  return packages;
}

}  // namespace clrlayout::project
