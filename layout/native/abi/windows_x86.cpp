// Windows on x86 puts the parameters on the stack, each at a multiple of 4. With every convention but cdecl the callee
// removes them. `thiscall` has its first parameter in `ecx`, and `fastcall` its first two small integers in `ecx` and
// `edx`:
//
//     int __fastcall f(double a, char b, int c, int d)    stack+0, ecx, edx, stack+8, and the callee pops 12
//
// A floating-point result is in `st0`, but a struct around one is in `eax` and `edx`.

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

constexpr Bytes kX86Word = 4;

class X86Planner {
 public:
  explicit X86Planner(const Call& call)
      : call_(call), convention_(call.fixedCount ? Convention::Cdecl : call.convention) {}

  CallPlan run() {
    const Value& result = call_.result;
    const bool fitsRegisters = isRegisterSize(result.size) && !result.hasOddField;
    const bool isIndirect = result.isAggregate && (!fitsRegisters || isReturnedAsCppObject(call_));
    const bool followsThis = call_.isMemberFunction && !call_.parameters.empty();
    if (!isIndirect) placeDirectResult();
    if (isIndirect && !followsThis) placeResultAddress();
    for (const Value& value : call_.parameters) {
      plan_.parameters.push_back(place(value));
      if (isIndirect && followsThis && plan_.parameters.size() == 1) placeResultAddress();
    }
    if (convention_ != Convention::Cdecl) plan_.calleePops = roundUp(plan_.stackSize, kX86Word);
    return plan_;
  }

 private:
  void placeDirectResult() {
    const Value& result = call_.result;
    plan_.result = !result.isAggregate && result.hasLeaf(Leaf::Kind::Float)
                       ? Placement{.pieces = {{0, result.size, Bank::X87, 0}}}
                       : inRegisters(result.size, Bank::IntegerResults, 0, kX86Word, kX86Word);
  }

  void placeResultAddress() {
    // Clang has the address in `ecx` for some structs, and on the stack for others.
    if (convention_ == Convention::FastCall) plan_.doubt = Doubt::RareStruct;
    plan_.result = indirectly(onStack(kX86Word, kX86Word, plan_));
  }

  Placement place(const Value& value) {
    const bool fitsRegister = !value.isAggregate && value.size <= kX86Word && value.hasLeaf(Leaf::Kind::Integer);
    const bool isThis = convention_ == Convention::ThisCall && plan_.parameters.empty();
    // No compiler defines `thiscall` for a function whose first parameter could not be `this`.
    if (isThis && !fitsRegister) plan_.doubt = Doubt::Convention;
    const bool hasRegister = isThis || (convention_ == Convention::FastCall && usedRegisters_ < 2);
    if (!fitsRegister || !hasRegister) return onStack(value.size, kX86Word, plan_);
    return {.pieces = {{0, value.size, Bank::IntegerArguments, kX86Word * usedRegisters_++}}};
  }

  const Call& call_;
  Convention convention_;
  CallPlan plan_;
  Bytes usedRegisters_ = 0;
};

}  // namespace

CallPlan planWindowsX86(const Call& call) {
  return X86Planner(call).run();
}

}  // namespace clrlayout::native::abi
