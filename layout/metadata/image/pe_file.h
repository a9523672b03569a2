#pragma once

#include <optional>

#include "layout/metadata/image/file_bytes.h"
#include "layout/platform/platform.h"

namespace clrlayout::metadata {

/// What the PE and CLI headers say (ECMA-335 II.25).
struct PeFile {
  Extent metadata;
  /// This is empty if the file has none.
  Extent debugDirectory;
  bool isReadyToRun = false;
  std::string_view compositeImage;
  /// These are set where the file loads on one kind of processor, or on one system, only.
  std::optional<Architecture> architecture;
  std::optional<OperatingSystem> system;
};

/// Throws InputError for a file that is not an assembly, saying what it is instead.
PeFile readPeFile(const FileBytes& file);

}  // namespace clrlayout::metadata
