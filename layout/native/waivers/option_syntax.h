#pragma once

#include <string_view>

#include "layout/native/options.h"

/// Reads the values of `--map` and `--waive`. Each throws InputError for a malformed one.
namespace clrlayout::native {

/// Reads `CS=C[@TARGETS]`, such as `Stat=stat64@linux-arm,linux-x64`.
TypeMapping parseMapping(std::string_view text);

/// Reads `TYPE[.FIELD][@TARGETS][: REASON]`, such as `Stats.Extra@win-x64: only Windows fills it in`.
Waiver parseWaiver(std::string_view text);

}  // namespace clrlayout::native
