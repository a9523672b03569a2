// Finds what a dotted name means. The first segment is looked up from the inside out, and each later one in what the
// one before it meant. For `Point` in
//
//     using Geometry;  namespace Game.World { using Units; class Map : Grid { Point origin; } }
//
// the order is: Map's type parameters; the types nested in Map and in Grid; the namespace Game.World; that scope's
// aliases and then its imports (Units); the namespace Game; the global namespace; the file's aliases and imports
// (Geometry), together with the global ones. Loose source then also tries the SDK's implicit usings.

#include "layout/csharp/names/binder.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/names/type_builder.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {

class Binder::Builder final : public TypeBuilder {
 public:
  Builder(Binder& binder, const Context& context)
      : TypeBuilder(context.source(), binder.module_.framework(), binder.types_), binder_(binder), context_(context) {}

 private:
  const TypeRef* bindName(const TypeSyntax& name) override { return binder_.bindName(name, context_).type; }
  bool isValueTypeParameter(const TypeRef& parameter) override {
    return Binder::isValueTypeParameter(parameter, context_);
  }

  Binder& binder_;
  const Context& context_;
};

Binder::Binder(Declarations& declarations, const Module& module, const ProgramOptions& options, TypeTable& types)
    : declarations_(declarations),
      module_(module),
      types_(types),
      options_(options),
      bases_(declarations.types.size()) {
  for (const Scope* file : declarations.files) {
    for (const ScopeDeclaration& scope : file->tree->scopes) {
      for (const UsingDirective& directive : scope.usings) {
        const std::string_view name = directive.alias;
        if (!name.empty()) aliasNames_.insert(name);
        if (name.ends_with(kAttributeSuffix)) aliasNames_.insert(name.substr(0, name.size() - kAttributeSuffix.size()));
      }
    }
  }
}

const TypeRef* Binder::bindType(const TypeSyntax& syntax, const Context& context) {
  const TypeRef* type = Builder(*this, context).build(syntax);
  // Aliases can stack up what no single spelling may.
  if (type->depth <= limits::kSyntaxDepth) return type;
  stopAtLimit("a type is nested", limits::kSyntaxDepth, context.source().locate(syntax.span.begin));
}

const TypeRef* Binder::bindType(Span span, const Context& context) {
  const auto bind = [&] {
    Lexer lexer(context.source(), span);
    return bindType(parseType(lexer), context);
  };
  // A base or a using directive is bound while what the name depends on may be incomplete.
  return context.isBaseList || context.isUsing ? bind() : recentTypes_.get(span, context, bind);
}

const TypeRef* Binder::bindStoredType(Span span, Context context) {
  context.isStored = true;
  return bindType(span, context);
}

Binder::Meaning Binder::bindName(const TypeSyntax& name, const Context& context) {
  const DepthGuard guard(depth_, limits::kDependencyDepth, "names depend on one another",
                         context.source().locate(name.span.begin));
  Meaning meaning;
  for (const NameSegment& segment : name.segments) {
    std::vector<const TypeRef*> arguments;
    Builder(*this, context).appendAll(segment.arguments, arguments);
    Query query{segment.name, arguments, context};
    const Meaning container = meaning;
    const auto lookUp = [&] { return container ? lookUpIn(container, query) : lookUpFirst(query, name.alias); };
    meaning = lookUp();
    // Loose files have no assembly name, and so may be anyone's friend. Code that compiles shows that they are.
    query.seesInternals = true;
    if (!meaning) meaning = lookUp();
    if (!meaning) break;
    // Looking the next segment up in an unresolved type would lose the reason why it is unresolved.
    if (context.isStored && meaning.type != nullptr && !meaning.type->hint.empty()) break;
  }
  if (context.isStored) meaning.type = checkStored(meaning.type);
  return meaning;
}

Binder::Meaning Binder::lookUpFirst(const Query& query, std::string_view alias) {
  if (alias.empty()) return lookUpSimple(query);
  if (alias == "global") return lookUpInNamespace(declarations_.root(), query);
  for (const Scope* scope = query.context.scope; scope != nullptr; scope = scope->parent) {
    if (const Meaning container = lookUpAlias(*scope, {alias, {}, query.context})) return lookUpIn(container, query);
  }
  return {};
}

Binder::Meaning Binder::lookUpSimple(const Query& query) {
  if (const TypeRef* type = lookUpInEnclosingTypes(query)) return {.type = type};
  if (const Meaning meaning = lookUpInScopes(query)) return meaning;
  return {.type = options_.isLooseSource && !query.context.isUsing ? lookUpImplicit(query) : nullptr};
}

Binder::Meaning Binder::lookUpInScopes(const Query& query) {
  for (const Scope* scope = query.context.scope; scope != nullptr; scope = scope->parent) {
    if (const Meaning member = lookUpInNamespace(*scope->nameSpace, query)) return member;
    if (const Meaning alias = lookUpAlias(*scope, query)) return alias;
    if (const TypeRef* imported = lookUpImported(*scope, query)) return {.type = imported};
    // `namespace A.B` is two declarations, of which the outer has no usings.
    const Namespace* outer = scope->parent != nullptr ? scope->parent->nameSpace : nullptr;
    for (Namespace* between = scope->nameSpace->parent; between != outer; between = between->parent) {
      if (const Meaning member = lookUpInNamespace(*between, query)) return member;
    }
  }
  return {};
}

Binder::Meaning Binder::lookUpIn(const Meaning& container, const Query& query) {
  if (container.nameSpace != nullptr) return lookUpInNamespace(*container.nameSpace, query);
  return {.type = lookUpNested(*container.type, query)};
}

const std::vector<Module*>& Binder::referencesWith(Namespace& nameSpace) {
  if (nameSpace.parent == nullptr) return module_.references();
  if (!nameSpace.references) {
    const auto hasIt = [&](Module* module) { return module->hasNamespace(nameSpace.name); };
    std::ranges::copy_if(module_.references(), std::back_inserter(nameSpace.references.emplace()), hasIt);
  }
  return *nameSpace.references;
}

Binder::Meaning Binder::lookUpInNamespace(Namespace& nameSpace, const Query& query) {
  const TypeRef* type = findTypeIn(nameSpace, query);
  const bool isOwnType = type != nullptr && type->decl != nullptr && declarations_.symbolOf(*type->decl) != nullptr;
  if (isOwnType || !query.arguments.empty()) return {.type = type};
  // What the program declares wins over what it refers to.
  const auto known = nameSpace.children.find(query.name);
  if (known != nameSpace.children.end() && known->second->isDeclaredHere) return {known->second};
  if (type != nullptr || referencesWith(nameSpace).empty()) return {.type = type};
  return {findForeign(nameSpace, {query.name}).nameSpace};
}

const TypeRef* Binder::findTypeIn(Namespace& nameSpace, const Query& query) {
  const NameKey key{query.name, query.arguments.size()};
  auto own = nameSpace.types.end();
  if (declarations_.fileLocalNames.contains(key.name))
    own = nameSpace.types.find({key.name, key.arity, query.context.scope->tree});
  if (own == nameSpace.types.end()) own = nameSpace.types.find(key);
  if (own != nameSpace.types.end()) return instantiate(own->second->decl, nullptr, query);

  if (referencesWith(nameSpace).empty()) return nullptr;
  const ForeignName& foreign = findForeign(nameSpace, key);
  if (foreign.rival != nullptr) {
    return ambiguous(foreign.visible->fullName, foreign.visible->assembly->name, foreign.rival->assembly->name);
  }
  const TypeDecl* decl = foreign.visible == nullptr && query.seesInternals ? foreign.internal : foreign.visible;
  return decl != nullptr ? instantiate(*decl, nullptr, query) : nullptr;
}

const Binder::ForeignName& Binder::findForeign(Namespace& nameSpace, NameKey key) {
  const auto [entry, isNew] = foreign_[&nameSpace].try_emplace(key);
  ForeignName& found = entry->second;
  if (!isNew) return found;
  const std::string name = withArity(key.name, key.arity);
  const std::vector<Module*>& modules = referencesWith(nameSpace);
  for (Module* module : modules) {
    const TypeDecl* decl = module->findType(nameSpace.name, name);
    if (decl == nullptr) continue;
    if (decl->access != Access::Public && !seesInternalsOf(*decl)) {
      if (found.internal == nullptr && !decl->assembly->isFramework) found.internal = decl;
    } else if (found.visible == nullptr) {
      found.visible = decl;
    } else if (!decl->assembly->isFramework && decl->assembly->name != found.visible->assembly->name) {
      // A package may bring its own copy of a framework type, and a project may be reached again as its assembly.
      found.rival = decl;
    }
  }
  const std::string fullName = nameSpace.parent != nullptr ? nameSpace.name + '.' + name : name;
  if (std::ranges::any_of(modules, [&](Module* module) { return module->hasNamespace(fullName); })) {
    found.nameSpace = &declarations_.child(nameSpace, key.name);
  }
  return found;
}

const TypeRef* Binder::instantiate(const TypeDecl& decl, const TypeRef* container, const Query& query) {
  const TypeSymbol* symbol = declarations_.symbolOf(decl);
  if (symbol != nullptr && !decl.isGeneric()) return selfOf(*symbol);
  std::vector<const TypeRef*> arguments;
  if (container != nullptr) arguments = container->arguments;
  arguments.insert(arguments.end(), query.arguments.begin(), query.arguments.end());
  return arguments.size() == decl.genericParameters.size() ? types_.named(decl, std::move(arguments)) : nullptr;
}

const TypeRef* Binder::ambiguous(std::string_view name, std::string_view first, std::string_view second) {
  return types_.unresolved(std::string(name), fmt::format("it is ambiguous between {} and {}", first, second));
}

}  // namespace clrlayout::csharp
