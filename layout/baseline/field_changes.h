#pragma once

#include <functional>
#include <string>
#include <vector>

#include "layout/baseline/diff.h"

namespace clrlayout::baseline {

/// The innermost changed type inside a field, or nothing.
using FindCause = std::function<std::string(const RecordedField& before, const RecordedField& after)>;

/// What happened to the fields between two layouts of a type, causes first.
std::vector<Change> compareFields(const RecordedLayout& before, const RecordedLayout& after,
                                  const FindCause& findCause);

/// "grew from 8 to 12 bytes"
std::string describeResize(Bytes before, Bytes after);

}  // namespace clrlayout::baseline
