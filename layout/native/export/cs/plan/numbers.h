#pragma once

#include "layout/native/export/cs/plan/declarations.h"
#include "layout/native/number_types.h"

namespace clrlayout::native::cs {

/// One group of platforms, and what the C# for it may use.
struct Setting {
  const ChosenPlatforms& platforms;
  const Group& group;
  CSharpLevel level;

  Target targetAt(std::size_t i) const { return platforms[group[i]].target; }
};

/// Gives the C# number for the elements of a C type on all of the platforms, or nothing if there is none.
std::string_view numberFor(const std::vector<const CType*>& types, const Setting& setting);

/// Gives the integer that has these sizes, or nothing.
std::string_view integerOfSizes(const std::vector<Bytes>& sizes, bool isSigned, const Setting& setting);

/// Makes a private field that is an unsigned integer of these sizes. Its `element.number` is empty if there is none.
MemberPlan privateInteger(MemberPlan::Kind kind, std::vector<Bytes> offsets, const std::vector<Bytes>& sizes,
                          const Setting& setting);

/// Tells whether C# can compute numbers that differ by platform, from the sizes of a pointer and of a `CLong`.
bool followWordSizes(const std::vector<Bytes>& values, const Setting& setting);

}  // namespace clrlayout::native::cs
