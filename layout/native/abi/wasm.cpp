// WebAssembly's basic C ABI (tool-conventions, BasicCABI.md). A function has typed arguments and at most one result,
// and a call traps unless both sides have the same types. A struct that is nothing but one number travels as that
// number, and any other by the address of a copy:
//
//     struct { int a, b; } f(short n, struct { double d; } x, long long y)    (i32, i32, f64, i64), and no result
//
// The caller of a variadic function puts the extra arguments in a buffer, whose address is one more argument.

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

bool travelsByAddress(const Value& value) {
  return value.isAggregate && (!value.wrapsOneNumber || value.isNonTrivial);
}

Placement wasmAddressAt(Bytes position) {
  return indirectly({.pieces = {{0, 4, Bank::I32, position}}});
}

Placement wasmNumberAt(const Value& value, Bytes position) {
  if (value.isVoid()) return {};
  const bool isWide = value.size > 4;
  const Bank integers = isWide ? Bank::I64 : Bank::I32;
  const Bank floats = isWide ? Bank::F64 : Bank::F32;
  return {.pieces = {{0, value.size, value.hasLeaf(Leaf::Kind::Float) ? floats : integers, position}},
          .isExtended = isNarrow(value)};
}

}  // namespace

CallPlan planWasm(const Call& call) {
  CallPlan plan;
  plan.result = travelsByAddress(call.result) ? wasmAddressAt(0) : wasmNumberAt(call.result, kWasmResult);
  Bytes position = plan.result.isIndirect ? kWasmArgumentSize : 0;
  for (const Value& value : call.parameters) {
    const bool isVariadic = call.fixedCount && plan.parameters.size() >= *call.fixedCount;
    plan.parameters.push_back(isVariadic || travelsByAddress(value) ? wasmAddressAt(position)
                                                                    : wasmNumberAt(value, position));
    if (!isVariadic) position += kWasmArgumentSize;
  }
  return plan;
}

}  // namespace clrlayout::native::abi
