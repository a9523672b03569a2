// AAPCS with hardware floating point, which linux-arm uses (sections 6.5 and 7.1.2). Integers and most structs fill r0
// to r3 and then the stack, and one that is aligned to 8 starts at an even register. Floating-point numbers, and
// structs of up to four equal ones, take the lowest free ones of s0 to s15. So a `float` may fill the gap before a
// `double`:
//
//     void f(int a, long long b, float c, double d, float e)    r0, r2 and r3, s0, d1, s1
//
// A variadic function uses no floating-point register at all, not even for its result. On Android no function does.

#include <algorithm>

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

constexpr Bytes kArmWord = 4;
/// These are in bytes.
constexpr Bytes kCoreRegisters = 16;
constexpr Bytes kVfpRegisters = 64;

class ArmPlanner {
 public:
  explicit ArmPlanner(const Call& call) : call_(call) {}

  CallPlan run() {
    plan_.result = placeResult(call_.result);
    plan_.result.isExtended = isNarrow(call_.result);
    for (const Value& value : call_.parameters)
      plan_.parameters.emplace_back(place(value)).isExtended = isNarrow(value);
    return plan_;
  }

 private:
  std::optional<Leaf> floatLeafOf(const Value& value) const {
    const bool usesVfp = !call_.fixedCount && call_.target != Target::AndroidArm;
    return usesVfp && !value.isNonTrivial ? value.homogeneousLeaf() : std::nullopt;
  }

  Placement placeResult(const Value& result) {
    if (const auto leaf = floatLeafOf(result)) return inRegisters(result.size, Bank::Floats, 0, leaf->size, leaf->size);
    if (result.isAggregate && (result.size > kArmWord || result.isNonTrivial))
      return indirectly(placeInCore(kArmWord, kArmWord));
    return inRegisters(result.size, Bank::IntegerResults, 0, kArmWord, kArmWord);
  }

  Placement place(const Value& value) {
    if (value.isNonTrivial) return indirectly(placeInCore(kArmWord, kArmWord));
    const Bytes alignment = std::clamp(value.alignment, kArmWord, 2 * kArmWord);
    const std::optional<Leaf> leaf = floatLeafOf(value);
    return leaf ? placeInVfp(value.size, leaf->size, alignment) : placeInCore(value.size, alignment);
  }

  Placement placeInVfp(Bytes size, Bytes each, Bytes alignment) {
    const std::uint64_t wanted = (std::uint64_t{1} << size) - 1;
    for (Bytes position = 0; position + size <= kVfpRegisters; position += each) {
      if ((usedVfp_ & wanted << position) != 0) continue;
      usedVfp_ |= wanted << position;
      return inRegisters(size, Bank::Floats, position, each, each);
    }
    // Once one is on the stack, no later one fills a gap.
    usedVfp_ = ~std::uint64_t{0};
    // The standard takes a packed struct's own alignment, but Clang takes that of its numbers.
    if (roundUp(plan_.stackSize, alignment) != roundUp(plan_.stackSize, std::max(alignment, each)))
      plan_.doubt = Doubt::RareStruct;
    return onStack(size, alignment, plan_);
  }

  Placement placeInCore(Bytes size, Bytes alignment) {
    const Bytes start = roundUp(usedCore_, alignment);
    const Bytes room = kCoreRegisters - start;
    usedCore_ = std::min(kCoreRegisters, start + roundUp(size, kArmWord));
    // A value may straddle r3 and the stack, but only if it is the first thing there.
    if (room == 0 || (size > room && plan_.stackSize > 0)) return onStack(size, alignment, plan_);
    Placement placement = inRegisters(std::min(size, room), Bank::IntegerArguments, start, kArmWord, kArmWord);
    if (size > room) {
      placement.pieces.push_back({room, size - room, Bank::Stack, 0});
      plan_.stackSize = size - room;
    }
    return placement;
  }

  const Call& call_;
  CallPlan plan_;
  Bytes usedCore_ = 0;
  /// This has a bit for each byte of the registers.
  std::uint64_t usedVfp_ = 0;
};

}  // namespace

CallPlan planArm(const Call& call) {
  return ArmPlanner(call).run();
}

}  // namespace clrlayout::native::abi
