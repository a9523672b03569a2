// What a P/Invoke refuses. Unlike Marshal.SizeOf, a call fails for a bad field at any depth, takes a blittable generic
// struct, and on Windows passes a class without layout as a COM object.

#include "layout/check/rules/refusals.h"

#include <algorithm>
#include <array>
#include <set>

#include "layout/engine/field_types.h"
#include "layout/engine/marshaler_traits.h"

namespace clrlayout::check {
namespace {

using Passing = NativeUse::Passing;

constexpr std::string_view kStateSequential = "give it [StructLayout(LayoutKind.Sequential)]";
constexpr std::string_view kPassPointer = "pass a pointer, or a struct of plain fields";
constexpr std::string_view kUseNativeForm =
    "give the field a form that C has: a number, a pointer, or an array with [MarshalAs(UnmanagedType.ByValArray)]";

bool hasAutoLayout(const TypeLayout& type) {
  return type.definition != nullptr && type.definition->layout == LayoutKind::Auto;
}

Refusal refusalOfAuto(const TypeLayout& type) {
  return {{Cause::Reason::AutoLayoutInCall, {}},
          type.type->decl->assembly->isFramework ? kPassPointer : kStateSequential};
}

/// Whether it is or holds one of the numbers whose native calling convention the runtime does not follow.
bool holdsUnpassableNumber(const TypeLayout& type) {
  constexpr std::array<std::string_view, 5> kNames{"System.Int128", "System.UInt128", "System.Numerics.Decimal32",
                                                   "System.Numerics.Decimal64", "System.Numerics.Decimal128"};
  std::set<const TypeLayout*> seen;
  for (std::vector<const TypeLayout*> open{&type}; !open.empty();) {
    const TypeLayout& next = *open.back();
    open.pop_back();
    if (std::ranges::any_of(kNames, [&](std::string_view name) { return engine::isFramework(*next.type, name); }))
      return true;
    for (const FieldLayout& field : next.managed->fields) {
      if (field.nested != nullptr && field.nested->managed && seen.insert(field.nested).second)
        open.push_back(field.nested);
    }
  }
  return false;
}

/// With DisableRuntimeMarshalling or LibraryImport, the managed bytes cross as they are.
std::optional<Refusal> refusalOfRawUse(const NativeUse& use) {
  const TypeLayout& type = *use.type;
  const bool isParameter = use.field == nullptr;
  if (use.passing == Passing::ByPointer || use.declared().type->kind == TypeRef::Kind::Pointer) return {};
  if (use.import->isLibraryImport && use.inCallback == nullptr) {
    // The generator refuses the rest while compiling.
    return isParameter && hasAutoLayout(type) && !type.hasReferences ? std::optional(refusalOfAuto(type))
                                                                     : std::nullopt;
  }
  if (!isParameter) return {};
  if (use.passing != Passing::ByValue) {
    return Refusal{{Cause::Reason::IndirectWithoutMarshaler, {}}, "pass a pointer"};
  }
  if (hasAutoLayout(type)) return refusalOfAuto(type);
  for (const FieldLayout& field : type.managed->fields) {
    const bool isAuto = field.nested != nullptr && hasAutoLayout(*field.nested);
    if (isAuto || field.category == FieldCategory::Reference ||
        (field.nested != nullptr && field.nested->hasReferences)) {
      return Refusal{
          {isAuto ? Cause::Reason::AutoStructWithoutMarshaler : Cause::Reason::ReferenceWithoutMarshaler, {field.decl}},
          "make the field a number or a pointer"};
    }
  }
  return {};
}

std::optional<Refusal> refusalOfParameter(const NativeUse& use) {
  const TypeLayout& type = *use.type;
  const MarshalerTraits marshaler = marshalerTraitsOf(type.platform);
  const bool isGeneric = !type.type->arguments.empty();
  if (isGeneric && (type.notBlittable || type.shape == Shape::Class) && marshaler.generics != GenericsInCalls::All) {
    return Refusal{{Cause::Reason::NonBlittableGenericInCall, {}}, kPassPointer};
  }
  if (isGeneric && marshaler.generics == GenericsInCalls::None)
    return Refusal{{Cause::Reason::GenericInCall, {}}, kPassPointer};
  if (marshaler.refusesHardwareVectors && engine::isHardwareVector(*type.type) && use.passing != Passing::InArray) {
    return Refusal{{Cause::Reason::VectorInCall, {}}, kPassPointer};
  }
  if (use.passing == Passing::ByValue && marshaler.refusesWideNumbersByValue && holdsUnpassableNumber(type)) {
    return Refusal{{Cause::Reason::WideNumberByValue, {}}, kPassPointer};
  }
  if (use.passing == Passing::InArray && use.parameter == &use.import->result && use.inCallback == nullptr) {
    return Refusal{{Cause::Reason::ReturnedArray, {}}, "return a pointer"};
  }
  const std::optional<MarshalAs>& as = use.declared().marshalAs;
  if (as && as->type != UnmanagedType::Struct && type.shape == Shape::Struct && use.passing != Passing::InArray &&
      marshaler.checksMarshalAsOfStructs && !type.type->decl->assembly->isFramework) {
    return Refusal{{Cause::Reason::UnfitMarshalAsInCall, {}}, "remove the MarshalAs; 'ref' or 'in' passes a pointer"};
  }
  if (type.shape != Shape::Class) return hasAutoLayout(type) ? std::optional(refusalOfAuto(type)) : std::nullopt;
  // A class with fields of the user's was meant as a C struct, so even Windows passes the wrong thing.
  if (hasAutoLayout(type) && !type.type->decl->assembly->isFramework && !type.managed->fields.empty()) {
    return refusalOfAuto(type);
  }
  if (marshaler.hasCom || !marshaler.needsComForAutoClasses ||
      (!hasAutoLayout(type) && use.passing != Passing::InArray))
    return {};
  return Refusal{{Cause::Reason::ComPointerInCall, {}}, kPassPointer, true};
}

}  // namespace

std::optional<Refusal> refusalOfFields(const TypeLayout& type, RuleContext& context) {
  if (!type.notMarshalable || type.notMarshalable->path.empty() || type.type->decl->assembly->isFramework) return {};
  const bool worksOnWindows = !isWindows(type.platform) && context.onTarget(Target::WinX64, type).marshaled;
  return Refusal{*type.notMarshalable, kUseNativeForm, worksOnWindows};
}

std::optional<Refusal> refusalOf(const NativeUse& use, RuleContext& context) {
  if (use.view == LayoutView::Managed) return refusalOfRawUse(use);
  if (use.field == nullptr) {
    if (auto refusal = refusalOfParameter(use)) return refusal;
    if (use.type->shape == Shape::Class && use.passing == Passing::InArray) return {};
  }
  return refusalOfFields(*use.type, context);
}

}  // namespace clrlayout::check
