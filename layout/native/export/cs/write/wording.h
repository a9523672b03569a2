#pragma once

#include "layout/native/export/cs/plan/numbers.h"

/// Puts into words why a type is split, and what C# cannot express. Backquotes mark code.
namespace clrlayout::native::cs {

std::string describeObstacle(const Obstacle& obstacle, const Group& group, const ChosenPlatforms& platforms);

/// These give nothing where C# says all that C does.
std::string limitOfType(const Variant& variant, const ChosenPlatforms& platforms);
std::string limitOfMember(const MemberPlan& member);

/// Says why a pointer to a function has no signature in C#.
std::string limitOfCallback(const CField& field);

}  // namespace clrlayout::native::cs
