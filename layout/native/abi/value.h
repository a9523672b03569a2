#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "layout/support/bytes.h"

/// Says where each value of a call travels. It knows neither C nor C#, and is applied to both.
namespace clrlayout::native::abi {

/// No ABI looks inside a value that is larger than four vectors of 16 bytes.
inline constexpr Bytes kLargestInspected = 64;

/// One number inside a value.
struct Leaf {
  /// A pointer is an Integer. X87 is the 80-bit `long double` of x64.
  enum class Kind : std::uint8_t { Integer, Float, Vector, X87 };

  Bytes offset = 0;
  Bytes size = 0;
  Kind kind = Kind::Integer;
  /// It counts when registers are chosen, but holds nothing that anyone reads. .NET treats some padding so.
  bool isFiller = false;

  auto operator<=>(const Leaf&) const = default;
};

/// Why a value's travel cannot be told.
enum class Doubt : std::uint8_t {
  None,
  /// Its size or its fields are not known.
  UnknownLayout,
  /// It is a vector, or a number of a rare kind, for which compilers and their options differ.
  RareNumber,
  /// It is or holds a struct without data, for which compilers differ.
  EmptyStruct,
  /// It is a struct of a rare kind, such as one with a flexible array member, for which compilers differ.
  RareStruct,
  /// The runtime's rule for such a struct is not known, or differs between its versions.
  RuntimeRule,
  /// The runtime may have no way to make a call with so many arguments.
  ManyArguments,
  /// The calling convention is none of those that are modelled.
  Convention,
};

/// A parameter or a result, reduced to what an ABI asks about it. A default one is `void`.
struct Value {
  Bytes size = 0;
  Bytes alignment = 1;
  /// These are sorted and may overlap. There are none if `size` exceeds kLargestInspected.
  std::vector<Leaf> leaves;
  /// It is a struct, a union or a complex number.
  bool isAggregate = false;
  /// It has one field, which fills it and is a number or such a struct. WebAssembly passes it as that number.
  bool wrapsOneNumber = false;
  /// System V keeps it in memory, whatever its leaves are.
  bool isKeptInMemory = false;
  /// It has a field, at any depth, whose size no register has, such as `char[3]`. Then win-x86 returns it in memory.
  bool hasOddField = false;
  /// Arm does not treat it as a row of equal floating-point numbers, even if its leaves look like one.
  bool isNeverHomogeneous = false;
  /// A C++ class whose copy constructor or destructor does something. It must have an address.
  bool isNonTrivial = false;
  /// A C++ class with a constructor, a base or a private field, which Windows does not return in registers.
  bool isNonPod = false;
  /// Its sender extends it to 32 bits in a register, whatever the ABI asks. .NET does so for every narrow integer.
  bool isAlwaysExtended = false;
  Doubt doubt = Doubt::None;

  bool isVoid() const { return size == 0 && !isAggregate; }

  /// Tells whether a leaf is off its natural boundary, as in a packed struct.
  bool hasUnalignedLeaf() const;
  bool hasLeaf(Leaf::Kind kind) const;

  /// Gives the first leaf if the value is one to four equal floating-point numbers or vectors without a gap. Arm calls
  /// that a homogeneous aggregate, and gives each of them a register.
  std::optional<Leaf> homogeneousLeaf() const;

  /// Takes in `count` copies of a field's value, the first at `offset`. The result is never larger than a few hundred
  /// leaves, however long the array is and however often unions repeat them.
  void addField(const Value& field, Bytes offset, std::int64_t count);
  void addLeaf(Leaf leaf);

  /// Makes a number or a pointer, aligned to its size.
  static Value scalar(Leaf::Kind kind, Bytes size) { return {size, size, {{0, size, kind}}}; }
};

constexpr bool isRegisterSize(Bytes size) {
  return size == 1 || size == 2 || size == 4 || size == 8;
}

}  // namespace clrlayout::native::abi
