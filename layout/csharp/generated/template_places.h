#pragma once

#include "layout/support/source.h"

namespace clrlayout::csharp {

/// Finds the place in a Razor or XAML file from which a name in generated text comes, by the `#line` directive before
/// it. A name that the template does not have, such as that of its own class, comes from the start of the file.
SourceLocation placeInTemplate(SourceLocation name, const SourceFile& source);

}  // namespace clrlayout::csharp
