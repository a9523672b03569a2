#pragma once

#include <optional>
#include <string>

#include "layout/model/type_decl.h"

namespace clrlayout::csharp {

/// Says that a build may give a type fields which its source does not show.
struct PossibleAddition {
  /// Names what would add them, as in "the Razor compiler".
  std::string writer;
  /// It rewrites the assembly, and so may take fields away too.
  bool isWeaver = false;
};

/// What the source itself says about who may add to a type.
struct TypeOpenness {
  /// The type is partial, and so is each type around it. Only then can other text add to it.
  bool isPartial = false;
  bool hasGeneratedPart = false;
  /// Names the generator of the SDK's that one of its attributes calls on, if any does.
  std::string_view calledGenerator;
};

/// What a project's build adds to its source: known where it has left its results, and otherwise only feared.
class GeneratedCode {
 public:
  GeneratedCode() = default;
  GeneratedCode(const GeneratedCode&) = delete;
  GeneratedCode& operator=(const GeneratedCode&) = delete;
  virtual ~GeneratedCode() = default;

  /// Tells whether the build has written one of the program's files.
  virtual bool isGenerated(const SourceFile& file) const = 0;
  /// Gives the Razor or XAML file from which it has written it, or null.
  virtual const SourceFile* templateOf(const SourceFile& generated) const = 0;

  /// Gives what the built assembly has for a type, if the build is up to date. Otherwise it gives null.
  virtual const TypeDefinition* builtDefinitionOf(const TypeDecl& decl) = 0;
  /// Tells whether the assembly also knows which `#if` branches count. Without a PDB, its symbols are unknown.
  virtual bool knowsSymbols() const = 0;
  /// Tells whether an edit to this file is being tried, which the assembly cannot show.
  virtual bool isBeingEdited(const SourceFile& file) const = 0;

  /// Gives nothing if the program's files hold all that the build would give the type.
  virtual std::optional<PossibleAddition> possibleAdditionTo(const TypeDecl& decl, const TypeOpenness& openness) = 0;

  /// Tells whether a build may declare types that the program's files lack.
  virtual bool mayDeclareTypes() = 0;

  /// Says why the files are not all that there is, as in "App.csproj has not been built".
  virtual std::string whyBuildIsNeeded() const = 0;
};

}  // namespace clrlayout::csharp
