#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "layout/csharp/names/declarations.h"

/// What a program has to say about its files and types.
namespace clrlayout::csharp {

/// Knows which types rest on a syntax error.
class BrokenParts {
 public:
  explicit BrokenParts(std::span<const std::shared_ptr<const SyntaxTree>> trees);

  /// Throws ReadFailure if a part of the type is broken, or may be lost in a broken file.
  void requireIntact(const TypeSymbol& symbol) const;

 private:
  /// By name, the partial types that broken files seem to declare, and that were not read as they stand.
  std::unordered_map<std::string_view, DefinitionProblem> lost_;
};

/// Knows which types a source generator may add to.
class GeneratedParts {
 public:
  explicit GeneratedParts(std::string_view generators) : generators_(generators) {}

  /// Throws ReadFailure for a partial type that is only a stub for a generator to fill in.
  void refuseStub(const TypeSymbol& symbol, const TypeDefinition& definition) const;

  /// Adds one warning for all those of `symbols` that a generator may add to.
  void warn(std::span<const TypeSymbol* const> symbols, std::vector<Diagnostic>& diagnostics) const;

 private:
  bool mayBeExtended(const TypeSymbol& symbol) const;

  std::string_view generators_;
};

/// The first error of each type, and a few of those that lie outside types.
void reportSyntaxErrors(const Declarations& declarations, std::vector<Diagnostic>& diagnostics);

void warnOfPartialOrder(const TypeSymbol& symbol, const TypeDefinition& definition,
                        std::vector<Diagnostic>& diagnostics);

Diagnostic undefinedSymbolWarning(const TypeDecl& decl, const Symbols& symbols);

}  // namespace clrlayout::csharp
