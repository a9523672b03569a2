#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "layout/engine/calls/passing.h"

namespace clrlayout::engine {

/// What native code gets for one parameter or result: some pointers, and a value at their end. `out string` is two
/// pointers that lead to characters.
struct PassedValue {
  enum class Kind : std::uint8_t {
    Void,
    Integer,
    Boolean,
    Character,
    Float,
    /// Anything of a pointer's size that may be an address or a number, such as `nint` or a SafeHandle.
    Word,
    /// The address of a COM object.
    Interface,
    /// The address of a function.
    Callback,
    Struct,
    Variant,
  };

  /// What makes the last of the pointers.
  enum class Holder : std::uint8_t { None, Pointer, Reference, OutReference, Array, Text };

  /// Why it is not known what crosses.
  enum class Obstacle : std::uint8_t { CustomMarshaller, UnknownType, NoLayout, Refused, UnknownConversion };

  Kind kind = Kind::Void;
  Bytes size = 0;
  bool isSigned = false;
  int indirections = 0;
  Holder holder = Holder::None;
  /// The type at the end, as it is declared. For text it is `string` or StringBuilder.
  const TypeRef* declared = nullptr;
  /// A Struct has this layout of this type.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  /// Native code gets the address of a converted copy, all of whose bytes are set.
  bool isInitializedCopy = false;
  /// After the call, the marshaler frees what native code has left behind this many pointers. It is 0 if it does not.
  int freedDepth = 0;

  /// With an obstacle, the members above mean nothing but for `declared`.
  std::optional<Obstacle> obstacle;
  /// This goes with Refused.
  std::optional<Cause> refusal;
};

/// A parameter or the result of the function that is really called.
struct PassedParameter {
  PassedValue value;
  /// This is null for what the marshaler adds: `this`, and the HRESULT.
  const NativeParameter* declared = nullptr;
  /// Who calls the value, if it is a callback.
  Caller callbackCaller = Caller::Native;
};

struct PassedCall {
  PassedParameter result;
  std::vector<PassedParameter> parameters;
};

struct CallStyle {
  Marshaling marshaling = Marshaling::Runtime;
  Caller caller = Caller::Managed;
  /// The interface pointer goes first, and the runtime's marshaler has COM's defaults, such as BSTR for a string.
  bool isComMethod = false;
};

/// Gives the native function that a signature stands for on the engine's platform. The result points into `signature`.
PassedCall passedCallOf(const Signature& signature, CallStyle style, Engine& engine);

/// Gives the field in place of a struct that is nothing but one number or pointer, such as a handle or a `CLong`.
std::optional<PassedValue> wrappedValueOf(const PassedValue& value, Engine& engine);

}  // namespace clrlayout::engine
