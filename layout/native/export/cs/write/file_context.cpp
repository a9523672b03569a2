#include "layout/native/export/cs/write/file_context.h"

#include <fmt/core.h>

namespace clrlayout::native::cs {
namespace {

/// Gives nothing for a keyword.
std::string_view frameworkNamespaceOf(std::string_view name) {
  constexpr std::string_view kInterop = "System.Runtime.InteropServices";
  static const std::map<std::string_view, std::string_view> kNamespaces{
      {"CallingConvention", kInterop},
      {"CLong", kInterop},
      {"CULong", kInterop},
      {"FieldOffset", kInterop},
      {"LayoutKind", kInterop},
      {"NFloat", kInterop},
      {"StructLayout", kInterop},
      {"UnmanagedFunctionPointer", kInterop},
      {"InlineArray", "System.Runtime.CompilerServices"},
      {"SupportedOSPlatform", "System.Runtime.Versioning"},
      {"UnscopedRef", "System.Diagnostics.CodeAnalysis"}};
  if (const auto found = kNamespaces.find(name); found != kNamespaces.end()) return found->second;
  return name.front() >= 'a' ? "" : "System";
}

}  // namespace

FileContext::FileContext(FilePlan& filePlan) : plan(filePlan) {
  for (const HeaderType* type : plan.types().all()) {
    for (const Variant& variant : plan.planOf(*type).variants) {
      if (variant.layout != nullptr) noteFieldsOf(*variant.layout);
    }
  }
}

void FileContext::noteFieldsOf(const StructPlan& layout) {
  for (const MemberPlan& member : layout.members) {
    if (!member.fields.empty()) fieldNames_.take(identifierFor(member.fields.front()->name));
  }
  for (const StructPlan* nested : layout.nestedPlans()) noteFieldsOf(*nested);
}

std::string FileContext::spellingOf(std::string_view name) const {
  std::string simple(name);
  // These two are keywords only while no type has their name.
  if ((name == "nint" || name == "nuint") && plan.names().has(simple))
    return name == "nint" ? "global::System.IntPtr" : "global::System.UIntPtr";
  const std::string_view space = frameworkNamespaceOf(name);
  const bool mayBeHidden = !space.empty() && (isInUse(simple) || isInUse(simple + "Attribute"));
  return mayBeHidden ? fmt::format("global::{}.{}", space, name) : simple;
}

std::string FileContext::framework(std::string_view name) {
  std::string spelling = spellingOf(name);
  if (const std::string_view space = frameworkNamespaceOf(name); spelling == name && !space.empty())
    usings.insert(space);
  return spelling;
}

}  // namespace clrlayout::native::cs
