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

/// Knows which types a source generator may add to.
class GeneratedParts {
 public:
  explicit GeneratedParts(std::string_view generators) : generators_(generators) {}

  /// Throws ReadFailure for a partial type that is only a stub for a generator to fill in.
  void refuseStub(const TypeSymbol& symbol, const TypeDefinition& definition, AttributeReader& attributes) const;

  /// Adds one warning for all those of `symbols` that a generator may add to.
  void warn(std::span<const TypeSymbol* const> symbols, std::vector<Diagnostic>& diagnostics) const;

 private:
  bool mayBeExtended(const TypeSymbol& symbol) const;

  std::string_view generators_;
};

/// Reports the first error of each type, a few of those that lie outside types, and any that is over a limit.
void reportSyntaxErrors(const Declarations& declarations, std::vector<Diagnostic>& diagnostics);

void warnOfPartialOrder(const TypeSymbol& symbol, const TypeDefinition& definition,
                        std::vector<Diagnostic>& diagnostics);

Diagnostic undefinedSymbolWarning(const TypeDecl& decl, const Symbols& symbols);

}  // namespace clrlayout::csharp
