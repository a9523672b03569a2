#pragma once

#include <map>
#include <span>
#include <string>

namespace clrlayout {

/// Reads the values of `--property` as `dotnet build` reads those of `-p:`, and gives the properties by their names in
/// lower case. `A=1;B=2` sets two properties and `A="1;B=2"` one. `DefineConstants=X;Y`, which MSBuild refuses, can
/// only mean one. A later setting wins. Throws InputError for a setting that does not begin with a name and `=`.
std::map<std::string, std::string> parseProperties(std::span<const std::string> settings);

}  // namespace clrlayout
