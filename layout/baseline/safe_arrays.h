#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "layout/model/marshal_as.h"
#include "layout/model/type_ref.h"

namespace clrlayout::baseline {

/// Stands for a SafeArraySubType that cannot be evaluated.
inline constexpr std::string_view kUnknownSubType = "unknown";

/// Names the VarEnum of the elements that a SAFEARRAY gets for `array`, such as "VT_BSTR". Stating the default of a
/// number, bool, string or object changes nothing. Any other default is "VT_EMPTY", as it is to the runtime.
std::string spellSafeArraySubType(const TypeRef& array, const std::optional<MarshalAs>& marshalAs);

}  // namespace clrlayout::baseline
