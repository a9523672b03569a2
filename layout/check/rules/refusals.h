#pragma once

#include <optional>
#include <string_view>

#include "layout/check/rules/context.h"

namespace clrlayout::check {

/// Why a call throws, or passes bytes that native code cannot know.
struct Refusal {
  Cause cause;
  std::string_view fix;
  bool worksOnWindows = false;
};

/// Absent where the use is sound. The type is laid out.
std::optional<Refusal> refusalOf(const NativeUse& use, RuleContext& context);

/// For one of the type's own fields, however the type is passed.
std::optional<Refusal> refusalOfFields(const TypeLayout& type, RuleContext& context);

inline bool isWindows(Platform platform) {
  return infoOf(platform.target).os == OperatingSystem::Windows;
}

}  // namespace clrlayout::check
