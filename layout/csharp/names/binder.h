#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/csharp/names/declarations.h"
#include "layout/csharp/names/recent_answers.h"
#include "layout/csharp/syntax/failures.h"
#include "layout/csharp/syntax/type_syntax.h"
#include "layout/model/type_table.h"

namespace clrlayout::csharp {

inline constexpr std::string_view kAttributeSuffix = "Attribute";

/// Finds what names mean, by the rules of C#. Each answer is worked out when it is first asked for.
class Binder {
 public:
  Binder(Declarations& declarations, const Module& module, const ProgramOptions& options, TypeTable& types);

  TypeTable& types() { return types_; }
  const Declarations& declarations() const { return declarations_; }

  /// A name that is not found gives an Unresolved type. Throws ReadFailure for bad syntax, and InputError past a limit.
  const TypeRef* bindType(const TypeSyntax& syntax, const Context& context);
  const TypeRef* bindType(Span span, const Context& context);
  /// Binds the type of a field, or a base. A layout rests on it, so a name that may as well mean a type outside the
  /// inputs is Unresolved too.
  const TypeRef* bindStoredType(Span span, Context context);

  /// Tells whether any using directive of the program makes an alias of this name, with or without "Attribute" after
  /// it.
  bool mayBeAlias(std::string_view name) const { return aliasNames_.contains(name); }

  /// What a using directive gives another name to, and the context in which to bind that.
  struct AliasTarget {
    Span type;
    Context context;
  };
  /// Finds the directive behind a simple name, if the name means an alias there.
  std::optional<AliasTarget> findAlias(std::string_view name, const Context& context);

  /// Gives null for a class that derives from `object`, and for anything but a class.
  const TypeRef* baseClassOf(const TypeSymbol& symbol);
  /// Gives a class's base class, if it has one, or an interface's base interfaces.
  const std::vector<const TypeRef*>& basesOf(const TypeSymbol& symbol);

  /// Finds the type that declares the constant that a simple name means, or gives null.
  const TypeDecl* findConstantInScope(std::string_view name, const Context& context);
  /// Does the same for `type.name`.
  const TypeDecl* findConstantIn(const TypeRef& type, std::string_view name, const Context& context);

  /// Finds what a class inherits under this name, and can see. The members of `object` are left out.
  MemberKind findInherited(const TypeSymbol& symbol, std::string_view name);

 private:
  class Builder;
  struct Alias;

  /// What a name means: a namespace, a type, or neither.
  struct Meaning {
    Namespace* nameSpace = nullptr;
    const TypeRef* type = nullptr;
    /// The alias through which it was found, if any.
    const Alias* alias = nullptr;

    explicit operator bool() const { return nameSpace != nullptr || type != nullptr; }
  };

  /// One segment of a name, with its type arguments bound.
  struct Query {
    std::string_view name;
    std::span<const TypeRef* const> arguments;
    const Context& context;
    /// This is set for a second try, in which the internal types of other modules count.
    bool seesInternals = false;
  };

  struct Alias {
    Span target;
    const Scope* scope = nullptr;
    std::optional<Meaning> meaning;
  };

  /// The types that imports offer for a name. Two make it ambiguous.
  struct Candidates {
    const TypeRef* first = nullptr;
    const TypeRef* rival = nullptr;

    void add(const TypeRef* type) {
      if (type != nullptr && type != first) (first == nullptr ? first : rival) = type;
    }
  };

  /// What the using directives of one scope bring in.
  struct Imports {
    std::unordered_map<std::string_view, Alias> aliases;
    std::vector<Namespace*> namespaces;
    std::vector<const TypeRef*> staticTypes;
    /// The namespaces and types that the directives name, but that are not in the inputs.
    std::vector<std::string> missing;
    bool isComplete = false;
    /// Remembers the candidates for each name without type arguments that has been looked up.
    std::unordered_map<std::string_view, Candidates> answers;
  };

  /// What the referenced modules have under one name.
  struct ForeignName {
    Namespace* nameSpace = nullptr;
    const TypeDecl* visible = nullptr;
    const TypeDecl* internal = nullptr;
    /// A second visible type from another assembly, which makes the name ambiguous.
    const TypeDecl* rival = nullptr;
  };

  struct Bases {
    bool isBound = false;
    const TypeRef* self = nullptr;
    std::vector<const TypeRef*> types;
  };

  // binder.cpp: names, from the innermost scope outwards.
  Meaning bindName(const TypeSyntax& name, const Context& context);
  Meaning lookUpFirst(const Query& query, std::string_view alias);
  Meaning lookUpSimple(const Query& query);
  Meaning lookUpInScopes(const Query& query);
  Meaning lookUpIn(const Meaning& container, const Query& query);
  Meaning lookUpInNamespace(Namespace& nameSpace, const Query& query);
  const TypeRef* findTypeIn(Namespace& nameSpace, const Query& query);
  const std::vector<Module*>& referencesWith(Namespace& nameSpace);
  const ForeignName& findForeign(Namespace& nameSpace, NameKey key);
  const TypeRef* instantiate(const TypeDecl& decl, const TypeRef* container, const Query& query);
  const TypeRef* ambiguous(std::string_view name, std::string_view first, std::string_view second);

  // binder_imports.cpp: using directives.
  Imports& importsOf(const Scope& scope);
  Imports& globalImports();
  void addImports(Imports& imports, std::span<const Scope* const> scopes, bool isGlobal);
  Meaning bindUsingTarget(Span target, const Context& context);
  void addImport(Imports& imports, const UsingDirective& directive, const Scope& scope);
  Meaning lookUpAlias(const Scope& scope, const Query& query);
  Candidates search(Imports& imports, const Query& query);
  const TypeRef* lookUpImported(const Scope& scope, const Query& query);
  const TypeRef* lookUpImplicit(const Query& query);

  // binder_missing_imports.cpp: names that may mean a type which is not in the inputs.
  bool isMissing(Namespace* imported);
  std::string_view missingImportOf(const Scope& scope);
  std::string_view missingInside(const Scope& outer, const Context& context);
  const TypeRef* checkImported(const TypeRef* found, const Scope& scope, const Query& query);
  const TypeRef* checkImplicit(const TypeRef* found, bool isFromSdk, const Query& query);
  const TypeRef* checkStored(const TypeRef* found);

  // binder_members.cpp: what types declare and inherit.
  const TypeRef* selfOf(const TypeSymbol& symbol);
  const TypeRef* bindBase(Span span, const Part& part, const TypeSymbol& symbol);
  /// Finds the first of `type` and its ancestors that `matches`, with its type arguments put in.
  const TypeRef* searchHierarchy(const TypeRef& type, const std::function<bool(const TypeDecl&)>& matches);
  const TypeRef* lookUpInEnclosingTypes(const Query& query);
  const TypeRef* lookUpNested(const TypeRef& type, const Query& query);
  bool isAccessible(const TypeDecl& nested, const Query& query) const;
  bool seesInternalsOf(const TypeDecl& decl) const;
  bool seesMemberOf(const TypeDecl& owner, Access access, const TypeSymbol& user) const;
  MemberKind findVisibleMember(const TypeDecl& owner, std::string_view name, const TypeSymbol& user) const;
  static bool isValueTypeParameter(const TypeRef& parameter, const Context& context);

  Declarations& declarations_;
  const Module& module_;
  TypeTable& types_;
  const ProgramOptions& options_;
  std::optional<bool> hasImplicitUsings_;
  int depth_ = 0;
  std::unordered_set<std::string_view> aliasNames_;
  std::unordered_map<const Scope*, Imports> imports_;
  std::optional<Imports> globalImports_;
  std::unordered_map<std::string_view, Namespace*> usedNamespaces_;
  /// The namespaces that loose source imports without saying so, each with whether the SDK's implicit usings have it.
  std::vector<std::pair<Namespace*, bool>> implicitNamespaces_;
  std::unordered_map<const Namespace*, std::unordered_map<NameKey, ForeignName, NameKeyHash>> foreign_;
  /// Holds each type's bases at the type's index.
  std::vector<Bases> bases_;
  RecentAnswers<const TypeRef*, 64> recentTypes_;
};

}  // namespace clrlayout::csharp
