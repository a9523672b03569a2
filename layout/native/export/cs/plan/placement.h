#pragma once

#include "layout/native/export/cs/plan/numbers.h"

namespace clrlayout::native::cs {

/// The most that a struct can be aligned to in C#, without a field that asks for more.
inline constexpr Bytes kLargestAlignment = 8;

/// Chooses the StructLayout, and adds the private fields, that put the members of a plan where C has them on every
/// platform. Returns false if none does. It always succeeds for a single platform.
bool placeMembers(StructPlan& plan, const Setting& setting);

}  // namespace clrlayout::native::cs
