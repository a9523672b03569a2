#pragma once

#include <optional>

#include "layout/workspace/workspace.h"
#include "tool/arguments.h"

namespace clrlayout::tool {

/// The options of every command that reads types.
class Inputs {
 public:
  void declare(Arguments& arguments);
  /// For a command whose paths are not the usual list.
  void declareWithoutPaths(Arguments& arguments);

  /// What the command line asks for, with these defaults.
  Request request(Request::DefaultTargets targets = Request::DefaultTargets::All,
                  Request::DefaultRuntimes runtimes = Request::DefaultRuntimes::Newest) const;

 private:
  Request given_;
  std::optional<std::int64_t> jobs_;
};

}  // namespace clrlayout::tool
