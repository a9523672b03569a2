#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/native/calls/call_remedy.h"
#include "layout/native/compare/comparison.h"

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
struct CallComparison {
  enum class Kind : std::uint8_t { Import, Callback, ComMethod };

  Kind kind = Kind::Import;
  /// The full name of the type that declares it, with `+` before a nested type. A delegate is its own owner.
  std::string owner;
  /// The method's name, or that of a field which is a function pointer. It is empty for a delegate.
  std::string member;
  SourceLocation location;
  std::string nativeName;
  Place nativePlace;
  Platform platform;
  /// Only a difference that is an error makes this a mismatch.
  Verdict verdict = Verdict::Match;
  /// Why it was skipped.
  std::string reason;
  std::vector<CallDifference> differences;
  std::vector<Assumption> assumptions;
  bool isWaived = false;
  /// This is null where there was no function to compare.
  const CFunction* function = nullptr;

  /// Sets the verdict from the differences and the reason. An error outweighs a reason to skip.
  void settleVerdict();

  std::string fullName() const { return owner.empty() || member.empty() ? owner + member : owner + '.' + member; }
};

}  // namespace clrlayout::native
