#pragma once

#include <string>

#include "layout/csharp/lexing/source_text.h"
#include "layout/model/module.h"

namespace clrlayout::repair {

/// Writes a value in the manner of the expression at `example`, which may be empty: as `1 << 4` after `1 << 3`, as
/// `0x0a` after `0xff`, and as `'+'` after `'-'`.
std::string spellValueLike(const csharp::SourceText& source, csharp::Span example, ConstantValue value);

/// Tells whether the next number is beyond the value's type.
bool isLargestOfItsType(ConstantValue value);

}  // namespace clrlayout::repair
