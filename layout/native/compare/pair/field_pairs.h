#pragma once

#include <optional>

#include "layout/native/compare/pair/byte_types.h"

namespace clrlayout::native {

/// The first stage, and the only one in which names count. It finds the C field that each C# field is named after.
/// It gives nothing if the C type has too many fields to list.
std::optional<FieldPairs> pairFields(ByteTypes& types, const ByteType& ours, const ByteType& theirs);

}  // namespace clrlayout::native
