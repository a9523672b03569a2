#pragma once

#include "layout/native/export/cs/write/documentation.h"
#include "layout/native/export/cs/write/file_context.h"

namespace clrlayout::native::cs {

Lines writeEnum(const Variant& variant, const Documentation& documentation, const FileContext& file);

/// Writes the members of an enum without a name as constants, in a class whose members so far are `names`.
Lines writeConstants(const Variant& variant, Scope& names, const FileContext& file);

}  // namespace clrlayout::native::cs
