#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/csharp/csharp.h"

/// The .rsp files that hold more of a command line.
namespace clrlayout::project {

/// Properties that MSBuild is given from outside, which a project cannot change. By name in lower case.
using GlobalProperties = std::map<std::string, std::string>;

/// Adds those of "A=1;B=2", in place of any of the same name.
void addProperties(GlobalProperties& properties, std::string_view list);

/// Those that the `-p:` options of MSBuild's response file set.
GlobalProperties readMsBuildResponse(std::string_view text);

struct CompilerResponse {
  csharp::Symbols symbols;
  /// The other arguments that can change the types.
  std::vector<std::string> unread;
};

CompilerResponse readCompilerResponse(std::string_view text);

}  // namespace clrlayout::project
