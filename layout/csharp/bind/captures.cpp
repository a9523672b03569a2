// Finds the fields that exist only because of what a body says. A parameter of a primary constructor becomes a field if
// an instance member uses it, and a property gets one if its accessors use the keyword `field`:
//
//     class Cache(int capacity, string name) {
//       int[] slots = new int[capacity];      // an initializer runs in the constructor, and captures nothing
//       int Fit(int capacity) => capacity;    // this is the method's own parameter
//       string Label => name;                 // this adds the field <name>P
//     }
//
// csharp/bodies finds where a name is used. This file decides whether the name means the parameter there, or a member
// or a type that is spelled the same. Where the inputs cannot tell, the type is unresolved.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/bodies/name_uses.h"
#include "layout/model/type_name.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

bool hasMemberNamed(Compilation& compilation, const TypeSymbol& symbol, std::string_view name) {
  constexpr auto kMembersOfObject = std::to_array<std::string_view>(
      {"Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"});
  return symbol.findMember(name) != nullptr || symbol.nested.contains({name}) ||
         std::ranges::count(kMembersOfObject, name) > 0 ||
         compilation.binder.findInherited(symbol, name) != MemberKind::None;
}

bool isInScope(Compilation& compilation, const TypeSymbol& symbol, std::string_view name) {
  for (const TypeSymbol* type = &symbol; type != nullptr; type = type->enclosing) {
    if (hasMemberNamed(compilation, *type, name)) return true;
  }
  return false;
}

std::vector<NameUse> usesIn(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Member& member,
                            std::string_view name) {
  const bool isCall = part.source().textOf(member.body).find("nameof") != std::string_view::npos &&
                      isInScope(compilation, symbol, "nameof");
  return findOuterUses(part.source(), member, name, isCall ? Nameof::Member : Nameof::Operator);
}

bool canCapture(const Member& member) {
  using enum Member::Kind;
  return !member.has(modifier::kStatic) &&
         (member.kind == Method || member.kind == Property || member.kind == Indexer || member.kind == Event);
}

/// Tells whether `Color.Red` means the type, where a parameter is declared as `Color Color`. It does if Red is static.
/// There is no answer if the type's members are not known.
std::optional<bool> isStaticAccess(Compilation& compilation, const TypeRef& type, std::string_view member,
                                   const Context& context) {
  if (compilation.binder.findConstantIn(type, member, context) != nullptr) return true;
  if (type.decl == nullptr) return std::nullopt;
  if (type.decl->kind == TypeKind::Enum) return false;
  const TypeSymbol* symbol = compilation.declarations.symbolOf(*type.decl);
  const MemberSite* site = symbol != nullptr ? symbol->findMember(member) : nullptr;
  return site != nullptr ? std::optional(site->member->has(modifier::kStatic)) : std::nullopt;
}

/// Tells whether a value of this type can be called. There is no answer for `object`, which may stand for `dynamic`.
std::optional<bool> isInvocable(const TypeRef* type) {
  using Kind = TypeRef::Kind;
  if (type == nullptr || type->kind == Kind::Unresolved || type->kind == Kind::Parameter ||
      type->is(Primitive::Object)) {
    return std::nullopt;
  }
  return type->kind == Kind::FunctionPointer || (type->decl != nullptr && type->decl->kind == TypeKind::Delegate);
}

/// Gives the type of the field or auto-property that a class inherits under this name, or null.
const TypeRef* inheritedFieldType(const TypeRef* base, std::string_view name) {
  for (int count = 0; base != nullptr && base->decl != nullptr && count < limits::kDependencyDepth; ++count) {
    const TypeDefinition& definition = base->decl->definition();
    for (const FieldDecl& field : definition.fields) {
      if (sourceNameOfField(field.name) == name && !field.name.ends_with(">P")) return field.type;
    }
    base = definition.base;
  }
  return nullptr;
}

/// Tells whether `name()` calls the member of that name. A member hides a parameter, but a call passes over a field or
/// property that cannot be called, and then reaches the parameter.
std::optional<bool> memberTakesCalls(Compilation& compilation, const TypeSymbol& symbol, const TypeRef* parameterType,
                                     std::string_view name) {
  Binder& binder = compilation.binder;
  if (isInvocable(parameterType) == false) return true;
  const TypeRef* type = nullptr;
  if (const MemberSite* site = symbol.findMember(name)) {
    if (site->member->kind != Member::Kind::Field && site->member->kind != Member::Kind::Property) return true;
    type = binder.bindType(site->member->type, {site->part->scope, &symbol});
  } else {
    const MemberKind kind = binder.findInherited(symbol, name);
    if (kind == MemberKind::None || kind == MemberKind::Other) return true;
    type = inheritedFieldType(binder.baseClassOf(symbol), name);
  }
  return type == parameterType ? true : isInvocable(type);
}

std::optional<SourceLocation> findCall(Compilation& compilation, const TypeSymbol& symbol, std::string_view name) {
  for (const Part& user : symbol.parts) {
    for (const Member& member : user.syntax->members) {
      if (!canCapture(member)) continue;
      for (const NameUse& use : usesIn(compilation, symbol, user, member, name)) {
        if (use.isInvoked) return user.source().locate(use.offset);
      }
    }
  }
  return std::nullopt;
}

[[noreturn]] void failAsAmbiguous(const Parameter& parameter, std::string_view rival, SourceLocation location) {
  throw ReadFailure{fmt::format("'{}' may mean the parameter, which would add a field, or {}", parameter.name, rival),
                    location, "give the built assembly as the input, or rename the parameter"};
}

bool isCalledPastMember(Compilation& compilation, const TypeSymbol& symbol, const Parameter& parameter,
                        const Context& context) {
  const TypeRef* type = compilation.binder.bindType(parameter.type, context);
  const std::optional<bool> isTaken = memberTakesCalls(compilation, symbol, type, parameter.name);
  if (isTaken == true) return false;
  const std::optional<SourceLocation> call = findCall(compilation, symbol, parameter.name);
  if (call && !isTaken) failAsAmbiguous(parameter, "the member of that name", *call);
  return call.has_value();
}

}  // namespace

bool isCaptured(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Parameter& parameter) {
  const Context context{part.scope, &symbol};
  if (hasMemberNamed(compilation, symbol, parameter.name)) {
    return isCalledPastMember(compilation, symbol, parameter, context);
  }
  const bool isNamedAsItsType = part.source().textOf(parameter.type) == parameter.name;
  std::optional<SourceLocation> undecidedUse;
  for (const Part& user : symbol.parts) {
    for (const Member& member : user.syntax->members) {
      if (!canCapture(member)) continue;
      for (const NameUse& use : usesIn(compilation, symbol, user, member, parameter.name)) {
        if (!isNamedAsItsType || use.accessedMember.empty()) return true;
        const TypeRef& type = *compilation.binder.bindType(parameter.type, context);
        const auto isStatic = isStaticAccess(compilation, type, use.accessedMember, context);
        if (isStatic == false) return true;
        if (!isStatic) undecidedUse = user.source().locate(use.offset);
      }
    }
  }
  if (undecidedUse) failAsAmbiguous(parameter, "its type", *undecidedUse);
  return false;
}

bool usesFieldKeyword(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Member& property) {
  constexpr int kFirstVersion = 14;
  const auto uses = usesIn(compilation, symbol, part, property, "field");
  if (std::ranges::all_of(uses, &NameUse::isEscaped)) return false;
  if (compilation.options.languageVersion >= kFirstVersion) return true;
  if (isInScope(compilation, symbol, "field")) return false;
  return std::ranges::none_of(symbol.parts, [](const Part& other) {
    return std::ranges::count(parseParameters(other.source(), other.syntax->parameters), "field", &Parameter::name) > 0;
  });
}

}  // namespace clrlayout::csharp
