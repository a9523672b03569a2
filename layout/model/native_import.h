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
  /// As in TypeDefinition.
  std::vector<OperatingSystem> excludedSystems;
  /// The method's name.
  SourceLocation location;
};

/// A place where a method's body takes an untyped pointer for a pointer to `type`, and that pointer also passes through
/// a P/Invoke. `Marshal.PtrToStructure<Info>(get_info())` is one.
struct PointerConversion {
  const TypeRef* type = nullptr;
  /// The marshaler copies the value. After a cast, native code sees the managed bytes.
  bool isMarshaled = true;
  const NativeImport* import = nullptr;
  /// One of the import's parameters, or its `result`.
  const NativeParameter* parameter = nullptr;
  /// How many pointers lead from there to the type. There are two where the pointer comes back through `out`.
  int indirections = 1;
};

}  // namespace clrlayout
