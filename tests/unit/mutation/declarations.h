#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/platform/platform.h"

/// The mutation test's own picture of a C struct and of its binding. Nothing here is shared with the comparer.
namespace clrlayout::mutation {

/// A C type that has no fields, and the C# type that binds it.
struct Scalar {
  enum class Kind : std::uint8_t { Integer, Float, Pointer };
  /// Where the C# type can stand. Each allows less than the one before.
  enum class Use : std::uint8_t { FixedBuffer, Array, Field, MarshaledField, Reference };
  static constexpr Bytes kSizeOfPointer = -1;
  static constexpr Bytes kSizeOfLong = -2;

  std::string_view c;
  std::string_view csharp;
  Bytes size = 0;
  Kind kind = Kind::Integer;
  Use use = Use::FixedBuffer;
  std::string_view attribute;

  Bytes sizeOn(Target target) const;
};

std::span<const Scalar> allScalars();
const Scalar& scalarCalled(std::string_view cName);
const Scalar& unsignedOfSize(Bytes size);

/// How C# spells an array. A Run is one field for each element, and Text is a ByValTStr.
enum class ArrayForm : std::uint8_t { FixedBuffer, InlineArray, ByValArray, Run, Text };

struct Field {
  /// A C field and the C# field that binds it have one identity, whatever their names. That of a field inside a struct
  /// is the sum of those on the way to it, so `max.x` and a flattened `MaxX` are the same. The bit-fields of one unit
  /// share theirs with the integer that holds them.
  std::uint64_t identity = 0;
  /// This is empty for an anonymous member.
  std::string name;
  /// If this is null, the type is the aggregate with the index `nested`.
  const Scalar* scalar = nullptr;
  std::size_t nested = 0;
  /// This is 0 unless the field is an array.
  int length = 0;
  ArrayForm arrayForm = ArrayForm::FixedBuffer;
  int bitWidth = 0;
  /// Where the generator means the field to be. Only an Explicit struct states it.
  Bytes offset = 0;
  bool isFiller = false;
  bool isPrivate = false;
  /// The C# name is a spelling of the C name, so that a reader can tell which field is meant.
  bool keepsName = false;
  /// So many C fields, from this one on, have one type, and C# may gather them in a struct.
  std::size_t groupLength = 0;
};

/// A struct or union.
struct Aggregate {
  /// This follows the name of the outermost struct, as `_part2` does in `case7_part2`.
  std::string suffix;
  std::vector<Field> fields;
  bool isUnion = false;
  bool isExplicit = false;
  /// C defines it where it is used, and it has no tag.
  bool isInPlace = false;
  /// The names of its fields occur elsewhere too, so a flattened field needs its parent's name as well.
  bool repeatsNames = false;
  Bytes pack = 0;
  /// What the generator means these to be.
  Bytes size = 0;
  Bytes alignment = 1;
};

/// The first is the struct to be compared.
using Declarations = std::vector<Aggregate>;

struct Pair {
  Declarations c;
  Declarations csharp;
};

/// Both give the declarations of a struct whose name holds `number`, with the types that it needs.
std::string cSourceOf(const Declarations& types, std::size_t number);
std::string csharpSourceOf(const Declarations& types, std::size_t number);

/// The names of the first aggregate. Those of the others begin with them.
std::string cNameOf(std::size_t number);
std::string csharpNameOf(std::size_t number);

/// What the sources need before them.
extern const std::string_view kCPrelude;
extern const std::string_view kCSharpPrelude;

/// Gives the same numbers for a seed with every standard library, which the distributions do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t identity() { return engine_(); }
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  bool percent(std::size_t chance) { return below(100) < chance; }
  const auto& pick(const auto& items) { return items[below(std::size(items))]; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace clrlayout::mutation
