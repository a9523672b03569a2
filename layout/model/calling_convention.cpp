#include "layout/model/calling_convention.h"

#include <array>

namespace clrlayout {

void CallingConvention::addModifier(std::string_view name) {
  if (name == "Cdecl") kind = Kind::Cdecl;
  if (name == "Stdcall") kind = Kind::StdCall;
  if (name == "Thiscall") kind = Kind::ThisCall;
  if (name == "Fastcall") kind = Kind::FastCall;
  if (name == "Swift") kind = Kind::Swift;
  if (name == "MemberFunction") isMemberFunction = true;
}

void CallingConvention::addModifierType(std::string_view typeName) {
  constexpr std::string_view kPrefix = "CallConv";
  if (typeName.starts_with(kPrefix)) addModifier(typeName.substr(kPrefix.size()));
}

std::optional<CallingConvention::Kind> conventionNumbered(std::int64_t value) {
  using enum CallingConvention::Kind;
  constexpr std::array kFromOne{PlatformDefault, Cdecl, StdCall, ThisCall, FastCall};
  if (value < 1 || value > std::ssize(kFromOne)) return std::nullopt;
  return kFromOne.at(static_cast<std::size_t>(value - 1));
}

}  // namespace clrlayout
