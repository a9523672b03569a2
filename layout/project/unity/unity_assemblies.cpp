#include "layout/project/unity/unity_assemblies.h"

#include <algorithm>

#include "layout/io/json_document.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

std::vector<std::string> stringsAt(const io::JsonNode& object, std::string_view key) {
  std::vector<std::string> strings;
  const std::optional<io::JsonNode> list = object.find(key);
  if (!list || !list->isArray()) return strings;
  for (const io::JsonNode& item : list->items()) strings.emplace_back(item.string());
  return strings;
}

Diagnostic unreadDefinition(const SourceFile& file, std::string_view why) {
  return {.code = Code::ProjectNotEvaluated,
          .severity = Severity::Warning,
          .message = std::string("cannot tell how the scripts of this folder are compiled: ").append(why),
          .location = {&file}};
}

}  // namespace

bool UnityAssembly::sees(const UnityAssembly& other) const {
  if (&other == this || (other.isForEditor && !isForEditor)) return false;
  if (!definition.empty()) {
    return std::ranges::any_of(references, [&](const std::string& reference) { return other.isCalled(reference); });
  }
  if (!other.definition.empty()) return other.isAutoReferenced;
  return !isFirstPass || other.isFirstPass;
}

const UnityAssembly& UnityAssemblies::of(std::string_view folder) {
  // The nearest definition above the folder decides. A local package may lie outside the project's root.
  for (auto above = folder; !isWithin(root_, above) && parentOf(above) != above; above = parentOf(above)) {
    const auto [entry, isNew] = definedByFolder_.try_emplace(std::string(above));
    if (isNew) entry->second = definedIn(entry->first);
    if (entry->second != nullptr) return *entry->second;
  }
  return predefinedFor(folder);
}

const UnityAssembly* UnityAssemblies::definedIn(const std::string& folder) {
  if (!files_.tree.isFolder(folder)) return nullptr;
  const std::vector<std::string> found = files_.tree.walk(
      folder, [](std::string_view /*folder*/) { return false; },
      [](std::string_view path) { return path.ends_with(".asmdef") || path.ends_with(".asmref"); });
  if (found.empty()) return nullptr;
  return found.front().ends_with(".asmdef") ? &read(found.front()) : follow(found.front());
}

const UnityAssembly& UnityAssemblies::read(const std::string& path) {
  const auto [entry, isNew] = assemblies_.try_emplace(path);
  UnityAssembly& assembly = entry->second;
  if (!isNew) return assembly;
  assembly = {.name = std::string(stemOf(path)),
              .definition = path,
              .guid = std::string("GUID:").append(readUnitySetting(files_, path + ".meta", "guid:"))};
  const SourceFile& file = files_.read(path);
  try {
    const io::JsonDocument document(file);
    const io::JsonNode root = document.root();
    assembly.name = root.at("name").string();
    assembly.references = stringsAt(root, "references");
    assembly.isForEditor = stringsAt(root, "includePlatforms") == std::vector<std::string>{"Editor"} ||
                           std::ranges::count(stringsAt(root, "defineConstraints"), "UNITY_EDITOR") > 0;
    if (const auto isAuto = root.find("autoReferenced")) assembly.isAutoReferenced = isAuto->boolean();
  } catch (const io::JsonLimitError&) {
    throw;
  } catch (const InputError& error) {
    diagnostics.push_back(unreadDefinition(file, error.what()));
  }
  return assembly;
}

/// An .asmref file adds its folder to an assembly that is defined elsewhere.
const UnityAssembly* UnityAssemblies::follow(const std::string& reference) {
  const SourceFile& file = files_.read(reference);
  std::string name;
  try {
    name = io::JsonDocument(file).root().at("reference").string();
  } catch (const io::JsonLimitError&) {
    throw;
  } catch (const InputError& error) {
    diagnostics.push_back(unreadDefinition(file, error.what()));
    return nullptr;
  }
  const auto isImported = [&](std::string_view folder) {
    const std::string_view own = fileNameOf(folder);
    return parentOf(folder) == root_ ? own == "Assets" || own == "Packages" : !isHiddenFromUnity(own);
  };
  for (const std::string& path :
       files_.tree.walk(root_, isImported, [](std::string_view each) { return each.ends_with(".asmdef"); })) {
    if (const UnityAssembly& assembly = read(path); assembly.isCalled(name)) return &assembly;
  }
  // No definition here has that name, so it belongs to a package that Unity downloads.
  return &assemblies_.try_emplace(name, UnityAssembly{.name = name, .definition = reference}).first->second;
}

const UnityAssembly& UnityAssemblies::predefinedFor(std::string_view folder) {
  const std::string assets = childPath(root_, "Assets");
  const std::string below = isWithin(folder, assets) ? toLower(folder.substr(assets.size())) + '/' : "";
  const bool isForEditor = below.find("/editor/") != std::string::npos;
  std::string name(kMainUnityAssembly);
  if (isForEditor) name += "-Editor";
  const bool isFirstPass = below.starts_with("/plugins/") || below.starts_with("/standard assets/") ||
                           below.starts_with("/pro standard assets/");
  if (isFirstPass) name += "-firstpass";
  const UnityAssembly assembly{.name = name, .isForEditor = isForEditor, .isFirstPass = isFirstPass};
  return assemblies_.try_emplace(name, assembly).first->second;
}

bool isHiddenFromUnity(std::string_view name) {
  return name.starts_with('.') || name.ends_with('~') || equalsIgnoringCase(name, "cvs");
}

std::string_view readUnitySetting(ProjectFiles& files, const std::string& path, std::string_view key) {
  if (!files.tree.isFile(path)) return {};
  for (const std::string_view line : split(files.read(path).text, "\r\n")) {
    if (line.starts_with(key)) return trim(line.substr(key.size()));
  }
  return {};
}

}  // namespace clrlayout::project
