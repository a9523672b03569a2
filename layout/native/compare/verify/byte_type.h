#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "layout/support/bytes.h"

/// What the second stage knows of the two sides. C# and C are described in the same terms, and nothing here has a name
/// or a spelling, so no verdict can rest on one.
namespace clrlayout::native {

/// What the bytes of a value mean.
enum class Meaning : std::uint8_t {
  Integer,
  /// These two lie on a C integer of their own size, and are never a part of one or a group of several.
  Boolean,
  Character,
  /// `nint` and `nuint`, each of which may be a pointer or an integer.
  Word,
  UnsignedWord,
  Pointer,
  /// An IEEE 754 binary number, or a `long double`.
  Float,
  BrainFloat,
  /// Integers whose bounds the type does not show, as in `decimal` and `Vector128<int>`.
  PackedIntegers,
  /// Bytes of which nothing is known, such as a marshaled VARIANT.
  Opaque,
  /// The part of a C type that is not to be compared.
  Anything,
  /// A struct, class or union.
  Group,
};

/// How the fields of a group get their offsets.
enum class Placement : std::uint8_t {
  /// Each follows the one before, so one too many or too few moves the rest.
  InOrder,
  Explicit,
  /// The runtime chooses the order.
  Auto,
  /// They are the members of a C union.
  Union,
};

/// What the first stage made of a field's name and access.
enum class FieldRole : std::uint8_t { Real, Private, Filler };

/// What a pointer leads to, as far as its type tells.
struct Pointee {
  enum class Kind : std::uint8_t {
    Unknown,
    Integers,
    Floats,
    /// These are the `char`s behind a C# pointer, which nothing converts.
    Characters,
    /// The marshaler reads or writes the text of a string.
    ConvertedText,
    /// This is a C struct or union whose fields are known.
    Record,
    Function,
  };

  Kind kind = Kind::Unknown;
  /// The size of one number or character.
  Bytes size = 0;

  auto operator<=>(const Pointee&) const = default;
};

struct ByteType;

/// `count` values of one type.
struct ByteField {
  const ByteType* type = nullptr;
  Bytes offset = 0;
  /// For a bit-field, this and `offset` cover the bytes that hold any of its bits.
  Bytes size = 0;
  /// This is 0 for a flexible array member.
  std::int64_t count = 1;
  Bytes alignment = 1;
  FieldRole role = FieldRole::Real;
  bool isArray = false;
  bool isBits = false;
  /// It is an anonymous struct or union, or a base class.
  bool isAnonymous = false;
  /// Another C# field starts at the same offset, so it stands for a member of a union.
  bool isOverlaid = false;
  /// No field of its group comes after it.
  bool isLast = false;

  Bytes end() const { return offset + size; }
  /// Tells whether it is a flexible array member at the end of its group, or ends in one.
  bool isEndless() const;
  /// Gives the size, or a size that nothing reaches if the field is endless.
  Bytes extent() const { return isEndless() ? INT64_MAX / 4 : size; }
  /// Gives the first element as a field of its own.
  ByteField element() const;
};

struct ByteType {
  Meaning meaning = Meaning::Integer;
  Bytes size = 0;
  Bytes alignment = 1;
  Pointee pointee;
  Placement placement = Placement::InOrder;
  /// The declaration states a Size.
  bool isSized = false;
  /// Some of its C# fields start at one offset, so it stands for a union.
  bool overlaysFields = false;
  /// These three hold at any depth.
  bool holdsFloats = false;
  bool holdsPointers = false;
  bool endsOpen = false;
  /// A C# type has them in declaration order, and a C type by offset.
  std::vector<ByteField> fields;

  bool isGroup() const { return meaning == Meaning::Group; }
  bool isUnion() const { return placement == Placement::Union; }
  bool isFloat() const { return meaning == Meaning::Float || meaning == Meaning::BrainFloat; }
  bool mayBePointer() const {
    return meaning == Meaning::Pointer || meaning == Meaning::Word || meaning == Meaning::UnsignedWord;
  }
};

/// The way to a C field at any depth: its index in the outermost group, then in that field's type, and so on.
using Route = std::vector<std::size_t>;

/// Tells whether a route is `start`, or goes on from it. In the order of routes, such ones come right after `start`.
bool leadsThrough(const Route& route, const Route& start);

/// A C field, or one element of it, as the outermost group sees it.
struct Spot {
  /// Its offset counts from the start of the outermost group.
  ByteField field;
  Route route;
  bool isInUnion = false;
  /// Nothing in the outermost group comes after it.
  bool isAtEnd = true;

  static Spot around(const ByteType& group);
  /// Gives a field of this spot's type.
  Spot child(std::size_t index) const;
  Spot follow(const Route& steps) const;
};

/// The C field that a C# field must agree with.
struct Partner {
  Spot spot;
  /// The C# field stands only for the start of it, and the following ones for the rest.
  bool startsRun = false;
  /// Other members of a union could have been meant as well.
  bool isOneOfSeveral = false;
};

/// What the first stage hands to the second.
struct FieldPairs {
  const ByteType* ours = nullptr;
  const ByteType* theirs = nullptr;
  /// There is an entry for each field of `ours`. One without a partner must fit whatever C has in its place.
  std::vector<std::optional<Partner>> partners;
};

/// Tells whether a C# field starts where a C field does, or covers all of a bit-field.
bool liesOn(const ByteField& ours, const ByteField& theirs);

/// Lists the indexes of the fields of a C group that have bytes between `begin` and `end`.
std::vector<std::size_t> fieldsBetween(const ByteType& group, Bytes begin, Bytes end);

/// Gives the index from which a search of a C group for bytes at `begin` or later must start.
std::size_t firstFieldReaching(const ByteType& group, Bytes begin);

}  // namespace clrlayout::native
