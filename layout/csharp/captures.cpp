// The fields that exist only because of what a body says.

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/compilation.h"
#include "layout/csharp/name_uses.h"

namespace clrlayout::csharp {
namespace {

bool hasMemberNamed(Compilation& compilation, const TypeSymbol& symbol, std::string_view name) {
  return symbol.findMember(name) != nullptr || symbol.nested.contains({name}) ||
         compilation.binder.findInherited(symbol, name) != MemberKind::None;
}

bool canCapture(const Member& member) {
  using enum Member::Kind;
  return !member.has(modifier::kStatic) &&
         (member.kind == Method || member.kind == Property || member.kind == Indexer || member.kind == Event);
}

/// With a parameter `Color Color`, whether `Color.Red` means the type. Empty where that cannot be told.
std::optional<bool> isStaticAccess(Compilation& compilation, const TypeRef& type, std::string_view member,
                                   const Context& context) {
  if (compilation.binder.findConstantIn(type, member, context) != nullptr) return true;
  if (type.decl == nullptr) return std::nullopt;
  if (type.decl->kind == TypeKind::Enum) return false;
  const TypeSymbol* symbol = compilation.declarations.symbolOf(*type.decl);
  const MemberSite* site = symbol != nullptr ? symbol->findMember(member) : nullptr;
  return site != nullptr ? std::optional(site->member->has(modifier::kStatic)) : std::nullopt;
}

}  // namespace

bool isCaptured(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Parameter& parameter) {
  if (hasMemberNamed(compilation, symbol, parameter.name)) return false;
  const Context context{part.scope, &symbol};
  const bool isNamedAsItsType = part.source().textOf(parameter.type) == parameter.name;
  std::optional<SourceLocation> doubt;
  for (const Part& user : symbol.parts) {
    for (const Member& member : user.syntax->members) {
      if (!canCapture(member)) continue;
      for (const NameUse& use : findOuterUses(user.source(), member, parameter.name)) {
        if (!isNamedAsItsType || use.accessedMember.empty()) return true;
        const TypeRef& type = *compilation.binder.bindType(parameter.type, context);
        const auto isStatic = isStaticAccess(compilation, type, use.accessedMember, context);
        if (isStatic == false) return true;
        if (!isStatic) doubt = user.source().locate(use.offset);
      }
    }
  }
  if (!doubt) return false;
  throw ReadFailure{fmt::format("'{}' may mean the parameter, which would add a field, or its type", parameter.name),
                    *doubt, "give the built assembly as the input, or rename the parameter"};
}

bool usesFieldKeyword(Compilation& compilation, const TypeSymbol& symbol, const Part& part, const Member& property) {
  constexpr int kFirstVersion = 14;
  const auto uses = findOuterUses(part.source(), property, "field");
  if (std::ranges::all_of(uses, &NameUse::isEscaped)) return false;
  if (compilation.options.languageVersion >= kFirstVersion) return true;
  for (const TypeSymbol* type = &symbol; type != nullptr; type = type->enclosing) {
    if (hasMemberNamed(compilation, *type, "field")) return false;
  }
  return std::ranges::none_of(symbol.parts, [](const Part& other) {
    return std::ranges::count(parseParameters(other.source(), other.syntax->parameters), "field", &Parameter::name) > 0;
  });
}

}  // namespace clrlayout::csharp
