#pragma once

#include "layout/native/export/cs/plan/file_plan.h"

namespace clrlayout::native::cs {

/// Reads C# as any input is read, lays it out on every platform, and compares each struct with its C record. Gives the
/// structs that fail, but not those that merely hold one of them.
Failures checkLayouts(FilePlan& plan, const std::string& text, std::string_view nameSpace, unsigned jobs);

}  // namespace clrlayout::native::cs
