#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

struct NativeParameter {
  std::string name;
  /// ByRef for `ref`, `in` and `out`.
  const TypeRef* type = nullptr;
  std::optional<MarshalAs> marshalAs;
  /// `[MarshalUsing]`, or a type with `[NativeMarshalling]`: user code decides what crosses.
  bool hasCustomMarshaller = false;
  SourceLocation location;
  /// Where it is a delegate or a function pointer: the parameters that native code calls it with.
  std::vector<NativeParameter> callback;
};

/// A P/Invoke: a method with `[DllImport]` or `[LibraryImport]`.
struct NativeImport {
  std::string name;
  /// The method's name unless `EntryPoint` gives another.
  std::string entryPoint;
  /// Empty where the source does not give it as a constant that can be read.
  std::string library;
  bool isLibraryImport = false;
  CharSet charSet = CharSet::Ansi;
  const TypeDecl* owner = nullptr;
  NativeParameter result;
  std::vector<NativeParameter> parameters;
  /// The method's own, or else that of the nearest enclosing type.
  SupportedSystems supportedSystems;
  SourceLocation location;
};

}  // namespace clrlayout
