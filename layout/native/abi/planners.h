#pragma once

#include "layout/native/abi/call_plan.h"

/// The rules of each ABI, and what they share. tests/unit/native/abi holds them to the code that Clang generates.
namespace clrlayout::native::abi {

CallPlan planSystemV(const Call& call);
CallPlan planWindowsX64(const Call& call);
CallPlan planWindowsX86(const Call& call);
CallPlan planArm(const Call& call);
CallPlan planArm64(const Call& call);
CallPlan planWasm(const Call& call);

/// The room of each register in Bank::Floats, except on linux-arm.
inline constexpr Bytes kFloatRegisterSize = 16;

/// The room of each argument in WebAssembly's banks, and the position of the result, which lies before them.
inline constexpr Bytes kWasmArgumentSize = 8;
inline constexpr Bytes kWasmResult = -kWasmArgumentSize;

/// Spreads `size` bytes over consecutive registers from `position` on. Each takes `each` bytes, and they are `stride`
/// apart.
Placement inRegisters(Bytes size, Bank bank, Bytes position, Bytes each, Bytes stride);

/// Puts `size` bytes at the next multiple of `alignment` on the stack.
Placement onStack(Bytes size, Bytes alignment, CallPlan& plan);

/// Makes the placement of an address into that of the value there.
Placement indirectly(Placement address);

/// Tells whether a value is an integer of less than 32 bits.
bool isNarrow(const Value& value);

/// Tells whether Windows returns a struct through a pointer, however small it is.
bool isReturnedAsCppObject(const Call& call);

}  // namespace clrlayout::native::abi
