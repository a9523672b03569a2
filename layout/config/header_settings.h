#pragma once

#include <string>

#include "layout/io/file_system.h"
#include "layout/io/json_document.h"
#include "layout/native/options.h"

namespace clrlayout {

/// Reads the `crosscheck` section of a configuration in `folder`.
native::CrosscheckOptions readHeaderSettings(const io::JsonNode& node, const io::FileSystem& files,
                                             const std::string& folder);

}  // namespace clrlayout
