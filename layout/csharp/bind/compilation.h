#pragma once

#include "layout/csharp/bind/attributes.h"
#include "layout/csharp/csharp.h"

namespace clrlayout::csharp {

/// Holds what the readers of one program's types and signatures share.
struct Compilation {
  Compilation(std::span<const std::shared_ptr<const SyntaxTree>> trees, const ProgramOptions& programOptions,
              Module& module, TypeTable& types)
      : options(programOptions),
        declarations(trees, module, programOptions.assembly),
        binder(declarations, module, programOptions, types),
        evaluator(binder),
        attributes(binder, evaluator) {}

  const ProgramOptions& options;
  Declarations declarations;
  Binder binder;
  Evaluator evaluator;
  AttributeReader attributes;
  /// Remembers the answers of `supportedSystemsOf`.
  std::unordered_map<const TypeSymbol*, SupportedSystems> supportedSystems;
  /// Remembers the answers of `excludedSystemsOf`.
  std::unordered_map<const TypeSymbol*, std::vector<OperatingSystem>> excludedSystems;
};

/// Calls `visit(member, context)` for each member of each type. A file's top-level statements count as one member.
template <typename Visit>
void forEachMember(const Compilation& compilation, Visit visit) {
  for (const Scope* file : compilation.declarations.files) visit(Member{.body = file->tree->statements}, Context{file});
  for (const TypeSymbol& symbol : compilation.declarations.types) {
    for (const Part& part : symbol.parts) {
      for (const Member& member : part.syntax->members) visit(member, Context{part.scope, &symbol});
    }
  }
}

/// Fills in all of a definition but its fields. Throws ReadFailure.
void readTypeTraits(Compilation& compilation, const TypeSymbol& symbol, TypeDefinition& definition);

/// Reads the attributes of all of a type's parts. Throws ReadFailure.
std::vector<Attribute> attributesOf(Compilation& compilation, const TypeSymbol& symbol);

/// Gives the systems that a type names, or else those of the nearest enclosing type. Throws ReadFailure.
SupportedSystems supportedSystemsOf(Compilation& compilation, const TypeSymbol* symbol);

/// Gives the systems that a type or method with these attributes is not meant for. `enclosing` is the type around it,
/// or null. Throws ReadFailure.
std::vector<OperatingSystem> excludedSystemsOf(Compilation& compilation, const std::vector<Attribute>& attributes,
                                               const TypeSymbol* enclosing);

/// Adds the fields that are written and those that the compiler makes, in its order. Throws ReadFailure.
void readFields(Compilation& compilation, const TypeSymbol& symbol, TypeDefinition& definition);

/// Tells whether a parameter of the primary constructor has to be kept in a field. Throws ReadFailure.
bool isCaptured(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Parameter& parameter);

/// Tells whether a property's accessors use the `field` keyword. Throws ReadFailure.
bool usesFieldKeyword(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Member& property);

/// Reads the program's P/Invokes. One that cannot be read is left out, with a diagnostic.
NativeImports readNativeImports(Compilation& compilation);

/// Finds the conversions of pointers that pass through `imports`, which are the program's own.
std::vector<PointerConversion> readPointerConversions(Compilation& compilation, std::span<const NativeImport> imports);

/// Reads a delegate's signature over its own generic parameters. Throws ReadFailure.
Signature readDelegateSignature(Compilation& compilation, const TypeSymbol& symbol);

/// Gives nothing for an interface that has none of the COM attributes. Throws ReadFailure.
std::optional<ComInterface> readComInterface(Compilation& compilation, const TypeSymbol& symbol);

}  // namespace clrlayout::csharp
