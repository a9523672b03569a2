// AAPCS64 (section 6.8). Floating-point numbers, and structs of up to four equal ones, take one of v0 to v7 for each.
// Other values of up to 16 bytes take one or two of x0 to x7, and larger ones go by the address of a copy:
//
//     void f(struct { float x, y, z; } a, struct { float x; int n; } b)    v0 to v2, x0
//
// Apple packs small values on the stack, extends narrow integers, and puts every variadic argument on the stack.
// Windows gives all the parameters of a variadic function integer registers.

#include <algorithm>

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

constexpr Bytes kArm64Word = 8;
constexpr Bytes kRegistersOfEachKind = 8;

class Arm64Planner {
 public:
  explicit Arm64Planner(const Call& call)
      : call_(call),
        isApple_(infoOf(call.target).isApple()),
        isWindows_(infoOf(call.target).os == OperatingSystem::Windows) {}

  CallPlan run() {
    const bool isAddressAParameter = isWindows_ && isReturnedAsCppObject(call_);
    const bool followsThis = call_.isMemberFunction && !call_.parameters.empty();
    if (!isAddressAParameter) plan_.result = placeResult(call_.result);
    if (isAddressAParameter && !followsThis) plan_.result = placeAddress();
    for (const Value& value : call_.parameters) {
      if (isApple_ && plan_.parameters.size() == call_.fixedCount) startAppleVariadics();
      plan_.parameters.push_back(place(value));
      if (isAddressAParameter && followsThis && plan_.parameters.size() == 1) plan_.result = placeAddress();
    }
    return plan_;
  }

 private:
  void startAppleVariadics() {
    usedIntegers_ = usedFloats_ = kRegistersOfEachKind;
    packsStack_ = false;
  }

  Placement placeResult(const Value& result) const {
    const std::optional<Leaf> leaf = result.homogeneousLeaf();
    if (result.isNonTrivial || (!leaf && result.size > 2 * kArm64Word))
      return indirectly({.pieces = {{0, kArm64Word, Bank::ResultAddress, 0}}});
    if (leaf) return inRegisters(result.size, Bank::Floats, 0, leaf->size, kFloatRegisterSize);
    Placement placement = inRegisters(result.size, Bank::IntegerResults, 0, kArm64Word, kArm64Word);
    placement.isExtended = isApple_ && isNarrow(result);
    return placement;
  }

  Placement placeAddress() { return indirectly(placeInIntegers(Value::scalar(Leaf::Kind::Integer, kArm64Word))); }

  Placement place(const Value& value) {
    if (value.isNonTrivial) return placeAddress();
    const bool usesFloats = !isWindows_ || !call_.fixedCount;
    if (const auto leaf = value.homogeneousLeaf(); leaf && usesFloats) return placeInFloats(value, leaf->size);
    if (!value.isAggregate && value.hasLeaf(Leaf::Kind::Vector)) plan_.doubt = Doubt::RareNumber;
    return value.size > 2 * kArm64Word ? placeAddress() : placeInIntegers(value);
  }

  Placement placeInFloats(const Value& value, Bytes each) {
    const Bytes first = usedFloats_;
    usedFloats_ += value.size / each;
    if (usedFloats_ <= kRegistersOfEachKind)
      return inRegisters(value.size, Bank::Floats, first * kFloatRegisterSize, each, kFloatRegisterSize);
    const Bytes alignment = isApple_ || isWindows_ ? each : std::min(value.alignment, 2 * kArm64Word);
    return onStack(value.size, packsStack_ ? alignment : std::max(alignment, kArm64Word), plan_);
  }

  Placement placeInIntegers(const Value& value) {
    const Bytes alignment = value.alignment > kArm64Word ? 2 * kArm64Word : kArm64Word;
    const Bytes first = isApple_ ? usedIntegers_ : roundUp(usedIntegers_, alignment / kArm64Word);
    usedIntegers_ = first + roundUp(value.size, kArm64Word) / kArm64Word;
    if (usedIntegers_ <= kRegistersOfEachKind) {
      Placement placement = inRegisters(value.size, Bank::IntegerArguments, first * kArm64Word, kArm64Word, kArm64Word);
      placement.isExtended = isApple_ && isNarrow(value);
      return placement;
    }
    // Microsoft's description splits such a struct between x7 and the stack, and Clang does not.
    if (isWindows_ && call_.fixedCount && first < kRegistersOfEachKind) plan_.doubt = Doubt::RareStruct;
    if (packsStack_ && !value.isAggregate) return onStack(value.size, value.size, plan_);
    Placement placement = onStack(value.size, alignment, plan_);
    plan_.stackSize = roundUp(plan_.stackSize, kArm64Word);
    return placement;
  }

  const Call& call_;
  bool isApple_;
  bool isWindows_;
  bool packsStack_ = isApple_;
  CallPlan plan_;
  /// These run on past the last register, so that no later value takes one that an earlier value could not use.
  Bytes usedIntegers_ = 0;
  Bytes usedFloats_ = 0;
};

}  // namespace

CallPlan planArm64(const Call& call) {
  return Arm64Planner(call).run();
}

}  // namespace clrlayout::native::abi
