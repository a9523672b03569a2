#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/file_system.h"
#include "layout/native/crosscheck.h"
#include "layout/workspace/request.h"

/// clrlayout.json, as docs/configuration.md describes it. Its paths are made to work from the current folder.
namespace clrlayout {

inline constexpr std::string_view kConfigurationName = "clrlayout.json";

/// A TYPE or glob, and where the file says it.
struct ConfiguredType {
  std::string text;
  SourceLocation location;
};

struct Expectation {
  ConfiguredType type;
  /// Empty for all that are checked.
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
};

struct Configuration {
  /// Null where there is no file.
  std::shared_ptr<const SourceFile> file;

  /// Its paths, references, targets, runtimes, symbols and vector width.
  Request request;

  bool advises = false;
  bool failsOnWarnings = false;
  /// By code. No severity means off.
  std::map<Code, std::optional<Severity>> severities;
  std::vector<Exemption> exemptions;
  std::vector<Expectation> expectations;
  std::string baseline;
  /// The types that the baseline covers. Empty for all.
  std::vector<ConfiguredType> baselineTypes;
  /// Without headers where the file has no such section.
  native::CrosscheckOptions crosscheck;

  /// Fills in what the command line left open, and adds to its symbols and references.
  void applyTo(Request& given) const;
};

/// Reads "RULE=LEVEL" from the command line. Throws InputError for an unknown rule or level.
void overrideSeverity(Configuration& configuration, std::string_view setting);

/// Throws InputError for a file that is missing or malformed, or has an unknown key, rule or platform.
Configuration readConfiguration(const io::FileSystem& files, const std::string& path);

/// The nearest file in or above the folders of `paths`, or of the current folder if there are none. Empty if there is
/// no such file. Throws InputError if two paths lead to different files.
std::string findConfiguration(const io::FileSystem& files, std::span<const std::string> paths);

}  // namespace clrlayout
