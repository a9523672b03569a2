#pragma once

#include <string_view>

#include "layout/repair/source/editor.h"

namespace clrlayout::repair {

/// Adds `using nameSpace;` to the editor's change, in its place among the file's other directives, unless the code
/// there sees that namespace already.
void needImport(Editor& editor, std::string_view nameSpace);

}  // namespace clrlayout::repair
