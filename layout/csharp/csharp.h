#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

/// Reads the declarations of C# source.
namespace clrlayout::csharp {

using Symbols = std::set<std::string, std::less<>>;

/// Holds one file's declarations under one set of `#if` symbols.
struct SyntaxTree;

/// Parses a file, on any thread. Bad syntax never throws: the declaration that holds it becomes unresolved, and the
/// module reports the error. `file` must outlive the tree.
std::shared_ptr<const SyntaxTree> parse(const SourceFile& file, const Symbols& symbols);

/// Tells whether parsing the same file under `symbols` would give the same tree, as it does for most files.
bool holdsFor(const SyntaxTree& tree, const Symbols& symbols);

/// Gives the symbols that the SDK defines for a runtime, such as NET and NET8_0_OR_GREATER.
Symbols impliedSymbols(Runtime runtime);

/// Gives the version of C# that a project for this runtime gets unless it names one.
int defaultLanguageVersion(Runtime runtime);

/// A `<Using>` item of a project.
struct ProjectUsing {
  std::string name;
  std::string alias;
  bool isStatic = false;
};

/// How the real compilation may differ from ours, because of one thing in the project that is not evaluated.
struct Alternative {
  /// Each of these may be defined or not.
  Symbols symbols;
  /// Each of these files of the program may be compiled or not.
  std::vector<std::string> files;
  bool mayDefineAnySymbol = false;
  /// Unknown files may be compiled too, which can add to any partial type.
  bool mayAddFiles = false;
  /// Names that thing and its place, as in "the target Generate (App.csproj:7:3)".
  std::string cause;
  std::string remedy;

  bool operator==(const Alternative&) const = default;
};

class GeneratedCode;

struct ProgramOptions {
  AssemblyInfo assembly;
  std::vector<ProjectUsing> usings;
  /// No project says what is imported. A name that binds in no other way is then looked up in the SDK's implicit
  /// usings and the two interop namespaces.
  bool isLooseSource = false;
  /// For loose source: whether its project turns the implicit usings on, so that they count as written. Finding out
  /// takes time, so it is asked at most once, and only for a name that an unknown import could also supply.
  std::function<bool()> hasImplicitUsings;
  /// The packages and assemblies that the project refers to, but that were not found. The namespace of the same name
  /// may hold more than the inputs show.
  std::vector<std::string> missingReferences;
  /// Where the user names only some files of a project, these are their paths. The module then lists only what they
  /// declare.
  std::set<std::string, std::less<>> namedFiles;
  /// The symbols that the files were parsed with, for reading them again with others.
  Symbols symbols;
  /// Symbols that are off on purpose, being set for other targets or configurations, and so earn no warning.
  Symbols knownSymbols;
  /// A type that one of these bears on is unresolved.
  std::vector<Alternative> unevaluated;
  /// Knows what a project's build adds to its source. It is null without a project, and outlives the module.
  GeneratedCode* generatedCode = nullptr;
  /// Before 14, `field` in an accessor means a member of that name if there is one.
  int languageVersion = 14;
};

/// Makes the module of one compilation. `trees` are its files, in the order in which the compiler gets them.
std::unique_ptr<Module> makeProgram(std::vector<std::shared_ptr<const SyntaxTree>> trees, ProgramOptions options,
                                    TypeTable& types);

/// Lists the files of a module that `makeProgram` made. Any other module has none.
std::span<const std::shared_ptr<const SyntaxTree>> syntaxTreesOf(const Module& module);

/// Gives the `symbols` of a module that `makeProgram` made.
const Symbols& symbolsOf(const Module& module);

/// One part of a dotted name, in which reflection's `+` counts as a dot.
struct NamePart {
  std::string_view name;
  std::size_t arity = 0;
};

/// Gives the type that a name means, or null. `isGlobal` is for `global::`.
using NameResolver = std::function<const TypeDecl*(std::span<const NamePart> name, bool isGlobal)>;

/// Reads a type that is written as in C#, with `ref` allowed in front, but outside any C# file. Names that `resolve`
/// does not know come back Unresolved. `framework` supplies Nullable, ValueTuple and Decimal. Throws InputError for
/// bad syntax.
const TypeRef* parseTypeName(std::string_view text, std::span<const std::string> genericParameters,
                             const NameResolver& resolve, Module& framework, TypeTable& types);

/// Gives FieldDecl::tupleElementNames for the `type` that parseTypeName has made of `text`.
std::vector<std::string> tupleElementNamesIn(std::string_view text, const TypeRef& type);

}  // namespace clrlayout::csharp
