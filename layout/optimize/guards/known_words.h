#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

/// What the guards know of the names in .NET and its common libraries. A name can only make them more careful, or
/// excuse an attribute or an interface.
namespace clrlayout::optimize {

/// A way in which code can observe the order of a type's fields.
enum class Hazard : std::uint8_t {
  /// It hands memory to native code.
  NativeCode,
  /// It reads or writes a value's bytes.
  RawBytes,
  /// It lists a value's members, as serializers do.
  Serializer,
};

std::optional<Hazard> hazardOfWord(std::string_view word);

/// Lists the members of classes such as MemoryMarshal whose names are too common to count, unless `using static`
/// brings them in.
std::span<const std::string_view> everydayHazardMembers();

/// Tells whether a variable of this type can hold a value of any type, or can describe one.
bool hidesItsType(std::string_view typeName);

/// These take a name without its namespace or type arguments.
bool isHarmlessAttribute(std::string_view name);
bool isHarmlessBaseType(std::string_view name);

}  // namespace clrlayout::optimize
