#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "layout/platform/platform.h"
#include "layout/project/files/file_tree.h"
#include "layout/project/files/xml_file.h"

namespace clrlayout::project {

/// Something in a project that could not be evaluated, such as a call of an unknown property function.
struct UnevaluatedExpression {
  std::string what;
  SourceLocation location;
};

/// This travels with every value that rests on such an expression, and is null for a value that is certain. Most
/// projects have a few, in version stamps and the like, so one is reported only when it reaches a value that decides
/// what is compiled.
using Unevaluated = std::shared_ptr<const UnevaluatedExpression>;

/// The value of a property or an expression, in MSBuild's escaped form.
struct PropertyValue {
  std::string text;
  Unevaluated unevaluated;
};

/// The result of a Condition: true, false, or unknown because of `unevaluated`. One that is unknown does not hold.
struct ConditionResult {
  bool holds = true;
  Unevaluated unevaluated;

  bool isKnownFalse() const { return !holds && !unevaluated; }
};

/// Combines two results as `And` does: one that is known to be false decides, even if the other is unknown.
ConditionResult operator&(const ConditionResult& a, const ConditionResult& b);

/// Stands for the folder that MSBuild is installed in. Every file in it is taken to exist.
inline constexpr std::string_view kMsBuildFolder = "/(MSBuild)/";

/// MSBuild's properties, and the expressions over them. Environment variables are not among them, so that the result is
/// the same on every machine. Names are compared without regard to case.
class Properties {
 public:
  Properties(FileTree& tree, const std::string& projectPath, OperatingSystem system);

  /// Gives a property that was set or that MSBuild reserves. Any other is empty.
  PropertyValue get(std::string_view name);
  /// Tells whether a property is "true", in any case.
  bool isTrue(std::string_view name);
  /// Tells whether the project or MSBuild decides a property's value. One that nothing sets may come from the real
  /// build's command line or environment. Takes the name in lower case.
  bool isDetermined(std::string_view name) const;
  void set(std::string_view name, PropertyValue value);

  /// Names the element whose expressions are evaluated next. It decides $(MSBuildThisFile) and the place of messages.
  void setCurrentElement(const XmlFile& file, pugi::xml_node element);
  Unevaluated unevaluatedHere(std::string what) const;
  [[noreturn]] void failHere(const std::string& message) const;

  /// Replaces each `$(...)` by its value, and leaves `@(...)`, `%(...)` and escapes as they are.
  PropertyValue expand(std::string_view text, int depth = 0);
  /// Evaluates a Condition, in which `Exists` takes relative paths from `folder`.
  ConditionResult evaluateCondition(std::string_view condition, std::string_view folder);
  bool exists(std::string_view folder, std::string_view path);

  /// Counts the text that evaluation makes, and throws InputError over the limit. Each line of a project can double it.
  void countExpansion(std::size_t bytes);

  const std::string& projectFolder() const { return projectFolder_; }
  /// Tells whether some expression has asked which operating system builds the project.
  bool dependsOnSystem() const { return dependsOnSystem_; }

 private:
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
  /// The keys are names in lower case.
  std::unordered_map<std::string, PropertyValue> values_;
  std::string_view thisFile_;
  SourceLocation location_;
  std::size_t expandedBytes_ = 0;
};

/// Turns each %XX into its character.
std::string unescape(std::string_view text);

/// Gives the index after the quoted text or the parentheses that start at `open`, or npos if they never end.
std::size_t skipGroup(std::string_view text, std::size_t open);

/// Calls a method or property of System.String, by its name in lower case. Gives nothing for one that we do not know.
std::optional<std::string> callOnString(const std::string& text, std::string_view name,
                                        std::span<const std::string> arguments);

}  // namespace clrlayout::project
