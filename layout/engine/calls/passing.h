#pragma once

#include <cstdint>
#include <optional>

#include "layout/engine/engine.h"
#include "layout/model/signature.h"

/// What the marshaler does with the parameters and results of calls, as the rest of the engine says for fields.
namespace clrlayout::engine {

/// The side that makes a call. Native code calls a callback, which the marshaler then converts the other way round.
enum class Caller : std::uint8_t { Managed, Native };

/// Where a value stands in a call.
struct CallPosition {
  Marshaling marshaling = Marshaling::Runtime;
  /// This is Managed also where either side may call, since what is refused then is refused for both.
  Caller caller = Caller::Managed;
  bool isResult = false;
};

/// The last step on the way from a parameter or field to a type.
enum class Passing : std::uint8_t {
  ByValue,
  /// With `ref`, `in` or `out`, or as an instance of a class.
  ByReference,
  ByPointer,
  /// As the elements of an array or span.
  InArray,
  /// Inline, in a field.
  Nested,
};

/// What native code can reach through one parameter, result or field.
struct Crossing {
  /// The struct or class whose own bytes cross. It may have an `error`. There is none for numbers, enums, strings,
  /// delegates, interfaces, SafeHandles and whatever has a custom marshaller, since those become something else.
  const TypeLayout* type = nullptr;
  /// Which of that type's layouts native code sees.
  LayoutView view = LayoutView::Marshaled;
  Passing passing = Passing::ByValue;
  /// How many pointers native code follows to reach it.
  int indirections = 0;
  /// The delegate or unmanaged function pointer that crosses instead, if one does.
  const TypeRef* callback = nullptr;
};

Crossing crossingOf(const NativeParameter& parameter, Marshaling marshaling, Engine& engine);

/// `field` is of the layout `view` of a type that crosses.
Crossing crossingOf(const FieldLayout& field, LayoutView view, Engine& engine);

/// Tells who calls a callback that is passed in `parameter`: the side that receives it.
Caller callerOfCallback(const NativeParameter& parameter, CallPosition position);

/// Mono hands a parameter or result of an Explicit struct over as it is in managed memory, whatever its fields are
/// (emit_marshal_vtype_ilgen). As a field or an element it is converted. Case: `Flags` in browser_calls.txt.
bool isPassedUnconverted(const TypeLayout& type);

/// Tells whether this is `Span<T>` or `ReadOnlySpan<T>`.
bool isSpan(const TypeRef& type);

/// Tells whether a MarshalAs asks for a COM interface pointer or a SAFEARRAY.
bool asksForCom(const NativeParameter& parameter);

}  // namespace clrlayout::engine
