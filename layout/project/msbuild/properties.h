#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "layout/platform/platform.h"
#include "layout/project/files/file_tree.h"
#include "layout/project/files/xml_file.h"
#include "layout/project/msbuild/sdk_properties.h"
#include "layout/project/msbuild/values.h"

namespace clrlayout::project {

/// Stands for the folder that MSBuild is installed in. Every file in it is taken to exist.
inline constexpr std::string_view kMsBuildFolder = "/(MSBuild)/";

/// MSBuild's properties, and the expressions over them. Names are compared without regard to case.
///
/// A property that nothing has set is empty, unless the real build may have a value for it: from the environment, from
/// a part of the SDK that has no stand-in, or from a file that could not be imported. It is then unevaluated. The value
/// of an environment variable is never used, so that no number depends on the machine.
class Properties {
 public:
  Properties(FileTree& tree, const std::string& projectPath, OperatingSystem system);

  /// Gives a property that was set or that MSBuild reserves. Any other is empty.
  PropertyValue get(std::string_view name);
  /// Gives a property as the current element sees it, which may be unevaluated where `get` gives an empty one.
  PropertyValue read(std::string_view name);
  /// Tells whether a property is "true", in any case.
  bool isTrue(std::string_view name);
  /// Tells whether the project or MSBuild decides a property's value. One that nothing sets may come from the real
  /// build's command line or environment. Takes the name in lower case.
  bool isDetermined(std::string_view name) const;
  void set(std::string_view name, PropertyValue value);

  SdkStage sdkStage = SdkStage::None;
  /// The first import or SDK that could not be read, and that may therefore have set any property.
  Unevaluated missingImport;
  /// The properties that some target sets, by their names in lower case. They count only while `isInTarget`.
  std::unordered_map<std::string, Unevaluated> setByTargets;
  bool isInTarget = false;
  /// The files that come from NuGet. They find their way by the environment, and so get its real values.
  std::unordered_set<const XmlFile*> packageFiles;
  /// Replaces each `@(...)` in an operand of a condition. It is set only during the item pass.
  std::function<PropertyValue(std::string_view)> expandItems;

  /// Names the element whose expressions are evaluated next. It decides $(MSBuildThisFile) and the place of messages.
  void setCurrentElement(const XmlFile& file, pugi::xml_node element);
  Unevaluated unevaluatedHere(std::string what, std::string remedy = {}) const;
  [[noreturn]] void failHere(const std::string& message) const;

  /// Replaces each `$(...)` by its value, and leaves `@(...)`, `%(...)` and escapes as they are.
  PropertyValue expand(std::string_view text, int depth = 0);
  /// Evaluates a Condition, in which `Exists` takes relative paths from `folder`.
  ConditionResult evaluateCondition(std::string_view condition, std::string_view folder);
  /// A path in the wrong case exists only where the building system ignores case.
  bool exists(std::string_view folder, std::string_view path);

  /// Counts the text that evaluation makes, and throws InputError over the limit. Each line of a project can double it.
  void countExpansion(std::size_t bytes);

  const std::string& projectFolder() const { return projectFolder_; }
  /// Tells whether some expression has asked which operating system builds the project.
  bool dependsOnSystem() const { return dependsOnSystem_; }
  /// Tells whether a file other than the stand-ins has read the configuration, or a property that follows from it.
  bool dependsOnConfiguration() const { return dependsOnConfiguration_; }

 private:
  std::optional<PropertyValue> find(const std::string& key);
  PropertyValue readUnset(std::string_view name, const std::string& key);
  PropertyValue evaluate(std::string_view expression, int depth);
  std::optional<std::string> callStatic(std::string_view name, std::span<const std::string> arguments);
  std::optional<std::string> callOnPaths(std::string_view name, std::span<const std::string> arguments);
  /// Gives "True" or "False", and remembers that the question was asked.
  std::string buildsOn(std::string_view system);

  FileTree& tree_;
  std::string projectPath_;
  std::string projectFolder_;
  OperatingSystem system_;
  bool dependsOnSystem_ = false;
  bool dependsOnConfiguration_ = false;
  /// The keys are names in lower case.
  std::unordered_map<std::string, PropertyValue> values_;
  std::string_view thisFile_;
  const XmlFile* currentFile_ = nullptr;
  SourceLocation location_;
  std::size_t expandedBytes_ = 0;
};

}  // namespace clrlayout::project
