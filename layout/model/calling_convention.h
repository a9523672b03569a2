#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace clrlayout {

/// How a function takes its arguments. Cdecl, StdCall, ThisCall and FastCall differ on 32-bit x86 only.
struct CallingConvention {
  enum class Kind : std::uint8_t {
    /// The runtime's own convention, which native code cannot call: `delegate*<...>` without `unmanaged`.
    Managed,
    /// `Winapi`, or none stated. This means StdCall on Windows and Cdecl elsewhere.
    PlatformDefault,
    Cdecl,
    StdCall,
    ThisCall,
    FastCall,
    Swift,
  };

  Kind kind = Kind::PlatformDefault;
  /// The function is a C++ instance method, which on Windows returns structs differently from a free function.
  bool isMemberFunction = false;

  /// Applies one name from `unmanaged[Cdecl, MemberFunction]`. A name that does not move any argument, such as
  /// SuppressGCTransition, changes nothing.
  void addModifier(std::string_view name);
  /// Does the same for the type that stands for that name in metadata and attributes, such as `CallConvCdecl`.
  void addModifierType(std::string_view typeName);

  bool operator==(const CallingConvention&) const = default;
};

/// Translates a value of System.Runtime.InteropServices.CallingConvention, if that enum names it.
std::optional<CallingConvention::Kind> conventionNumbered(std::int64_t value);

/// The keyword before a parameter or result. `ref readonly` counts as In, since it is passed in the same way.
enum class RefKind : std::uint8_t { None, Ref, In, Out };

}  // namespace clrlayout
