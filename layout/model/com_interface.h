#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "layout/model/signature.h"

namespace clrlayout {

/// A method of a COM interface. Native code also takes the interface pointer, before the parameters.
struct ComMethod : Signature {
  /// The name in metadata, such as `get_Count` for a property's accessor.
  std::string name;
  SourceLocation location;
};

/// An interface with `[ComImport]`, `[InterfaceType]` or `[GeneratedComInterface]`, as it is declared.
struct ComInterface {
  /// System.Runtime.InteropServices.ComInterfaceType, with its numbers. It says which methods start the vtable.
  enum class Kind : std::uint8_t { Dual, IUnknown, IDispatch, IInspectable };

  Kind kind = Kind::Dual;
  /// A generated interface continues the vtable of its base interface. Any other must repeat its base's methods.
  bool isGenerated = false;
  /// The interface's own abstract methods and accessors, in declaration order.
  std::vector<ComMethod> methods;
};

struct VtableSlot {
  /// The place in the vtable, where QueryInterface is 0.
  std::int64_t index = 0;
  /// The interface that declares the method.
  const TypeDecl* owner = nullptr;
  ComMethod method;
};

/// Gives the methods of a COM interface in vtable order, with those that it inherits from any module. Those of
/// IUnknown, IDispatch and IInspectable are counted but not listed. There is no answer for a type that is not a COM
/// interface, or whose base is not in the inputs.
std::optional<std::vector<VtableSlot>> vtableOf(const TypeDecl& decl);

}  // namespace clrlayout
