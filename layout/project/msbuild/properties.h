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

/// Something in a project that could not be evaluated. It travels with every value that rests on it, and is reported
/// only if such a value decides what is compiled.
struct Unevaluated {
  std::string what;
  SourceLocation location;
};

using Doubt = std::shared_ptr<const Unevaluated>;

struct Value {
  std::string text;
  Doubt doubt;
};

/// The outcome of a Condition. One in doubt does not hold.
struct Verdict {
  bool holds = true;
  Doubt doubt;

  bool isRuledOut() const { return !holds && !doubt; }
};

/// Both must hold.
Verdict operator&(const Verdict& a, const Verdict& b);

/// Stands for the folder that MSBuild is installed in.
inline constexpr std::string_view kMsBuildFolder = "/(MSBuild)/";

/// MSBuild's properties, and the expressions over them. Environment variables are not among them, so that the result
/// is the same on every machine.
class Properties {
 public:
  Properties(FileTree& tree, const std::string& projectPath, OperatingSystem system);

  Value get(std::string_view name);
  /// "true", in any case.
  bool isTrue(std::string_view name);
  /// False for one that nothing has set, which may then come from outside. Takes the name in lower case.
  bool isSettled(std::string_view name) const;
  void set(std::string_view name, Value value);

  /// Names the element that the expressions which follow are in.
  void moveTo(const XmlFile& file, pugi::xml_node element);
  Doubt doubtHere(std::string what) const;
  [[noreturn]] void failHere(const std::string& message) const;

  /// Replaces each `$(...)`.
  Value expand(std::string_view text, int depth = 0);
  /// `Exists` looks in `folder`.
  Verdict test(std::string_view condition, std::string_view folder);
  bool exists(std::string_view folder, std::string_view path);

  /// Counts text that evaluation makes, since each line of a project can double it.
  void spend(std::size_t bytes);

  const std::string& projectFolder() const { return projectFolder_; }
  /// Some expression asked which operating system builds the project.
  bool dependsOnSystem() const { return dependsOnSystem_; }

 private:
  Value evaluate(std::string_view expression, int depth);
  std::optional<std::string> callStatic(std::string_view name, std::span<const std::string> arguments);
  std::optional<std::string> callOnPaths(std::string_view name, std::span<const std::string> arguments);
  std::string buildsOn(std::string_view system);

  FileTree& tree_;
  std::string projectPath_;
  std::string projectFolder_;
  OperatingSystem system_;
  bool dependsOnSystem_ = false;
  /// By name in lower case.
  std::unordered_map<std::string, Value> values_;
  std::string_view thisFile_;
  SourceLocation location_;
  std::size_t spent_ = 0;
};

/// Turns each %XX into its character.
std::string unescape(std::string_view text);

/// The index after the quoted text or the parentheses that start at `open`, or npos.
std::size_t skipGroup(std::string_view text, std::size_t open);

/// A method or property of System.String, by its name in lower case.
std::optional<std::string> callOnString(const std::string& text, std::string_view name,
                                        std::span<const std::string> arguments);

}  // namespace clrlayout::project
