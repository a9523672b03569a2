// Reads what a type's attributes and members say about it, other than its fields: its layout, its CharSet, the systems
// that it is for, and how it is compared.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/csharp/bind/compilation.h"
#include "layout/model/supported_systems.h"

namespace clrlayout::csharp {
namespace {

LayoutKind statedLayoutKind(Compilation& compilation, const Attribute& attribute) {
  const Constant kind = compilation.evaluator.evaluate(attribute.firstArgument(), attribute.context);
  // The overload that takes a short gives Sequential, whatever the number.
  if (isIntegerType(kind.type) && (!kind.isEnum || kind.bits == 0)) return LayoutKind::Sequential;
  if (kind.bits == 2) return LayoutKind::Explicit;
  if (kind.bits == 3) return LayoutKind::Auto;
  throw ReadFailure{"the LayoutKind must be Sequential, Explicit or Auto", attribute.location};
}

void applyStructLayout(Compilation& compilation, const Attribute& attribute, TypeDefinition& definition) {
  definition.statesLayout = true;
  definition.layout = statedLayoutKind(compilation, attribute);
  for (const AttributeArgument& argument : std::span(attribute.arguments).subspan(1)) {
    if (argument.property == "Pack") {
      definition.pack = compilation.evaluator.evaluateInt(argument.value, attribute.context);
    } else if (argument.property == "Size") {
      definition.size = compilation.evaluator.evaluateInt(argument.value, attribute.context);
    } else if (argument.property == "CharSet") {
      definition.statesCharSet = true;
      definition.charSet = compilation.attributes.charSet(argument.value, attribute.context);
    } else {
      throw ReadFailure{"after the LayoutKind, StructLayout takes only Pack, Size and CharSet",
                        attribute.context.source().locate(argument.value.begin)};
    }
  }
}

void applyExtendedLayout(Compilation& compilation, const Attribute& attribute, TypeDefinition& definition) {
  const std::int64_t kind = compilation.evaluator.evaluateInt(attribute.firstArgument(), attribute.context);
  if (kind != 0 && kind != 1) throw ReadFailure{"the ExtendedLayoutKind must be CStruct or CUnion", attribute.location};
  definition.layout = kind == 0 ? LayoutKind::CStruct : LayoutKind::CUnion;
}

void applyLayoutAttributes(Compilation& compilation, const std::vector<Attribute>& attributes,
                           TypeDefinition& definition) {
  using enum AttributeKind;
  bool hasLayout = false;
  for (const Attribute& attribute : attributes) {
    const bool isLayout = attribute.kind == StructLayout || attribute.kind == ExtendedLayout;
    if ((isLayout && std::exchange(hasLayout, true)) ||
        (attribute.kind == InlineArray && definition.inlineArrayLength)) {
      throw ReadFailure{"duplicate attribute: the layout is stated twice", attribute.location};
    }
    if (attribute.kind == StructLayout) applyStructLayout(compilation, attribute, definition);
    if (attribute.kind == ExtendedLayout) applyExtendedLayout(compilation, attribute, definition);
    if (attribute.kind == InlineArray) {
      definition.inlineArrayLength = compilation.evaluator.evaluateInt(attribute.firstArgument(), attribute.context);
    }
  }
}

bool implementsOwnIEquatable(Compilation& compilation, const TypeSymbol& symbol, const Part& part) {
  return std::ranges::any_of(part.syntax->bases, [&](Span span) {
    // Binding every interface of every struct would be slow, and only these two spellings can mean this one.
    const std::string_view written = part.source().textOf(span);
    if (written.find("IEquatable") == std::string_view::npos && !compilation.binder.mayBeAlias(written)) return false;
    const TypeRef& type = *compilation.binder.bindType(span, {part.scope, &symbol, true});
    return type.decl != nullptr && type.decl->fullName == "System.IEquatable`1" && type.element().decl == &symbol.decl;
  });
}

EqualityMembers equalityOf(Compilation& compilation, const TypeSymbol& symbol) {
  if (symbol.syntax().isRecord) return {true, true, true, true};
  EqualityMembers equality;
  for (const Part& part : symbol.parts) {
    if (implementsOwnIEquatable(compilation, symbol, part)) equality.implementsIEquatable = true;
    for (const Member& member : part.syntax->members) {
      if (member.kind == Member::Kind::Operator && member.name == "==") equality.hasOperators = true;
      if (member.kind != Member::Kind::Method || !member.has(modifier::kOverride)) continue;
      if (member.name == "Equals") equality.overridesEquals = true;
      if (member.name == "GetHashCode") equality.overridesGetHashCode = true;
    }
  }
  return equality;
}

/// Several declarations of one name must all be parts of one partial type.
void requireOneType(const TypeSymbol& symbol) {
  const TypeDeclaration& first = symbol.syntax();
  for (const Part& part : std::span(symbol.parts).subspan(1)) {
    const TypeDeclaration& other = *part.syntax;
    if (first.has(modifier::kPartial) && other.has(modifier::kPartial) && first.kind == other.kind &&
        first.isRecord == other.isRecord) {
      continue;
    }
    throw ReadFailure{fmt::format("duplicate type: '{}' is also declared at {}", symbol.decl.fullName,
                                  toString(symbol.decl.location)),
                      part.source().locate(other.nameOffset),
                      "if the files are never compiled together, name their project or only the files that are"};
  }
}

void requireClassAsBase(const TypeSymbol& symbol, const TypeRef* base) {
  if (base == nullptr || base->kind == TypeRef::Kind::Unresolved) return;
  if (base->kind == TypeRef::Kind::Named && base->decl->kind == TypeKind::Class) return;
  throw ReadFailure{"a class can derive only from a class", symbol.decl.location};
}

}  // namespace

std::vector<Attribute> attributesOf(Compilation& compilation, const TypeSymbol& symbol) {
  std::vector<Attribute> all;
  for (const Part& part : symbol.parts) {
    for (Attribute& attribute : compilation.attributes.read(part.syntax->attributes, {part.scope, &symbol})) {
      if (attribute.target.empty() || attribute.target == "type") all.push_back(std::move(attribute));
    }
  }
  return all;
}

SupportedSystems supportedSystemsOf(Compilation& compilation, const TypeSymbol* symbol) {
  if (symbol == nullptr) return {};
  const auto known = compilation.supportedSystems.find(symbol);
  if (known != compilation.supportedSystems.end()) return known->second;
  auto systems = compilation.attributes.supportedSystems(attributesOf(compilation, *symbol));
  if (!systems) systems = supportedSystemsOf(compilation, symbol->enclosing);
  return compilation.supportedSystems[symbol] = *systems;
}

std::vector<OperatingSystem> excludedSystemsOf(Compilation& compilation, const std::vector<Attribute>& attributes,
                                               const TypeSymbol* enclosing) {
  if (!compilation.excludedSystems.contains(enclosing)) {
    compilation.excludedSystems[enclosing] =
        enclosing == nullptr
            ? systemsExcludedBy(compilation.options.assembly.platformAttributes)
            : excludedSystemsOf(compilation, attributesOf(compilation, *enclosing), enclosing->enclosing);
  }
  return systemsExcludedBy(compilation.attributes.platformAttributes(attributes),
                           compilation.excludedSystems.at(enclosing));
}

void readTypeTraits(Compilation& compilation, const TypeSymbol& symbol, TypeDefinition& definition) {
  requireOneType(symbol);
  requireClassAsBase(symbol, definition.base);
  const std::vector<Attribute> attributes = attributesOf(compilation, symbol);
  const auto systems = compilation.attributes.supportedSystems(attributes);
  definition.supportedSystems = systems ? *systems : supportedSystemsOf(compilation, symbol.enclosing);
  definition.excludedSystems = excludedSystemsOf(compilation, attributes, symbol.enclosing);
  definition.hasNativeMarshalling = findAttribute(attributes, AttributeKind::NativeMarshalling) != nullptr;
  if (symbol.decl.kind != TypeKind::Struct && symbol.decl.kind != TypeKind::Class) return;
  definition.layout = symbol.decl.kind == TypeKind::Struct ? LayoutKind::Sequential : LayoutKind::Auto;
  definition.charSet = compilation.attributes.defaultCharSet();
  applyLayoutAttributes(compilation, attributes, definition);
  definition.equality = equalityOf(compilation, symbol);
}

}  // namespace clrlayout::csharp
