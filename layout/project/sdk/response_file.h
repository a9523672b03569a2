#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/csharp/csharp.h"

/// Reads response files (.rsp), which hold further arguments for MSBuild or for the C# compiler.
namespace clrlayout::project {

/// The properties that MSBuild is given from outside, which a project cannot change. The names are in lower case, and
/// the values in MSBuild's escaped form.
using GlobalProperties = std::map<std::string, std::string>;

/// Adds the properties of a list such as "A=1;B=2", in place of any of the same name.
void addProperties(GlobalProperties& properties, std::string_view list);

/// Gives the properties that the `-p:` options in a response file of MSBuild set.
GlobalProperties readMsBuildResponse(std::string_view text);

struct CompilerResponse {
  csharp::Symbols symbols;
  /// The other arguments that can change the types, which we do not follow.
  std::vector<std::string> unread;
};

CompilerResponse readCompilerResponse(std::string_view text);

}  // namespace clrlayout::project
