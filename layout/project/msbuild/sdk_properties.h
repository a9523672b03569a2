#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace clrlayout::project {

/// How much of the .NET SDK's own files a project has imported so far. Items are evaluated after all of them.
enum class SdkStage : std::uint8_t { None, Props, Targets, Items };

/// Looks up a property that the real SDK sets and the stand-ins do not, by its name in lower case. Gives nothing if it
/// is still unset at `stage`, its value if that is the same for every project, and otherwise empty text.
std::optional<std::string_view> findSdkProperty(std::string_view name, SdkStage stage);

}  // namespace clrlayout::project
