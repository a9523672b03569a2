#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/file_system.h"
#include "layout/native/options.h"
#include "layout/workspace/request.h"

/// Reads clrlayout.json, as docs/configuration.md describes it. The file's paths start from its own folder, and are
/// changed here to start from the current one.
namespace clrlayout {

inline constexpr std::string_view kConfigurationName = "clrlayout.json";

/// A TYPE or glob, and where the file says it.
struct ConfiguredType {
  std::string text;
  SourceLocation location;
};

struct Expectation {
  ConfiguredType type;
  /// These are empty where it holds on all the platforms that are checked.
  std::vector<Target> targets;
  std::vector<Runtime> runtimes;
  /// The layout whose sizes, offsets and padding are meant.
  LayoutView view = LayoutView::Managed;
  std::optional<Bytes> size;
  std::optional<Bytes> maxSize;
  std::vector<std::pair<std::string, Bytes>> offsets;
  std::optional<bool> blittable;
  bool noPadding = false;
  bool sameOnAllTargets = false;
};

/// Silences one rule for some types, where there is no source to write a comment in.
struct Exemption {
  Code code;
  std::string type;
  /// This is empty where it holds on every target.
  std::vector<Target> targets;
};

struct Configuration {
  /// This is null where there is no file.
  std::shared_ptr<const SourceFile> file;

  /// Holds the file's paths, references, targets, runtimes, symbols and vector width.
  Request request;

  bool advises = false;
  bool failsOnWarnings = false;
  /// Lists the rules that the user has given another severity. A rule without one is off.
  std::map<Code, std::optional<Severity>> severities;
  std::vector<Exemption> exemptions;
  std::vector<Expectation> expectations;
  std::string baseline;
  /// The types that the baseline covers. This is empty where it covers all.
  std::vector<ConfiguredType> baselineTypes;
  /// This has no headers where the file has no such section.
  native::CrosscheckOptions crosscheck;

  /// Gives the severity that the user has chosen for a rule, or nothing if it is off.
  std::optional<Severity> severityOf(Code code, Severity usual) const;

  /// Fills in what the command line left open, and adds to its symbols and references.
  void applyTo(Request& given) const;
};

/// Reads "RULE=LEVEL" from the command line. Throws InputError for an unknown rule or level.
void overrideSeverity(Configuration& configuration, std::string_view setting);

/// Throws InputError for a file that is missing or malformed, or has an unknown key, rule or platform.
Configuration readConfiguration(const io::FileSystem& files, const std::string& path);

/// Finds the nearest file in or above the folders of `paths`, or the current folder if there are no paths. Gives an
/// empty path if there is no such file. Throws InputError if two paths lead to different files.
std::string findConfiguration(const io::FileSystem& files, std::span<const std::string> paths);

}  // namespace clrlayout
