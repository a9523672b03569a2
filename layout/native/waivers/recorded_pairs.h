#pragma once

#include <functional>
#include <string>

#include "layout/baseline/header_record.h"
#include "layout/native/crosscheck.h"

/// What a baseline remembers of a comparison with headers.
namespace clrlayout::native {

/// Gives the C type that the baseline has for a type on its platform, or null if it was not compared there. Where the
/// baseline lacks the runtime, as after an upgrade, any other runtime on that target stands in.
const std::string* recordedPartnerOf(const TypeLayout& type, const baseline::HeaderRecord& recorded);

/// Lays a result over a stored record. An entry that the run has nothing new for is dropped if the run `speaksFor` it.
/// That of a type which was skipped and is not waived stays, since nobody has chosen to give it up.
baseline::HeaderRecord updateRecord(baseline::HeaderRecord stored, const CrosscheckResult& result,
                                    const std::function<bool(const std::string&, Platform)>& speaksFor);

}  // namespace clrlayout::native
