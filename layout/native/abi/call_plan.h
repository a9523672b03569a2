#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "layout/native/abi/value.h"
#include "layout/platform/platform.h"

namespace clrlayout::native::abi {

/// The first four differ on win-x86 only.
enum class Convention : std::uint8_t { Cdecl, StdCall, FastCall, ThisCall, Other };

struct Call {
  Target target = Target::LinuxX64;
  Convention convention = Convention::Cdecl;
  /// The first parameter is `this` of a C++ method, which on Windows returns every struct through a pointer.
  bool isMemberFunction = false;
  Value result;
  std::vector<Value> parameters;
  /// For a variadic function, how many of `parameters` stand before the `...`. The rest must have been promoted.
  std::optional<std::size_t> fixedCount;
};

/// A row of bytes in which values travel: the registers of one kind, in the order in which they are used, or the stack.
enum class Bank : std::uint8_t {
  IntegerArguments,
  IntegerResults,
  /// Each register takes 16 bytes of the row, but on linux-arm `s1` is at 4 and `d1` at 8.
  Floats,
  X87,
  /// `x8`, which on Arm64 holds the address for a result.
  ResultAddress,
  /// It starts at the stack pointer just before the call, so on win-x64 the fifth parameter is at 32.
  Stack,
  /// The arguments of a WebAssembly function, by their type. All four rows count every argument, whatever its type.
  I32,
  I64,
  F32,
  F64,
};

/// The bytes of a value from `offset` on lie in `bank` from `position` on. A piece is within one register.
struct Piece {
  Bytes offset = 0;
  Bytes size = 0;
  Bank bank = Bank::Stack;
  Bytes position = 0;

  bool operator==(const Piece&) const = default;
};

/// Where one value travels.
struct Placement {
  /// These are sorted by offset. There are none for `void`.
  std::vector<Piece> pieces;
  /// The pieces hold the address of a copy, or for a result the address at which the caller wants it.
  bool isIndirect = false;
  /// It is a narrow integer that its sender extends to 32 bits.
  bool isExtended = false;
  /// A second place that the sender fills. On win-x64, a variadic call has each `double` in two registers.
  std::optional<Piece> duplicate;

  bool operator==(const Placement&) const = default;
};

struct CallPlan {
  Placement result;
  std::vector<Placement> parameters;
  /// How many bytes of arguments are on the stack, and how many of those the callee removes, which it does on win-x86.
  Bytes stackSize = 0;
  Bytes calleePops = 0;
  /// The callee saves its variadic floating-point arguments only if `al` is not 0, as on System V x64. This is set
  /// where there is such an argument in a register. .NET never sets `al`.
  bool needsFloatCount = false;
  /// Unless this is None, nothing else here can be trusted.
  Doubt doubt = Doubt::None;
};

/// Tells whether the target has System V's convention for x64.
bool isSystemV(Target target);
bool isAppleArm64(Target target);

/// Takes time in proportion to the number of parameters.
CallPlan planCall(const Call& call);

}  // namespace clrlayout::native::abi
