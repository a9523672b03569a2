#pragma once

#include <map>
#include <span>
#include <string>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// Maps a type's full name to the `#if` symbols that nothing defines and that would change its fields.
using SymbolDependencies = std::map<std::string, Symbols, std::less<>>;

/// Finds them by parsing each file that tests such a symbol again, with the symbol defined.
SymbolDependencies findSymbolDependencies(std::span<const std::shared_ptr<const SyntaxTree>> trees,
                                          const Symbols& knownSymbols);

}  // namespace clrlayout::csharp
