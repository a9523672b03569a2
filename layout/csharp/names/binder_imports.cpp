// Binds using directives, and looks names up through them. A scope's directives are bound when a name first needs them.

#include <algorithm>
#include <array>

#include "layout/csharp/names/binder.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

constexpr std::string_view kSdkUsings =
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
constexpr std::string_view kInteropUsings = "System.Runtime.InteropServices System.Runtime.CompilerServices";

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
  if (!globalImports_) addImports(globalImports_.emplace(Imports{}), declarations_.files, true);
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
  imports.isComplete = true;
}

/// At the top of a file, a namespace's name means the same in every file. Most files import the same few, so those are
/// remembered by their text.
Binder::Meaning Binder::bindUsingTarget(Span target, const Context& context) {
  const std::string_view text = context.source().textOf(target);
  const bool isShared = context.scope->parent == nullptr && context.scope->syntax->externAliases.empty();
  const auto known = isShared ? usedNamespaces_.find(text) : usedNamespaces_.end();
  if (known != usedNamespaces_.end()) return {known->second};
  Lexer lexer(context.source(), target);
  const Meaning meaning = bindName(parseType(lexer), context);
  if (isShared && meaning.nameSpace != nullptr) usedNamespaces_.emplace(text, meaning.nameSpace);
  return meaning;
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
  const Meaning meaning = bindUsingTarget(directive.target, context);
  if (directive.isStatic ? meaning.type == nullptr : isMissing(meaning.nameSpace)) {
    imports.missing.push_back(spell(context.source(), directive.target));
  }
  if (directive.isStatic) {
    if (meaning.type != nullptr) imports.staticTypes.push_back(meaning.type);
  } else if (meaning.nameSpace != nullptr && std::ranges::count(imports.namespaces, meaning.nameSpace) == 0) {
    imports.namespaces.push_back(meaning.nameSpace);
  }
}

Binder::Meaning Binder::lookUpAlias(const Scope& scope, const Query& query) {
  if (!query.arguments.empty()) return {};
  const auto& externs = scope.syntax->externAliases;
  if (std::ranges::find(externs, query.name) != externs.end()) return {&declarations_.root()};
  if (!mayBeAlias(query.name) || !seesUsingsOf(scope, query.context)) return {};

  auto* aliases = &importsOf(scope).aliases;
  if (scope.parent == nullptr && !aliases->contains(query.name)) aliases = &globalImports().aliases;
  const auto found = aliases->find(query.name);
  if (found == aliases->end()) return {};
  Alias& alias = found->second;
  if (!alias.meaning) {
    const Context context{.scope = alias.scope, .isUsing = true};
    Namespace* nameSpace = bindUsingTarget(alias.target, context).nameSpace;
    alias.meaning = nameSpace != nullptr ? Meaning{nameSpace} : Meaning{.type = bindType(alias.target, context)};
  }
  return {alias.meaning->nameSpace, alias.meaning->type, &alias};
}

std::optional<Binder::AliasTarget> Binder::findAlias(std::string_view name, const Context& context) {
  const Alias* alias = mayBeAlias(name) ? lookUpSimple({name, {}, context}).alias : nullptr;
  if (alias == nullptr) return std::nullopt;
  return AliasTarget{alias->target, {.scope = alias->scope, .isUsing = true}};
}

Binder::Candidates Binder::search(Imports& imports, const Query& query) {
  const bool isReusable = imports.isComplete && query.arguments.empty() && !query.seesInternals &&
                          !declarations_.fileLocalNames.contains(query.name);
  const auto known = isReusable ? imports.answers.find(query.name) : imports.answers.end();
  if (known != imports.answers.end()) return known->second;
  Candidates candidates;
  for (Namespace* nameSpace : imports.namespaces) candidates.add(findTypeIn(*nameSpace, query));
  for (const TypeRef* type : imports.staticTypes) candidates.add(lookUpNested(*type, query));
  if (isReusable) imports.answers.emplace(query.name, candidates);
  return candidates;
}

const TypeRef* Binder::lookUpImported(const Scope& scope, const Query& query) {
  if (!seesUsingsOf(scope, query.context)) return nullptr;
  Candidates candidates;
  if (!scope.syntax->usings.empty()) candidates = search(importsOf(scope), query);
  if (scope.parent == nullptr) {
    const Candidates global = search(globalImports(), query);
    candidates.add(global.first);
    candidates.add(global.rival);
  }
  const auto [found, rival] = candidates;
  if (rival != nullptr) return ambiguous(query.name, qualifiedName(*found), qualifiedName(*rival));
  return found != nullptr && query.context.isStored ? checkImported(found, scope, query) : found;
}

const TypeRef* Binder::lookUpImplicit(const Query& query) {
  if (implicitNamespaces_.empty()) {
    for (const std::string_view list : {kSdkUsings, kInteropUsings}) {
      for (const std::string_view name : split(list, " ")) {
        Namespace* nameSpace = &declarations_.root();
        for (const std::string_view part : split(name, ".")) nameSpace = &declarations_.child(*nameSpace, part);
        implicitNamespaces_.emplace_back(nameSpace, list == kSdkUsings);
      }
    }
  }
  for (const auto& [nameSpace, isFromSdk] : implicitNamespaces_) {
    if (const TypeRef* type = findTypeIn(*nameSpace, query)) {
      return query.context.isStored ? checkImplicit(type, isFromSdk, query) : type;
    }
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
