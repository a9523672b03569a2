#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/project/files/project_files.h"

namespace clrlayout::project {

/// One of the assemblies that Unity compiles a project's scripts into.
struct UnityAssembly {
  std::string name;
  /// The resolved path of its .asmdef file. It is empty for Unity's predefined assemblies, such as Assembly-CSharp.
  std::string definition;
  /// Other definitions may refer to it by this, as in "GUID:1a2b...", instead of by its name.
  std::string guid;
  std::vector<std::string> references;
  bool isForEditor = false;
  /// The predefined assemblies see this one without naming it.
  bool isAutoReferenced = true;
  /// This is a predefined assembly for plug-ins, which Unity compiles before the other predefined ones.
  bool isFirstPass = false;

  bool isCalled(std::string_view reference) const { return reference == name || reference == guid; }
  bool sees(const UnityAssembly& other) const;
};

inline constexpr std::string_view kMainUnityAssembly = "Assembly-CSharp";

/// Tells which assembly a script is in, from the folders above it.
class UnityAssemblies {
 public:
  UnityAssemblies(ProjectFiles& files, std::string root) : files_(files), root_(std::move(root)) {}

  /// Gives the assembly of the scripts in a resolved folder. The result lives as long as this object.
  const UnityAssembly& of(std::string_view folder);

  /// The warnings about definitions that are malformed.
  std::vector<Diagnostic> diagnostics;

 private:
  const UnityAssembly* definedIn(const std::string& folder);
  const UnityAssembly& read(const std::string& path);
  const UnityAssembly* follow(const std::string& reference);
  const UnityAssembly& predefinedFor(std::string_view folder);

  ProjectFiles& files_;
  std::string root_;
  /// The key is the path of the definition, or the assembly's name where it has none.
  std::unordered_map<std::string, UnityAssembly> assemblies_;
  std::unordered_map<std::string, const UnityAssembly*> definedByFolder_;
};

/// Tells whether Unity passes over a file or folder of this name.
bool isHiddenFromUnity(std::string_view name);

/// Gives what follows `key` on its line, in one of the YAML files that Unity writes, or nothing if the file or the key
/// is missing.
std::string_view readUnitySetting(ProjectFiles& files, const std::string& path, std::string_view key);

}  // namespace clrlayout::project
