#pragma once

#include "layout/native/export/cs/write/documentation.h"
#include "layout/native/export/cs/write/file_context.h"

namespace clrlayout::native::cs {

/// Writes a struct from its StructLayout on. What C# cannot express of the whole type is added to its documentation.
Lines writeStruct(const Variant& variant, Documentation& documentation, FileContext& file);

}  // namespace clrlayout::native::cs
