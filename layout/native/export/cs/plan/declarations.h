#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "layout/native/export/cs/header_types.h"
#include "layout/support/lists.h"

/// What is to be written, as plain data. Each thing is for one Group, and has a list with an entry for each platform of
/// that group wherever they may differ.
namespace clrlayout::native::cs {

struct Extent {
  Bytes size = 0;
  Bytes alignment = 1;
};

struct StructPlan;
struct Variant;

/// What a field, or each element of an array, is in C#.
struct Element {
  enum class Kind : std::uint8_t {
    Number,
    /// All pointers are laid out alike, so what one points to is settled only when it is written.
    Pointer,
    /// An exported struct or enum.
    Declared,
    /// A struct or union without a name.
    Nested,
    /// C# has no such type, so an array of bytes takes its place.
    RawBytes,
  };

  Kind kind = Kind::Number;
  /// The keyword or the name of a Number.
  std::string_view number;
  const Variant* declared = nullptr;
  const StructPlan* nested = nullptr;
};

/// The part of a bit-field that lies in one field of storage.
struct BitSlice {
  /// The `storage` of that member.
  int storage = 0;
  int shift = 0;
  int width = 0;

  bool operator==(const BitSlice&) const = default;
};

struct MemberPlan {
  enum class Kind : std::uint8_t {
    Field,
    /// A field for an anonymous member or a base, whose own members get properties.
    Anonymous,
    /// These two are properties. The second is for a member without a size, such as a flexible array.
    BitField,
    Unsized,
    /// These three are private fields that C does not have.
    BitStorage,
    Padding,
    Aligner,
  };

  Kind kind = Kind::Field;
  std::vector<const CField*> fields;
  Element element;
  std::vector<std::int64_t> dimensions;
  std::vector<Bytes> offsets;
  /// The size and the alignment that it has in C#.
  std::vector<Extent> extents;
  /// This tells a BitStorage from the others of its struct.
  int storage = 0;
  /// The parts of a BitField, from its lowest bits on, and whether its top bit is a sign.
  std::vector<BitSlice> slices;
  bool isSigned = false;

  bool takesRoom() const { return kind != Kind::BitField && kind != Kind::Unsized; }
};

struct StructPlan {
  std::vector<const Record*> records;
  std::vector<MemberPlan> members;
  /// The arguments of StructLayout. The numbers are 0 where they are not stated.
  bool isExplicit = false;
  Bytes pack = 0;
  Bytes size = 0;
  std::vector<Bytes> alignments;
  /// A call that takes it by value passes it as C does.
  bool travelsAsInC = false;

  /// Lists the structs without a name that it holds, each once. In `struct { ... } a, b;` both have one type.
  std::vector<const StructPlan*> nestedPlans() const {
    std::vector<const StructPlan*> plans;
    for (const MemberPlan& member : members) {
      if (member.element.nested != nullptr) addOnce(plans, member.element.nested);
    }
    return plans;
  }
};

struct EnumeratorPlan {
  const CConstant* constant = nullptr;
  /// The platforms that have it.
  Group group;
};

struct EnumPlan {
  std::string_view underlying;
  Bytes size = 0;
  bool isSigned = false;
  std::vector<EnumeratorPlan> members;
};

/// Why one declaration cannot serve a group.
struct Obstacle {
  enum class Kind : std::uint8_t {
    /// The type is complete, or can be exported, on only some platforms.
    Availability,
    MissingField,
    FieldOrder,
    FieldSize,
    FieldType,
    Length,
    HeldType,
    Bits,
    BitSign,
    Placement,
    EnumSize,
    EnumValue,
  };

  Kind kind = Kind::Placement;
  /// The field, the enumerator or the held type.
  std::string subject;
  /// What differs, on each platform.
  std::vector<std::string> values;
};

/// What a C type becomes on one group of platforms.
struct Variant {
  enum class State : std::uint8_t { Declared, Opaque, LeftOut, Unproven };

  const HeaderType* type = nullptr;
  Group group;
  State state = State::Declared;
  /// This is set for LeftOut and Unproven.
  std::string whyLeftOut;
  const StructPlan* layout = nullptr;
  EnumPlan enumeration;
  /// The namespace of its group, inside the file's. It is empty where one declaration serves.
  std::string nameSpace;

  bool isWritten() const { return state == State::Declared || state == State::Opaque; }
};

/// Gives what `read` finds in each item, such as the type of a field on each platform.
template <typename T, typename Read>
auto eachOf(const std::vector<T>& items, Read read) {
  std::vector<std::decay_t<std::invoke_result_t<Read, const T&>>> results;
  results.reserve(items.size());
  for (const T& item : items) results.push_back(std::invoke(read, item));
  return results;
}

/// Tells whether `read` finds the same in all items.
template <typename T, typename Read = std::identity>
bool agree(const std::vector<T>& items, Read read = {}) {
  return std::ranges::all_of(items,
                             [&](const T& item) { return std::invoke(read, item) == std::invoke(read, items[0]); });
}

}  // namespace clrlayout::native::cs
