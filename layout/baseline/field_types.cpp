#include "layout/baseline/field_types.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/baseline/digest.h"
#include "layout/baseline/safe_arrays.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

/// Aliases of function pointers can double a name with each level, so it is cut off as other type names are.
constexpr std::size_t kLongestFunctionName = 4096;

FieldType::Kind kindOfDeclaration(TypeKind kind) {
  switch (kind) {
    case TypeKind::Struct: return FieldType::Kind::Struct;
    case TypeKind::Class: return FieldType::Kind::Class;
    case TypeKind::Enum: return FieldType::Kind::Enum;
    case TypeKind::Interface: return FieldType::Kind::Interface;
    case TypeKind::Delegate: break;
  }
  return FieldType::Kind::Delegate;
}

std::string_view spellConventionKind(CallingConvention::Kind kind) {
  switch (kind) {
    case CallingConvention::Kind::Cdecl: return "Cdecl";
    case CallingConvention::Kind::StdCall: return "Stdcall";
    case CallingConvention::Kind::ThisCall: return "Thiscall";
    case CallingConvention::Kind::FastCall: return "Fastcall";
    case CallingConvention::Kind::Swift: return "Swift";
    case CallingConvention::Kind::Managed:
    case CallingConvention::Kind::PlatformDefault: break;
  }
  return "";
}

/// Gives "delegate* unmanaged[Cdecl]" and the like. A delegate's CharSet goes in the brackets too.
std::string spellConvention(const Signature& signature) {
  if (signature.convention.kind == CallingConvention::Kind::Managed) return "delegate*";
  std::string words(spellConventionKind(signature.convention.kind));
  const auto add = [&](std::string_view word) { words.append(words.empty() ? "" : ", ").append(word); };
  if (signature.convention.isMemberFunction) add("MemberFunction");
  if (signature.charSet != CharSet::Ansi) add(nameOf(signature.charSet));
  return words.empty() ? "delegate* unmanaged" : fmt::format("delegate* unmanaged[{}]", words);
}

/// Gives what stands before a parameter's type, such as "[LPWStr] out ".
std::string spellModifiers(const NativeParameter& parameter) {
  std::string text = parameter.marshalAs ? fmt::format("[{}] ", nameOf(parameter.marshalAs->type)) : "";
  if (parameter.marshalAs && parameter.marshalAs->type == UnmanagedType::SafeArray) {
    const TypeRef& array = parameter.type->kind == TypeRef::Kind::ByRef ? parameter.type->element() : *parameter.type;
    text = fmt::format("[SafeArray of {}] ", spellSafeArraySubType(array, parameter.marshalAs));
  }
  switch (parameter.refKind) {
    case RefKind::Ref: return text + "ref ";
    case RefKind::In: return text + "in ";
    case RefKind::Out: return text + "out ";
    case RefKind::None: break;
  }
  return text;
}

bool endsInFunctionPointer(const TypeRef& type) {
  const TypeRef* inner = &type;
  while (inner->kind != TypeRef::Kind::Named && !inner->arguments.empty()) inner = &inner->element();
  return inner->kind == TypeRef::Kind::FunctionPointer;
}

}  // namespace

const FieldTypeTable::Use& FieldTypeTable::use(const TypeRef& type) {
  if (const auto known = uses_.find(&type); known != uses_.end()) return known->second;
  return uses_.emplace(&type, describe(type)).first->second;
}

const FieldTypeTable::Use& FieldTypeTable::callbackOf(const TypeRef& delegate) {
  if (const auto known = callbacks_.find(&delegate); known != callbacks_.end()) return known->second;
  const std::optional<Signature> signature = signatureOf(delegate);
  return callbacks_.emplace(&delegate, signature && !signature->problem ? describeFunction(*signature) : Use{})
      .first->second;
}

std::unordered_map<std::string, FieldType> FieldTypeTable::takeEntries() {
  for (const auto& [name, digests] : digests_) {
    FieldType& entry = entries_.at(name);
    if (digests.contains("") || entry.kind == FieldType::Kind::Various) continue;
    entry.digest = digests.size() == 1 ? *digests.begin() : digestOf(fmt::to_string(fmt::join(digests, " ")));
  }
  return std::move(entries_);
}

FieldTypeTable::Use FieldTypeTable::describe(const TypeRef& type) {
  switch (type.kind) {
    case TypeRef::Kind::Named: {
      const TypeDecl& decl = *type.decl;
      if (decl.fixedBufferLength > 0 && !decl.definition().fields.empty()) {
        const TypeRef& element = *decl.definition().fields.front().type;
        return {.name = fmt::format("fixed {}[{}]", shortName(element), decl.fixedBufferLength)};
      }
      Use named = type.arguments.empty() ? describeDeclaration(type) : describeInstance(type);
      if (decl.kind == TypeKind::Enum && !decl.assembly->isFramework) named.enums.push_back(&type);
      return named;
    }
    case TypeRef::Kind::Pointer:
    case TypeRef::Kind::ByRef:
    case TypeRef::Kind::Array: return describeAround(type);
    case TypeRef::Kind::FunctionPointer:
      if (const std::optional<Signature> signature = signatureOf(type)) return describeFunction(*signature);
      break;
    case TypeRef::Kind::Unresolved:
      enter(type.name, {FieldType::Kind::Unresolved, {}});
      return {.name = type.name, .hasEntry = true};
    case TypeRef::Kind::Primitive:
    case TypeRef::Kind::Parameter: break;
  }
  return {.name = qualifiedName(type)};
}

FieldTypeTable::Use FieldTypeTable::describeDeclaration(const TypeRef& type) {
  const TypeDecl& decl = *type.decl;
  if (decl.assembly->isFramework) return {.name = decl.fullName};
  enter(decl.fullName, {kindOfDeclaration(decl.kind), {}});
  digests_[decl.fullName].insert(digestOfDeclaration(type));
  return {.name = decl.fullName, .hasEntry = true};
}

FieldTypeTable::Use FieldTypeTable::describeInstance(const TypeRef& type) {
  Use whole{.name = displayName(type), .mentionsTuple = !tupleItems(type).empty()};
  FieldType entry{FieldType::Kind::Instance, {}};
  addPart(whole, entry, describeDeclaration(type));
  for (const TypeRef* argument : type.arguments) addPart(whole, entry, use(*argument));
  if (whole.hasEntry) enter(whole.name, std::move(entry));
  return whole;
}

/// Describes a pointer to, a reference to or an array of another type.
FieldTypeTable::Use FieldTypeTable::describeAround(const TypeRef& type) {
  const Use& element = use(type.element());
  Use whole;
  FieldType entry;
  if (type.kind == TypeRef::Kind::Array) {
    entry = {FieldType::Kind::Array, {fmt::format("[{}]", std::string(std::max(type.number, 1) - 1U, ','))}};
    whole.name = element.name + entry.parts.front();
  } else if (type.kind == TypeRef::Kind::Pointer) {
    entry.kind = FieldType::Kind::Pointer;
    whole.name = element.name + '*';
  } else {
    entry.kind = FieldType::Kind::Reference;
    whole.name = "ref " + element.name;
  }
  // A plain array keeps its element's recorded name, by which version 1 finds the element. The rest is as C# has it.
  const bool isPlainArray =
      type.kind == TypeRef::Kind::Array && type.number <= 1 && type.element().kind == TypeRef::Kind::Named;
  if (!isPlainArray && !endsInFunctionPointer(type)) whole.name = qualifiedName(type);
  addPart(whole, entry, element);
  if (whole.hasEntry) enter(whole.name, std::move(entry));
  return whole;
}

FieldTypeTable::Use FieldTypeTable::describeFunction(const Signature& signature) {
  FieldType entry{FieldType::Kind::Function, {spellConvention(signature)}};
  Use whole{.name = entry.parts.front() + '<'};
  const auto add = [&](const NativeParameter& parameter, std::string_view end) {
    const std::string modifiers = spellModifiers(parameter);
    const bool isByRef = parameter.refKind != RefKind::None && parameter.type->kind == TypeRef::Kind::ByRef;
    const Use& part = use(isByRef ? parameter.type->element() : *parameter.type);
    if (!modifiers.empty()) entry.parts.push_back(modifiers.substr(0, modifiers.size() - 1));
    addPart(whole, entry, part);
    if (whole.name.size() < kLongestFunctionName) whole.name.append(modifiers).append(part.name).append(end);
  };
  for (const NativeParameter& parameter : signature.parameters) add(parameter, ", ");
  add(signature.result, ">");
  whole.name.resize(std::min(whole.name.size(), kLongestFunctionName));
  if (whole.hasEntry) enter(whole.name, std::move(entry));
  return whole;
}

void FieldTypeTable::addPart(Use& whole, FieldType& entry, const Use& part) {
  entry.parts.push_back(part.name);
  whole.hasEntry |= part.hasEntry;
  whole.mentionsTuple |= part.mentionsTuple;
  for (const TypeRef* mentioned : part.enums) addOnce(whole.enums, mentioned);
}

void FieldTypeTable::enter(const std::string& name, FieldType&& entry) {
  const FieldType::Kind kind = entry.kind;
  FieldType& known = entries_.try_emplace(name, std::move(entry)).first->second;
  if (known.kind != kind) known = {FieldType::Kind::Various, {}};
}

}  // namespace clrlayout::baseline
