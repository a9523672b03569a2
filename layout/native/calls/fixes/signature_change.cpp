#include "layout/native/calls/fixes/signature_change.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/engine/calls/passing.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Spells `type` with `end` in place of what its pointers and arrays lead to.
std::string spellWithEnd(const TypeRef& type, const std::string& end) {
  switch (type.kind) {
    case TypeRef::Kind::ByRef: return spellWithEnd(type.element(), end);
    case TypeRef::Kind::Pointer: return spellWithEnd(type.element(), end) + '*';
    case TypeRef::Kind::Array: return spellWithEnd(type.element(), end) + "[]";
    default:
      if (!engine::isSpan(type)) return end;
      return fmt::format("{}<{}>", withoutArity(type.decl->name), spellWithEnd(type.element(), end));
  }
}

std::string describeConvention(const SignatureChange& change) {
  const std::string_view member = conventionMemberOf(change.convention);
  const std::string_view modifier = conventionModifierOf(change.convention);
  if (change.owner == SignatureOwner::FunctionPointer)
    return modifier.empty() ? "declare it as delegate* unmanaged"
                            : fmt::format("declare it as delegate* unmanaged[{}]", modifier);
  if (change.owner == SignatureOwner::Delegate)
    return fmt::format("mark the delegate [UnmanagedFunctionPointer(CallingConvention.{})]", member);
  if (change.signature.marshaling == Marshaling::Generated)
    return fmt::format("mark the method [UnmanagedCallConv(CallConvs = new[] {{ typeof(CallConv{}) }})]", modifier);
  return fmt::format("set CallingConvention = CallingConvention.{} in the DllImport", member);
}

std::string describeParameters(const SignatureChange& change, const TypeSpeller& spell) {
  const std::vector<NativeParameter>& old = change.signature.parameters;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < change.parameters.size(); ++i) {
    const NewParameter& each = change.parameters[i];
    if (each.kept) continue;
    const std::string type = spellNewType(each.type, spell(each.type));
    parts.push_back(fmt::format("{}{}{} as parameter {}", type, each.name.empty() ? "" : " ", each.name, i + 1));
  }
  if (!parts.empty()) return fmt::format("add {}", fmt::join(parts, ", and "));
  if (change.parameters.size() == old.size()) {
    for (const NewParameter& each : change.parameters) parts.push_back(each.name);
    return fmt::format("declare the parameters in C's order: {}", fmt::join(parts, ", "));
  }
  for (Slot i = 0; i < old.size(); ++i) {
    if (std::ranges::count(change.parameters, std::optional(i), &NewParameter::kept) == 0)
      parts.push_back(old[i].name.empty() ? fmt::format("#{}", i + 1) : old[i].name);
  }
  return fmt::format("remove parameter{} {}", parts.size() == 1 ? "" : "s", fmt::join(parts, ", "));
}

/// Names the methods from the first that is new or moves to the last.
std::string describeMethods(const SignatureChange& change) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::uint32_t> declared;
  for (const NewMethod& each : change.methods) {
    if (each.kept.hasLine()) declared.push_back(each.kept.offset);
  }
  std::ranges::sort(declared);
  std::vector<std::string_view> added;
  std::vector<std::string_view> moved;
  auto next = declared.begin();
  for (const NewMethod& each : change.methods) {
    if (!each.kept.hasLine()) added.emplace_back(each.name);
    if (each.kept.hasLine() && each.kept.offset != *next++) moved.emplace_back(each.name);
  }
  const auto list = [](const std::vector<std::string_view>& names) {
    if (names.size() <= kMostNamed) return fmt::to_string(fmt::join(names, ", "));
    return fmt::format("{} methods from {} to {}", names.size(), names.front(), names.back());
  };
  std::vector<std::string> parts;
  if (!added.empty())
    parts.push_back(fmt::format("add {}, as C has {}", list(added), added.size() == 1 ? "it" : "them"));
  if (!moved.empty()) parts.push_back("declare the methods in C's order: " + list(moved));
  return parts.empty() ? "declare the accessors in C's order" : fmt::to_string(fmt::join(parts, ", and "));
}

std::string describeEdit(const SignatureChange& change, const TypeSpeller& spell) {
  using enum SignatureChange::Kind;
  const auto type = [&] { return spellNewType(change.type, spell(change.type)); };
  const std::string_view target = change.slot == kResultSlot ? "return: " : "";
  switch (change.kind) {
    case None: break;
    case Retype: return "declare it as " + type();
    case MarshalAs: return fmt::format("mark it [{}MarshalAs(UnmanagedType.{})]", target, nameOf(change.form));
    case MarshalElementsAs:
      return fmt::format("mark it [{}MarshalAs(UnmanagedType.LPArray, ArraySubType = UnmanagedType.{})]", target,
                         nameOf(change.form));
    case Unmark: return "remove its MarshalAs";
    case EnumBase: return fmt::format("give {} the underlying type {}", shortName(*change.changedType), type());
    case RetypeField:
      return fmt::format("declare {}.{} as {}", change.field->owner->name, sourceNameOfField(change.field->decl->name),
                         type());
    case RemoveField:
      return fmt::format("remove {} from {}", sourceNameOfField(change.field->decl->name), change.field->owner->name);
    case Parameters: return describeParameters(change, spell);
    case Convention: return describeConvention(change);
    case EntryPoint: return fmt::format("set EntryPoint = \"{}\"", change.name);
    case PreserveSig:
      return change.owner == SignatureOwner::ComMethod ? "mark it [PreserveSig]" : "remove PreserveSig = false";
    case Methods: return describeMethods(change);
    case InterfaceType:
      return "mark the interface [InterfaceType(ComInterfaceType.InterfaceIsIUnknown)], since C has no IDispatch in it";
    case NewDelegate:
      return fmt::format("declare it as {}, a new delegate with C's parameters, since {} has other uses", change.name,
                         shortName(*change.changedType));
    case CopyDelegate:
      return fmt::format("declare it as {}, a copy of {}, which has other uses", change.name,
                         shortName(*change.changedType));
  }
  return {};
}

}  // namespace

std::string spellPlainly(const NewType& type) {
  return type.declared != nullptr ? shortName(*type.declared) : std::string(type.builtIn);
}

std::string spellNewType(const NewType& type, const std::string& core) {
  std::string text = core + std::string(static_cast<std::size_t>(type.pointers), '*');
  if (type.around != nullptr) text = spellWithEnd(*type.around, text);
  return type.refKind == RefKind::None ? text : fmt::format("{} {}", spellRefKind(type.refKind), text);
}

std::string_view spellRefKind(RefKind refKind) {
  if (refKind == RefKind::Out) return "out";
  return refKind == RefKind::In ? "in" : "ref";
}

std::string_view conventionMemberOf(CallingConvention::Kind convention) {
  if (convention == CallingConvention::Kind::StdCall) return "StdCall";
  return convention == CallingConvention::Kind::ThisCall ? "ThisCall" : "Cdecl";
}

std::string_view conventionModifierOf(CallingConvention::Kind convention) {
  if (convention == CallingConvention::Kind::PlatformDefault) return {};
  if (convention == CallingConvention::Kind::StdCall) return "Stdcall";
  return convention == CallingConvention::Kind::ThisCall ? "Thiscall" : "Cdecl";
}

std::string describeChange(const SignatureChange& change, const TypeSpeller& spell) {
  if (change.kind == SignatureChange::Kind::None) return {};
  return fmt::format("{}{}{}", change.lead, describeEdit(change, spell), change.sequel);
}

}  // namespace clrlayout::native
