#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace clrlayout::csharp {

/// What a name in the source says about the types around it.
enum class RawWord : std::uint8_t {
  None,
  /// A class or member that reads or writes the bytes of a value.
  Bytes,
  /// A buffer that a GPU or another process reads, or a member that fills one.
  Buffer,
  /// It marks a method or delegate that native code calls or implements.
  NativeSignature,
  /// It marks a type all of whose members are such.
  NativeType,
  /// An attribute that makes the order of its type's fields matter.
  Attribute,
};

RawWord classifyRawWord(std::string_view name);

/// The members of the `Bytes` classes that have everyday names, and so count only where `using static` brings them in.
std::span<const std::string_view> everydayRawMembers();

}  // namespace clrlayout::csharp
