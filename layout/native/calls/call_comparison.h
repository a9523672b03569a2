#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/native/calls/fixes/call_remedy.h"
#include "layout/native/member_comparison.h"

namespace clrlayout::native {

/// One way in which a C# signature departs from its C function.
struct CallDifference {
  enum class Kind : std::uint8_t {
    ParameterCount,
    Width,
    /// One side has an integer, a floating-point number, a pointer or a struct, and the other something else.
    Representation,
    PointerDepth,
    Pointee,
    Encoding,
    /// The bytes agree, but the two sides look for them in different registers or stack slots.
    Placement,
    Convention,
    Variadic,
    /// The marshaler would free memory that the library owns.
    Ownership,
    /// A callback that is passed here does not match.
    Callback,
    /// No library can export the function, or the headers lack it.
    EntryPoint,
    /// A struct that is passed here does not match.
    Struct,
    /// A COM method is in another slot than in C.
    MethodOrder,
    /// The runtime refuses to marshal a parameter or the result, whatever C has.
    Refused,
  };

  Kind kind = Kind::Width;
  /// An error gives a wrong value, writes memory or crashes. A warning works only by the ABI's grace.
  Severity severity = Severity::Error;
  /// The C# parameter's name, "return" for the result, or empty for the function as a whole.
  std::string parameter;
  /// Where to blame it in C#. The method's own place stands in where this has no file.
  SourceLocation location;
  /// Says how the two sides differ, and what goes wrong at run time. It does not name the method.
  std::string message;
  /// This is empty where no fix is known.
  std::string fix;
  /// A few characters such as "i4:i8" that change when the difference does. A waiver is pinned to them.
  std::string facts;
  /// The cause is reported elsewhere: with `wrongType` if that is a struct, and else with each P/Invoke that passes it.
  bool isRepeated = false;
  const TypeRef* wrongType = nullptr;
  /// What `fix` puts into words.
  CallRemedy remedy;
};

/// Gives the name that JSON uses, such as "pointer-depth".
std::string_view nameOf(CallDifference::Kind kind);

/// One P/Invoke, callback or COM method beside its C function, on one platform.
struct CallComparison : MemberComparison {
  enum class Kind : std::uint8_t { Import, Callback, ComMethod };

  Kind kind = Kind::Import;
  std::vector<CallDifference> differences;
  /// This is null where there was no function to compare.
  const CFunction* function = nullptr;

  /// Sets the verdict from the differences and the reason. An error outweighs a reason to skip.
  void settleVerdict();
};

}  // namespace clrlayout::native
