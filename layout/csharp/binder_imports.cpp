#include <algorithm>
#include <array>

#include "layout/csharp/binder.h"
#include "layout/io/text.h"
#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

/// The SDK's implicit usings, and the two interop namespaces.
constexpr std::string_view kLooseSourceUsings =
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks "
    "System.Runtime.InteropServices System.Runtime.CompilerServices";

/// The names that both UnityEngine and System.Numerics declare.
constexpr auto kUnityLookalikes =
    std::to_array<std::string_view>({"Vector2", "Vector3", "Vector4", "Quaternion", "Plane", "Matrix4x4"});

bool seesUsingsOf(const Scope& scope, const Context& context) {
  return !context.isUsing || &scope != context.scope;
}

}  // namespace

Binder::Imports& Binder::importsOf(const Scope& scope) {
  const auto [entry, isNew] = imports_.try_emplace(&scope);
  Imports& imports = entry->second;
  if (isNew) addImports(imports, std::array{&scope}, false);
  return imports;
}

Binder::Imports& Binder::globalImports() {
  if (!globalImports_) addImports(globalImports_.emplace(), declarations_.files, true);
  return *globalImports_;
}

/// Binding a `using static` can need a base class, whose name needs the other directives. So those come first.
void Binder::addImports(Imports& imports, std::span<const Scope* const> scopes, bool isGlobal) {
  for (const bool isStatic : {false, true}) {
    for (const Scope* scope : scopes) {
      for (const UsingDirective& directive : scope->syntax->usings) {
        if (directive.isGlobal == isGlobal && directive.isStatic == isStatic) addImport(imports, directive, *scope);
      }
    }
  }
}

void Binder::addImport(Imports& imports, const UsingDirective& directive, const Scope& scope) {
  const Context context{.scope = &scope, .isUsing = true};
  if (!directive.alias.empty()) {
    const auto [entry, isNew] = imports.aliases.try_emplace(directive.alias, directive.target, &scope);
    if (isNew) return;
    const std::string first = spell(entry->second.scope->tree->source, entry->second.target);
    const std::string second = spell(context.source(), directive.target);
    if (first != second) entry->second.meaning = {.type = ambiguous(directive.alias, first, second)};
    return;
  }
  Lexer lexer(context.source(), directive.target);
  const TypeSyntax name = parseType(lexer);
  const Meaning meaning = bindName(name, context);
  if (directive.isStatic) {
    if (meaning.type != nullptr) imports.staticTypes.push_back(meaning.type);
  } else if (meaning.nameSpace == nullptr) {
    imports.lacksUnity = imports.lacksUnity || spell(context.source(), name.span).ends_with("UnityEngine");
  } else if (std::ranges::find(imports.namespaces, meaning.nameSpace) == imports.namespaces.end()) {
    imports.namespaces.push_back(meaning.nameSpace);
  }
}

Binder::Meaning Binder::lookUpAlias(const Scope& scope, const Query& query) {
  if (!query.arguments.empty()) return {};
  const auto& externs = scope.syntax->externAliases;
  if (std::ranges::find(externs, query.name) != externs.end()) return {&declarations_.root()};
  if (!isAlias(query.name) || !seesUsingsOf(scope, query.context)) return {};

  auto* aliases = &importsOf(scope).aliases;
  if (scope.parent == nullptr && !aliases->contains(query.name)) aliases = &globalImports().aliases;
  const auto found = aliases->find(query.name);
  if (found == aliases->end()) return {};
  Alias& alias = found->second;
  if (!alias.meaning) {
    const Context context{.scope = alias.scope, .isUsing = true};
    Lexer lexer(context.source(), alias.target);
    const TypeSyntax target = parseType(lexer);
    Namespace* nameSpace = bindName(target, context).nameSpace;
    alias.meaning = nameSpace != nullptr ? Meaning{nameSpace} : Meaning{.type = bindType(target, context)};
  }
  return *alias.meaning;
}

const TypeRef* Binder::lookUpImported(const Scope& scope, const Query& query) {
  if (!seesUsingsOf(scope, query.context)) return nullptr;
  const TypeRef* found = nullptr;
  const TypeRef* rival = nullptr;
  const auto consider = [&](const TypeRef* type) {
    if (type != nullptr && type != found) (found == nullptr ? found : rival) = type;
  };
  const auto search = [&](const Imports& imports) {
    for (Namespace* nameSpace : imports.namespaces) consider(findTypeIn(*nameSpace, query));
    for (const TypeRef* type : imports.staticTypes) consider(lookUpNested(*type, query));
  };
  if (!scope.syntax->usings.empty()) search(importsOf(scope));
  if (scope.parent == nullptr) search(globalImports());

  if (rival != nullptr) return ambiguous(query.name, qualifiedName(*found), qualifiedName(*rival));
  if (found == nullptr || !mayMeanUnityType(*found, query.context)) return found;
  return types_.unresolved(std::string(query.name));
}

/// Without UnityEngine in the inputs, its `Vector3` cannot win over, or clash with, that of System.Numerics.
bool Binder::mayMeanUnityType(const TypeRef& found, const Context& context) {
  if (found.decl == nullptr || found.decl->nameSpace != "System.Numerics" ||
      std::ranges::find(kUnityLookalikes, found.decl->name) == kUnityLookalikes.end()) {
    return false;
  }
  for (const Scope* scope = context.scope; scope != nullptr; scope = scope->parent) {
    const Imports& imports = importsOf(*scope);
    if (imports.lacksUnity || scope->nameSpace->name.starts_with("UnityEngine")) return true;
    const auto isNumerics = [](const Namespace* imported) { return imported->name == "System.Numerics"; };
    if (scope->parent != nullptr && std::ranges::any_of(imports.namespaces, isNumerics)) return false;
  }
  return globalImports().lacksUnity;
}

const TypeRef* Binder::lookUpImplicit(const Query& query) {
  if (implicitNamespaces_.empty()) {
    for (const std::string_view name : split(kLooseSourceUsings, " ")) {
      Namespace* nameSpace = &declarations_.root();
      for (const std::string_view part : split(name, ".")) nameSpace = &declarations_.child(*nameSpace, part);
      implicitNamespaces_.push_back(nameSpace);
    }
  }
  for (Namespace* nameSpace : implicitNamespaces_) {
    if (const TypeRef* type = findTypeIn(*nameSpace, query)) return type;
  }
  return nullptr;
}

const TypeDecl* Binder::findConstantInScope(std::string_view name, const Context& context) {
  for (const TypeSymbol* type = context.type; type != nullptr; type = type->enclosing) {
    if (const TypeDecl* owner = findConstantIn(*selfOf(*type), name, context)) return owner;
  }
  for (const Scope* scope = context.scope; scope != nullptr; scope = scope->parent) {
    std::vector<const TypeRef*> imported = importsOf(*scope).staticTypes;
    if (scope->parent == nullptr) std::ranges::copy(globalImports().staticTypes, std::back_inserter(imported));
    for (const TypeRef* type : imported) {
      if (const TypeDecl* owner = findConstantIn(*type, name, context)) return owner;
    }
  }
  return nullptr;
}

}  // namespace clrlayout::csharp
