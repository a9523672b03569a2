// Gives each named constant its value when an expression first needs it, and remembers that. For
// `enum Size { Small = Unit * 2, Large }`, asking for Large finds Small as the last member that states its value,
// evaluates `Unit * 2`, which in turn asks for Unit, and adds the distance of 1.

#include "layout/csharp/constants/evaluator.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/support/invariant.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

/// A constant that lies in a broken part of its file has no value. Any error in an enum takes the values of all its
/// members, since a lost member would shift those after it.
void requireIntact(const TypeSymbol& owner, const Part& part, const Member& member) {
  if (part.syntax->error == kNoIndex) return;
  const SourceText& source = part.source();
  const Span whole{member.nameOffset, std::max(member.body.end, member.nameOffset + 1)};
  for (const SyntaxError& error : source.errors) {
    const bool costsEnum = owner.decl.kind == TypeKind::Enum && &error == &source.errors[part.syntax->error];
    if (costsEnum || error.affected.overlaps(whole)) throw failureOf(source, error);
  }
}

}  // namespace

std::int64_t Evaluator::evaluateInt(Span expression, const Context& context) {
  try {
    Constant value = evaluate(expression, context);
    if (!isIntegerType(value.type)) throw ConstantError{"an integer is needed here"};
    return convertConstant(std::move(value), Primitive::Int, Overflow::Fails).bits;
  } catch (const ConstantError& error) {
    throw error.at(context.source().locate(expression.begin));
  }
}

Primitive Evaluator::underlyingTypeOf(const TypeDecl& enumeration) {
  const TypeRef* type = nullptr;
  if (const TypeSymbol* symbol = binder_.declarations().symbolOf(enumeration)) {
    const Part& part = symbol->parts.front();
    if (part.syntax->bases.empty()) return Primitive::Int;
    type = binder_.bindType(part.syntax->bases.front(), {.scope = part.scope, .type = symbol, .isBaseList = true});
  } else if (enumeration.definition().fields.size() == 1) {
    type = enumeration.definition().fields.front().type;
  }
  if (type != nullptr && type->kind == TypeRef::Kind::Primitive && isIntegerType(type->primitive))
    return type->primitive;
  throw ReadFailure{fmt::format("the underlying type of '{}' is not a known integer type", enumeration.fullName),
                    enumeration.location};
}

Constant Evaluator::convertTo(const TypeRef& type, Constant value, Overflow overflow) {
  if (type.kind == TypeRef::Kind::Primitive) return convertConstant(std::move(value), type.primitive, overflow);
  if (type.kind == TypeRef::Kind::Named && type.decl->isFrameworkType("System.Decimal")) {
    return convertConstant(std::move(value), Primitive::Double, overflow);
  }
  if (type.kind != TypeRef::Kind::Named || type.decl->kind != TypeKind::Enum) {
    throw ConstantError{"its type is not in the inputs, or has no constants"};
  }
  value = convertConstant(std::move(value), underlyingTypeOf(*type.decl), overflow);
  value.isEnum = true;
  return value;
}

Constant Evaluator::valueOf(const TypeDecl& owner, std::string_view name) {
  const TypeSymbol* symbol = binder_.declarations().symbolOf(owner);
  if (symbol == nullptr) {
    // Other modules do not say whether a constant's own type is an enum. That matters only for choosing between the two
    // constructors of StructLayout, where an int can only be a LayoutKind, so an int is taken for an enum.
    const ConstantValue found = owner.module->findConstant(owner, name).value_or(ConstantValue{});
    return {found.type, owner.kind == TypeKind::Enum || found.type == Primitive::Int, found.value};
  }
  const MemberSite* found = symbol->findMember(name);
  invariant(found != nullptr, "a constant is evaluated only after it has been found");
  const MemberSite& site = *found;
  if (site.otherMember != nullptr) {
    throw ReadFailure{fmt::format("the constant '{}' is declared twice", name),
                      site.part->source().locate(site.member->nameOffset)};
  }
  return valueOf(*symbol, *site.part, *site.member);
}

Constant Evaluator::valueOf(const TypeSymbol& owner, const Part& part, const Member& member) {
  const SourceLocation location = part.source().locate(member.nameOffset);
  if (const auto known = values_.find(&member); known != values_.end()) {
    if (known->second) return *known->second;
    throw ReadFailure{fmt::format("the constant '{}' is defined by itself, in a cycle", member.name), location};
  }
  const DepthGuard guard(constantDepth_, limits::kDependencyDepth, "constants depend on one another", location);
  requireIntact(owner, part, member);
  values_[&member].reset();
  try {
    Constant value = compute(owner, part, member);
    values_[&member] = value;
    return value;
  } catch (const ConstantError& error) {
    values_.erase(&member);
    throw error.at(location);
  } catch (const ReadFailure&) {
    values_.erase(&member);
    throw;
  }
}

Constant Evaluator::compute(const TypeSymbol& owner, const Part& part, const Member& member) {
  const Context context{part.scope, &owner};
  const bool isEnumMember = member.kind == Member::Kind::EnumMember;
  if (member.body.empty() && !isEnumMember) throw ConstantError{"it has no value"};
  const TypeRef* type = isEnumMember ? binder_.types().declared(owner.decl) : binder_.bindType(member.type, context);
  Constant value = member.body.empty() ? nextEnumValue(owner, part, member) : evaluate(member.body, context);
  return convertTo(*type, std::move(value), Overflow::Fails);
}

/// Counts on from the last member that states its value, so that a long enum is no deep recursion.
Constant Evaluator::nextEnumValue(const TypeSymbol& owner, const Part& part, const Member& member) {
  std::vector<const Member*>& anchors = anchors_[&part];
  if (anchors.empty()) {
    for (const Member& other : part.syntax->members) {
      if (anchors.empty() || !other.body.empty()) anchors.push_back(&other);
    }
  }
  const Member* stated = *(std::ranges::upper_bound(anchors, &member) - 1);
  Constant start = stated->body.empty() ? Constant{} : valueOf(owner, part, *stated);
  return applyBinary("+", std::move(start), {.bits = &member - stated}, Overflow::Fails);
}

}  // namespace clrlayout::csharp
