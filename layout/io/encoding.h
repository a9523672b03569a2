#pragma once

#include <string>
#include <string_view>

#include "layout/support/source.h"

namespace clrlayout::io {

/// Text is UTF-8 unless a BOM declares UTF-16 or UTF-32. Throws InputError for bytes that contradict their BOM, and
/// for bytes that are no text.
SourceFile decodeText(std::string path, std::string bytes);

/// Gives the bytes that `decodeText` would turn into `text`.
std::string encodeText(std::string_view text, Encoding encoding);

}  // namespace clrlayout::io
