#include "layout/model/type_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "layout/model/made_up_types.h"
#include "layout/support/invariant.h"
#include "layout/support/numbering.h"

namespace clrlayout {
// This namespace has a name because GCC warns of a member of Storage from an unnamed one, when this file is compiled
// as part of a unity unit.
namespace type_table {

struct TypeRefHash {
  std::size_t operator()(const TypeRef& type) const {
    constexpr std::size_t kPrime = 1000003;
    std::size_t hash = std::hash<const void*>{}(type.decl) + static_cast<std::size_t>(type.kind);
    for (const TypeRef* argument : type.arguments) hash = (hash * kPrime) ^ std::hash<const void*>{}(argument);
    for (const FunctionPointerPart& part : type.parts) hash = (hash * kPrime) ^ std::hash<const void*>{}(part.type);
    if (!type.name.empty()) hash = (hash * kPrime) ^ std::hash<std::string>{}(type.name);
    return hash + static_cast<std::size_t>(type.number);
  }
};

}  // namespace type_table

struct TypeTable::Storage {
  std::vector<TypeRef> primitives = std::vector<TypeRef>(allPrimitives().size());
  Numbering<TypeRef, type_table::TypeRefHash> others;
  MadeUpTypes madeUp;
  std::map<std::tuple<const TypeRef*, std::int64_t, CharSet>, const TypeRef*> fixedBuffers;
};

TypeTable::TypeTable() : storage_(std::make_unique<Storage>()) {
  for (std::size_t i = 0; i < storage_->primitives.size(); ++i) {
    storage_->primitives[i].primitive = static_cast<Primitive>(i);
  }
}

TypeTable::~TypeTable() = default;

const TypeRef* TypeTable::intern(TypeRef type) {
  type.isOpen = type.kind == TypeRef::Kind::Parameter;
  type.depth = 0;
  const auto include = [&type](const TypeRef* inner) {
    invariant(inner != nullptr, "a type is made of types");
    type.isOpen = type.isOpen || inner->isOpen;
    type.depth = std::max(type.depth, inner->depth + 1);
  };
  for (const TypeRef* argument : type.arguments) include(argument);
  for (const FunctionPointerPart& part : type.parts) include(part.type);
  return &storage_->others[storage_->others.add(std::move(type))];
}

const TypeRef* TypeTable::primitive(Primitive primitive) {
  return &storage_->primitives.at(static_cast<std::size_t>(primitive));
}

const TypeRef* TypeTable::named(const TypeDecl& decl, std::vector<const TypeRef*> arguments) {
  if (decl.assembly->isFramework && decl.enclosing == nullptr && decl.nameSpace == "System") {
    if (const auto known = findPrimitiveBySystemName(decl.name)) return primitive(*known);
  }
  return intern({.kind = TypeRef::Kind::Named, .decl = &decl, .arguments = std::move(arguments)});
}

const TypeRef* TypeTable::declared(const TypeDecl& decl) {
  std::vector<const TypeRef*> own;
  own.reserve(decl.genericParameters.size());
  for (const std::string& name : decl.genericParameters) own.push_back(parameter(static_cast<int>(own.size()), name));
  return intern({.kind = TypeRef::Kind::Named, .decl = &decl, .arguments = std::move(own)});
}

const TypeRef* TypeTable::parameter(int index, std::string name) {
  return intern({.kind = TypeRef::Kind::Parameter, .number = index, .name = std::move(name)});
}

const TypeRef* TypeTable::pointerTo(const TypeRef* element) {
  return intern({.kind = TypeRef::Kind::Pointer, .arguments = {element}});
}

const TypeRef* TypeTable::byRefTo(const TypeRef* element) {
  return intern({.kind = TypeRef::Kind::ByRef, .arguments = {element}});
}

const TypeRef* TypeTable::arrayOf(const TypeRef* element, int rank) {
  return intern({.kind = TypeRef::Kind::Array, .number = rank, .arguments = {element}});
}

const TypeRef* TypeTable::functionPointer(std::string spelling, CallingConvention convention,
                                          std::vector<FunctionPointerPart> parts) {
  return intern({.kind = TypeRef::Kind::FunctionPointer,
                 .convention = convention,
                 .parts = std::move(parts),
                 .name = std::move(spelling)});
}

const TypeRef* TypeTable::unresolved(std::string name, std::string hint, bool isKnownReference) {
  return intern({.kind = TypeRef::Kind::Unresolved,
                 .isKnownReference = isKnownReference,
                 .name = std::move(name),
                 .hint = std::move(hint)});
}

const TypeRef* TypeTable::fixedBuffer(const TypeRef* element, std::int64_t length, CharSet charSet) {
  const TypeRef*& buffer = storage_->fixedBuffers[{element, length, charSet}];
  if (buffer != nullptr) return buffer;
  invariant(length >= 1 && fixedBufferElementSize(*element) > 0, "readers check a fixed buffer before they make it");
  const std::string name = fmt::format("fixed {}[{}]", keywordOf(element->primitive), length);
  buffer = named(storage_->madeUp.declare(
      {.fullName = name, .name = name, .isCompilerGenerated = true, .fixedBufferLength = length},
      {.layout = LayoutKind::Sequential,
       .size = length * fixedBufferElementSize(*element),
       .charSet = charSet,
       .fields = {{.name = "FixedElementField", .type = element, .access = Access::Public}}}));
  return buffer;
}

const TypeRef* TypeTable::substitute(const TypeRef* type, std::span<const TypeRef* const> arguments) {
  if (!type->isOpen) return type;
  if (type->kind == TypeRef::Kind::Parameter) {
    const auto index = static_cast<std::size_t>(type->number);
    return index < arguments.size() ? arguments[index] : type;
  }
  // Over a definition's own parameters nothing changes, so the type is copied only when something does.
  std::optional<TypeRef> copy;
  const auto changed = [&]() -> TypeRef& { return copy ? *copy : copy.emplace(*type); };
  for (std::size_t i = 0; i < type->arguments.size(); ++i) {
    const TypeRef* argument = substitute(type->arguments[i], arguments);
    if (argument != type->arguments[i]) changed().arguments[i] = argument;
  }
  for (std::size_t i = 0; i < type->parts.size(); ++i) {
    const TypeRef* part = substitute(type->parts[i].type, arguments);
    if (part != type->parts[i].type) changed().parts[i].type = part;
  }
  return copy ? intern(std::move(*copy)) : type;
}

Bytes fixedBufferElementSize(const TypeRef& element) {
  using enum Primitive;
  if (element.is(Bool) || element.is(SByte) || element.is(Byte)) return 1;
  if (element.is(Char) || element.is(Short) || element.is(UShort)) return 2;
  if (element.is(Int) || element.is(UInt) || element.is(Float)) return 4;
  return element.is(Long) || element.is(ULong) || element.is(Double) ? 8 : 0;
}

}  // namespace clrlayout
