#pragma once

#include <memory>
#include <optional>

#include "layout/workspace/snapshot.h"
#include "tool/arguments.h"

namespace clrlayout {
struct Configuration;
}

namespace clrlayout::tool {

/// The options of every command that reads types.
class Inputs {
 public:
  /// Holds what has been read from the disk.
  Store store{io::disk()};

  void declare(Arguments& arguments);
  /// Declares the options alone, for a command such as `diff` whose paths are not the usual list.
  void declareWithoutPaths(Arguments& arguments);

  /// Gives what the command line asks for, filled in from the configuration and then from these defaults.
  Request request(Request::DefaultTargets targets = Request::DefaultTargets::All,
                  Request::DefaultRuntimes runtimes = Request::DefaultRuntimes::Newest) const;

  /// A command that has its own paths puts its requests together from these two.
  Request requestWithoutConfiguration() const;
  Configuration configurationFor(std::span<const std::string> paths) const;

  /// The file is read once. Where there is none, the configuration is empty.
  const Configuration& configuration() const;

  /// Lists the configuration and the baseline that it names, which no report may take the place of.
  std::vector<std::string> configuredFiles() const;

  /// Prints what could not be read or laid out, in full only with `--verbose`.
  void printDiagnostics(std::span<const Diagnostic> diagnostics) const;

  bool isVerbose = false;

 private:
  Request given_;
  std::optional<std::int64_t> jobs_;
  std::string buildConfiguration_;
  std::vector<std::string> properties_;
  std::string configurationPath_;
  bool skipsConfiguration_ = false;
  mutable std::shared_ptr<const Configuration> configuration_;
};

}  // namespace clrlayout::tool
