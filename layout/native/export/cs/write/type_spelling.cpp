#include "layout/native/export/cs/write/type_spelling.h"

#include <fmt/format.h>

#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

/// Typedefs can make a type whose spelling doubles with each, so deeper pointers and callbacks are `void*`.
constexpr int kDeepestSpelling = 12;
constexpr int kDepthOfCallback = 4;

bool all(const TypeSpelling::Types& types, const auto& holds) {
  return std::ranges::all_of(types, [&](const CType* type) { return holds(*type); });
}

/// Only x86 has more than one convention, and the other processors ignore the one that is stated.
std::string_view conventionOf(const std::vector<const CFunction*>& functions, const Setting& setting) {
  std::string_view name = "Cdecl";
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const CConvention convention = functions[i]->convention;
    if (convention == CConvention::Other || convention == CConvention::FastCall) return {};
    if (infoOf(setting.targetAt(i)).architecture != Architecture::X86 || convention == CConvention::Cdecl) continue;
    name = convention == CConvention::StdCall ? "StdCall" : "ThisCall";
  }
  return name;
}

}  // namespace

bool pointsToFunction(const CType& type) {
  return type.pointee != nullptr && type.pointee->signature != nullptr;
}

std::string TypeSpelling::nameOf(const Variant& other) const {
  const bool isNear = other.nameSpace.empty() || other.nameSpace == variant_.nameSpace;
  return (isNear ? "" : other.nameSpace + '.') + escapedType(other.type->name);
}

std::string TypeSpelling::pointerAt(const Types& types, int depth) {
  const bool hasFunctionPointers = file_.plan.level().dotNet > 0;
  if (all(types, pointsToFunction)) {
    if (const auto call = hasFunctionPointers ? callbackAt(types, depth) : std::nullopt) {
      return fmt::format("delegate* unmanaged[{}{}]<{}{}{}>", call->convention.front(),
                         toLower(call->convention.substr(1)), fmt::join(call->parameters, ", "),
                         call->parameters.empty() ? "" : ", ", call->result);
    }
    hasLostDetail = true;
    return hasFunctionPointers ? "void*" : file_.framework("IntPtr");
  }
  std::string target;
  if (depth < kDeepestSpelling && all(types, [](const CType& type) { return type.pointee != nullptr; })) {
    const Types pointees = eachOf(types, &CType::pointee);
    hasLostDetail |= pointees.front()->isArray;
    target = value(pointees, depth + 1);
  }
  hasLostDetail |= target.empty();
  return (target.empty() ? "void" : target) + '*';
}

std::optional<CallbackSpelling> TypeSpelling::callbackAt(const Types& types, int depth) {
  if (!all(types, pointsToFunction) || depth + kDepthOfCallback > kDeepestSpelling) return std::nullopt;
  const std::vector<const CFunction*> functions =
      eachOf(types, [](const CType* type) { return type->pointee->signature; });
  const auto isFixed = [](const CFunction* function) { return !function->isVariadic && function->hasPrototype; };
  const auto parameterCount = [](const CFunction* function) { return function->parameters.size(); };
  CallbackSpelling call{conventionOf(functions, file_.plan.settingFor(variant_.group))};
  if (call.convention.empty() || !std::ranges::all_of(functions, isFixed) || !agree(functions, parameterCount))
    return std::nullopt;
  for (std::size_t i = 0; i < parameterCount(functions.front()); ++i) {
    call.parameters.push_back(
        argument(eachOf(functions, [&](const CFunction* function) { return function->parameters[i]; }),
                 depth + kDepthOfCallback));
    if (call.parameters.back().empty()) return std::nullopt;
  }
  call.result = argument(eachOf(functions, &CFunction::result), depth + kDepthOfCallback);
  return call.result.empty() ? std::nullopt : std::optional(call);
}

std::string TypeSpelling::value(const Types& types, int depth) {
  if (all(types, [](const CType& type) { return type.form == Form::Void && type.signature == nullptr; })) return "void";
  if (all(types, [](const CType& type) { return type.form == Form::Pointer; })) return pointerAt(types, depth);
  if (const Variant* declared = file_.plan.writtenVariantOf(types, variant_.group)) return nameOf(*declared);
  const std::string_view number = numberFor(types, file_.plan.settingFor(variant_.group));
  hasLostDetail |= types.front()->width == Width::Bool || types.front()->width == Width::Enum;
  return number.empty() ? "" : file_.framework(number);
}

std::string TypeSpelling::argument(const Types& types, int depth) {
  // On every target, a `va_list` travels as one pointer does.
  if (std::ranges::any_of(types, &CType::isVaList)) {
    hasLostDetail = true;
    return "void*";
  }
  const auto isPlain = [](const CType& type) {
    return !type.isArray && type.floatFormat != FloatFormat::Half && (type.record != nullptr || type.elementSize <= 8);
  };
  if (!all(types, isPlain)) return {};
  if (types.front()->record == nullptr) return value(types, depth);
  const Variant* declared = file_.plan.writtenVariantOf(types, variant_.group);
  return declared != nullptr && declared->layout != nullptr && declared->layout->travelsAsInC ? nameOf(*declared) : "";
}

}  // namespace clrlayout::native::cs
