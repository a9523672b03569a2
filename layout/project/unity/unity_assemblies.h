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
  /// Its .asmdef file, resolved. Empty for Assembly-CSharp and its kin.
  std::string definition;
  /// How other definitions may name it: "GUID:1a2b...".
  std::string guid;
  std::vector<std::string> references;
  bool isForEditor = false;
  bool isAutoReferenced = true;

  bool isCalled(std::string_view reference) const { return reference == name || reference == guid; }
  bool sees(const UnityAssembly& other) const;
};

inline constexpr std::string_view kMainUnityAssembly = "Assembly-CSharp";

/// Tells which assembly a script is in, from the folders above it.
class UnityAssemblies {
 public:
  UnityAssemblies(ProjectFiles& files, std::string root) : files_(files), root_(std::move(root)) {}

  /// Takes a resolved folder. The result lives as long as this.
  const UnityAssembly& of(std::string_view folder);

  /// About definitions that could not be read.
  std::vector<Diagnostic> diagnostics;

 private:
  const UnityAssembly* definedIn(const std::string& folder);
  const UnityAssembly& read(const std::string& path);
  const UnityAssembly* follow(const std::string& reference);
  const UnityAssembly& predefinedFor(std::string_view folder);

  ProjectFiles& files_;
  std::string root_;
  /// By definition, or by name where there is none.
  std::unordered_map<std::string, UnityAssembly> assemblies_;
  std::unordered_map<std::string, const UnityAssembly*> definedByFolder_;
};

/// True for the name of a folder that Unity does not import.
bool isHiddenFromUnity(std::string_view name);

/// What follows `key` on its line, in one of the YAML files that Unity writes. Empty if the file or the key is missing.
std::string_view readUnitySetting(ProjectFiles& files, const std::string& path, std::string_view key);

}  // namespace clrlayout::project
