// Looks names up among what a type declares and inherits: type parameters, nested types, constants and members.

#include <algorithm>
#include <utility>

#include "layout/csharp/names/binder.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

bool isWrittenInside(const TypeDecl& owner, const Context& context) {
  const TypeSymbol* type = context.type;
  while (type != nullptr && &type->decl != &owner) type = type->enclosing;
  return type != nullptr;
}

bool isKindOfType(const TypeRef& type, TypeKind kind) {
  return type.kind == TypeRef::Kind::Named && type.decl->kind == kind;
}

bool hasPositionalProperty(const TypeSymbol& symbol, std::string_view name) {
  try {
    return symbol.syntax().isRecord && std::ranges::any_of(symbol.parts, [&](const Part& part) {
             return std::ranges::count(parseParameters(part.source(), part.syntax->parameters), name,
                                       &Parameter::name) > 0;
           });
  } catch (const ReadFailure&) {
    // The record's own definition reports this, and what derives from it is unresolved.
    return false;
  }
}

MemberKind kindOfMember(const Member& member) {
  if (member.kind == Member::Kind::Property && member.has(modifier::kAbstract)) return MemberKind::AbstractProperty;
  const bool holdsValue = member.kind == Member::Kind::Property || member.kind == Member::Kind::Field;
  return holdsValue ? MemberKind::FieldOrProperty : MemberKind::Other;
}

}  // namespace

const TypeRef* Binder::selfOf(const TypeSymbol& symbol) {
  const TypeRef*& self = bases_[symbol.decl.index].self;
  if (self == nullptr) self = types_.declared(symbol.decl);
  return self;
}

const TypeRef* Binder::bindBase(Span span, const Part& part, const TypeSymbol& symbol) {
  try {
    return bindStoredType(span, {.scope = part.scope, .type = &symbol, .isBaseList = true});
  } catch (const ReadFailure& failure) {
    return types_.unresolved(spell(part.source(), span), failure.message);
  }
}

/// While a type's bases are being bound it counts as having none, which ends the recursion of `class A : A.Inner`.
const std::vector<const TypeRef*>& Binder::basesOf(const TypeSymbol& symbol) {
  Bases& bases = bases_[symbol.decl.index];
  if (std::exchange(bases.isBound, true)) return bases.types;
  std::vector<const TypeRef*> found;
  for (const Part& part : symbol.parts) {
    if (symbol.decl.kind == TypeKind::Interface) {
      for (const Span span : part.syntax->bases) found.push_back(bindBase(span, part, symbol));
    } else if (symbol.decl.kind == TypeKind::Class && !part.syntax->bases.empty()) {
      // An unknown name in first place may be a class, unless another part names the class.
      const TypeRef* first = bindBase(part.syntax->bases.front(), part, symbol);
      const bool isBetter = found.empty() || found.front()->kind == TypeRef::Kind::Unresolved;
      if (isBetter && !isKindOfType(*first, TypeKind::Interface)) found = {first};
    }
  }
  if (!found.empty() && found.front()->is(Primitive::Object)) found.clear();
  return bases.types = std::move(found);
}

const TypeRef* Binder::baseClassOf(const TypeSymbol& symbol) {
  return symbol.decl.kind != TypeKind::Class || basesOf(symbol).empty() ? nullptr : basesOf(symbol).front();
}

const TypeRef* Binder::searchHierarchy(const TypeRef& type, const std::function<bool(const TypeDecl&)>& matches) {
  // The limits end a cycle of bases, and one that expands for ever.
  std::vector<const TypeRef*> ancestors;
  const TypeRef* current = &type;
  for (std::size_t next = 0; next <= limits::kDependencyDepth; current = ancestors[next++]) {
    if (current->kind == TypeRef::Kind::Named && current->depth <= limits::kSyntaxDepth) {
      const TypeDecl& decl = *current->decl;
      if (matches(decl)) return current;
      const auto add = [&](const TypeRef* base) {
        base = types_.substitute(base, current->arguments);
        if (decl.kind == TypeKind::Class || std::ranges::count(ancestors, base) == 0) ancestors.push_back(base);
      };
      if (const TypeSymbol* symbol = declarations_.symbolOf(decl)) {
        std::ranges::for_each(basesOf(*symbol), add);
      } else if (decl.kind == TypeKind::Interface) {
        std::ranges::for_each(decl.module->baseInterfaces(decl), add);
      } else if (decl.kind == TypeKind::Class && decl.definition().base != nullptr) {
        add(decl.definition().base);
      }
    }
    if (next == ancestors.size()) return nullptr;
  }
  // A cycle is the runtime's to refuse. A chain that is only long may hold the name further up.
  std::unordered_set<const TypeDecl*> distinct;
  if (std::ranges::all_of(ancestors, [&](const TypeRef* base) { return distinct.insert(base->decl).second; })) {
    stopAtLimit("base types are chained", limits::kDependencyDepth, type.decl->location);
  }
  return nullptr;
}

const TypeRef* Binder::lookUpInEnclosingTypes(const Query& query) {
  for (const TypeSymbol* type = query.context.type; type != nullptr; type = type->enclosing) {
    const auto& own = type->syntax().typeParameters;
    const auto parameter = std::ranges::find(own, query.name, &TypeParameter::name);
    if (parameter != own.end() && query.arguments.empty()) {
      return *(selfOf(*type)->arguments.end() - (own.end() - parameter));
    }
    if (query.context.isBaseList && type == query.context.type) continue;
    if (type->nested.empty() && basesOf(*type).empty()) continue;
    if (const TypeRef* nested = lookUpNested(*selfOf(*type), query)) return nested;
  }
  return nullptr;
}

const TypeRef* Binder::lookUpNested(const TypeRef& type, const Query& query) {
  const TypeDecl* nested = nullptr;
  const auto declaresIt = [&](const TypeDecl& decl) {
    if (const TypeSymbol* symbol = declarations_.symbolOf(decl)) {
      const auto found = symbol->nested.find({query.name, query.arguments.size()});
      nested = found != symbol->nested.end() ? &found->second->decl : nullptr;
    } else {
      nested = decl.module->findNested(decl, withArity(query.name, query.arguments.size()));
    }
    return nested != nullptr && isAccessible(*nested, query);
  };
  const TypeRef* container = searchHierarchy(type, std::cref(declaresIt));
  return container != nullptr ? instantiate(*nested, container, query) : nullptr;
}

/// This is not a full check of accessibility, but is enough to tell which of two types a name means in code that
/// compiles.
bool Binder::isAccessible(const TypeDecl& nested, const Query& query) const {
  if (nested.access == Access::Private) return isWrittenInside(*nested.enclosing, query.context);
  if (nested.access != Access::Internal && nested.access != Access::PrivateProtected) return true;
  return seesInternalsOf(nested) || (query.seesInternals && !nested.assembly->isFramework);
}

/// The public key of InternalsVisibleTo is not compared, because with the wrong one the code would not compile.
bool Binder::seesInternalsOf(const TypeDecl& decl) const {
  return declarations_.symbolOf(decl) != nullptr ||
         std::ranges::any_of(decl.assembly->internalsVisibleTo, [&](std::string_view name) {
           return equalsIgnoringCase(trim(name.substr(0, name.find(','))), options_.assembly.name);
         });
}

/// Tells whether `user`, which derives from `owner`, can see a member of it with this access.
bool Binder::seesMemberOf(const TypeDecl& owner, Access access, const TypeSymbol& user) const {
  if (access == Access::Private) return isWrittenInside(owner, {.type = &user});
  return access >= Access::Protected || seesInternalsOf(owner);
}

MemberKind Binder::findVisibleMember(const TypeDecl& owner, std::string_view name, const TypeSymbol& user) const {
  const auto* source = dynamic_cast<const SourceModule*>(owner.module);
  if (source == nullptr) {
    const MemberKind kind = owner.module->findInheritableMember(owner, name);
    if (kind != MemberKind::None || !seesInternalsOf(owner)) return kind;
    const auto isIt = [&](const FieldDecl& field) { return field.name == name && field.access != Access::Private; };
    const TypeDefinition& definition = owner.definition();
    const bool isField =
        std::ranges::any_of(definition.fields, isIt) || std::ranges::any_of(definition.staticFields, isIt);
    return isField ? MemberKind::FieldOrProperty : MemberKind::None;
  }
  const TypeSymbol& symbol = source->symbolOf(owner);
  if (const MemberSite* site = symbol.findMember(name)) {
    const auto isVisible = [&](const Member* member) {
      return member != nullptr && seesMemberOf(owner, accessOf(member->modifiers, Access::Private), user);
    };
    return isVisible(site->member) || isVisible(site->otherMember) ? kindOfMember(*site->member) : MemberKind::None;
  }
  const auto nested = symbol.nested.find({name});
  if (nested != symbol.nested.end() && seesMemberOf(owner, nested->second->decl.access, user)) return MemberKind::Other;
  return hasPositionalProperty(symbol, name) ? MemberKind::FieldOrProperty : MemberKind::None;
}

bool Binder::isValueTypeParameter(const TypeRef& parameter, const Context& context) {
  const auto number = static_cast<std::size_t>(parameter.number);
  for (const TypeSymbol* type = context.type; type != nullptr; type = type->enclosing) {
    const std::size_t inherited = type->decl.genericParameters.size() - type->syntax().typeParameters.size();
    if (number < inherited) continue;
    return std::ranges::any_of(type->parts, [&](const Part& part) {
      const auto& own = part.syntax->typeParameters;
      return number - inherited < own.size() && own[number - inherited].isValueType;
    });
  }
  return false;
}

const TypeDecl* Binder::findConstantIn(const TypeRef& type, std::string_view name, const Context& context) {
  const auto declaresIt = [&](const TypeDecl& decl) {
    const TypeSymbol* symbol = declarations_.symbolOf(decl);
    if (symbol == nullptr) return decl.module->findConstant(decl, name).has_value();
    const MemberSite* site = symbol->findMember(name);
    if (site == nullptr || !site->member->has(modifier::kConst)) return false;
    const Access unstated = decl.kind == TypeKind::Interface ? Access::Public : Access::Private;
    return accessOf(site->member->modifiers, unstated) != Access::Private || isWrittenInside(decl, context);
  };
  const TypeRef* owner = searchHierarchy(type, std::cref(declaresIt));
  return owner != nullptr ? owner->decl : nullptr;
}

MemberKind Binder::findInherited(const TypeSymbol& symbol, std::string_view name) {
  MemberKind kind = MemberKind::None;
  if (const TypeRef* base = baseClassOf(symbol)) {
    searchHierarchy(*base, [&](const TypeDecl& decl) {
      kind = findVisibleMember(decl, name, symbol);
      return kind != MemberKind::None;
    });
  }
  return kind;
}

}  // namespace clrlayout::csharp
