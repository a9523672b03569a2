#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/generated/generated_code.h"

namespace clrlayout::csharp {

/// Holds what the source says of each type to what the build makes of it.
class GeneratedParts {
 public:
  /// Gives each type that comes from a Razor or XAML file its place there.
  explicit GeneratedParts(Compilation& compilation);

  /// Completes a definition that has been read from source, with or without a problem. A build that is up to date has
  /// the last word. Without one, a type that the build may add to gets a problem.
  void settle(const TypeSymbol& symbol, TypeDefinition& definition);

  /// Adds one warning for all those of `types` that are unresolved for want of a build.
  void warn(std::span<const TypeDecl* const> types, std::vector<Diagnostic>& diagnostics) const;

  bool isGenerated(const SourceFile* file) const { return code_ != nullptr && code_->isGenerated(*file); }

 private:
  /// Returns false if the build does not know the type as it is now.
  bool takeFromBuild(const TypeSymbol& symbol, TypeDefinition& definition);
  void declineIfOpen(const TypeSymbol& symbol, TypeDefinition& definition);
  void decline(const TypeSymbol& symbol, TypeDefinition& definition, const PossibleAddition& addition);
  void moveToTemplate(SourceLocation& location) const;

  Compilation& compilation_;
  GeneratedCode* code_;
  std::set<const TypeDecl*> declined_;
};

}  // namespace clrlayout::csharp
