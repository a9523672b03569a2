#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "layout/csharp/bind/attributes.h"
#include "layout/csharp/names/declarations.h"

/// The diagnostics of a C# program, and the reasons for which it cannot vouch for a type.
namespace clrlayout::csharp {

/// Knows which types rest on a syntax error.
class BrokenParts {
 public:
  explicit BrokenParts(std::span<const std::shared_ptr<const SyntaxTree>> trees);

  /// Throws ReadFailure if a part of the type is broken, or may be lost in a broken file.
  void requireIntact(const TypeSymbol& symbol) const;

 private:
  /// Holds, by name, the partial types that a broken file seems to declare where the parser found no intact part.
  std::unordered_map<std::string_view, DefinitionProblem> lost_;
};

/// Reports the first error of each type, a few of those that lie outside types, and any that is over a limit.
void reportSyntaxErrors(const Declarations& declarations, std::vector<Diagnostic>& diagnostics);

void warnOfPartialOrder(const TypeSymbol& symbol, const TypeDefinition& definition,
                        std::vector<Diagnostic>& diagnostics);

Diagnostic undefinedSymbolWarning(const TypeDecl& decl, const Symbols& symbols);

}  // namespace clrlayout::csharp
