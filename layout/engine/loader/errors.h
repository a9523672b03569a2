#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

using Failure = LayoutError::Reason;

LayoutError makeError(Failure reason, const FieldDecl* field, fmt::format_args arguments);

/// Makes an error that blames `field`, or the whole type if that is null. `arguments` fill the gaps in the reason's
/// wording, which is in errors.cpp.
template <typename... Arguments>
LayoutError errorOf(Failure reason, const FieldDecl* field, const Arguments&... arguments) {
  return makeError(reason, field, fmt::make_format_args(arguments...));
}

/// Makes the error of a type that needs `part`, which has one. `role` says what `part` is to that type, as in
/// "field 'Header'" or "its base class".
LayoutError errorSpreadFrom(const TypeLayout& part, std::string_view role, const FieldDecl* field);

/// Names a field for a message, as in "field 'Count'".
std::string describeField(const FieldDecl& field);

}  // namespace clrlayout::engine
