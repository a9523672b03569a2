#pragma once

#include <string>

#include "layout/model/signature.h"

namespace clrlayout {

/// A P/Invoke, which is a method with `[DllImport]` or `[LibraryImport]`: a signature, and where to find the function.
struct NativeImport : Signature {
  std::string name;
  /// This is the method's name unless `EntryPoint` gives another.
  std::string entryPoint;
  /// This is empty where the source does not give it as a constant that can be read.
  std::string library;
  bool isLibraryImport = false;
  /// Without this, the runtime on Windows also tries the entry point with an `A` or `W` after it.
  bool hasExactSpelling = false;
  /// The declaring type. It is null for a local function among top-level statements.
  const TypeDecl* owner = nullptr;
  /// The systems that the method names, or else those of the nearest enclosing type.
  SupportedSystems supportedSystems;
  /// The method's name.
  SourceLocation location;
};

}  // namespace clrlayout
