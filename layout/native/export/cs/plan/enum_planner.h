#pragma once

#include <variant>

#include "layout/native/export/cs/plan/numbers.h"

namespace clrlayout::native::cs {

/// Plans one C# enum, or one set of constants, for a group. An enum may have members that some platforms lack.
std::variant<EnumPlan, Obstacle> planEnum(const HeaderType& type, const Setting& setting);

/// Says why no C# is made for an enum, or gives nothing.
std::string whyNotExported(const CScope& enumeration);

/// Gives a constant's value as an integer of this size and sign has it.
std::int64_t valueAs(const CConstant& constant, Bytes size, bool isSigned);

}  // namespace clrlayout::native::cs
