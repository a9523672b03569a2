#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout {

/// Bytes of a layout that no field covers.
struct Hole {
  enum class Reason : std::uint8_t {
    /// `field` comes next and must be aligned.
    FieldAlignment,
    /// The size is rounded up to the type's alignment.
    TailPadding,
    /// `StructLayout.Size` asks for more than the fields need.
    DeclaredSize,
    /// No `FieldOffset` covers it.
    ExplicitGap,
    /// The fields of the derived class start after it.
    BaseClass,
    /// The runtime's auto layout leaves it, though no field needs that.
    Slack,
    /// A struct without fields still takes a byte.
    EmptyType,
  };

  Bytes offset = 0;
  Bytes size = 0;
  Reason reason = Reason::FieldAlignment;
  const FieldLayout* field = nullptr;
};

/// Gives the holes of `layout`, which is one of `type`'s, in the order of their offsets. Holes inside nested structs
/// are left out, and so are those inside any element but the first of an inline array.
std::vector<Hole> holesOf(const TypeLayout& type, const Layout& layout);

/// Sums the holes up, over every element of an inline array.
Bytes paddingOf(const TypeLayout& type, const Layout& layout);

/// Words the reason for a hole, as in "aligns Count to 4".
std::string describe(const Hole& hole, const Layout& layout);

}  // namespace clrlayout
