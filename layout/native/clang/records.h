#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// What Clang makes of C or C++ code on one target, as plain data. The Clang part includes nothing else of ours.
namespace clrlayout::native {

struct Place {
  /// This is empty for what the compiler itself declares.
  std::string file;
  int line = 0;
  int column = 0;
};

/// What kind of thing a value is, whatever its size.
enum class Form : std::uint8_t { Void, Integer, Float, Pointer, Record };

/// What decides the size of a number. A fix uses it to choose a C# type that is right on other targets too.
enum class Width : std::uint8_t { Fixed, Bool, Enum, WideChar, Long, Pointer };

struct Record;

/// A type without its typedefs. Arrays of any rank, vectors and complex numbers are `count` elements.
struct CType {
  /// The type as the header writes it, with its typedefs.
  std::string spelling;
  Form form = Form::Void;
  Width width = Width::Fixed;
  bool isSigned = false;
  bool isArray = false;
  /// This is 0 for a flexible array member.
  std::int64_t count = 1;
  std::int64_t elementSize = 0;
  std::int64_t alignment = 1;
  /// The struct or union that each element is, if it is one.
  const Record* record = nullptr;
  /// What a pointer or a reference leads to.
  const CType* pointee = nullptr;
  /// Says why the real compiler's layout may be another, as where a stand-in header declares the type. It is usually
  /// empty.
  std::string whyUncertain;

  std::int64_t size() const { return count * elementSize; }
};

struct CField {
  /// This is empty for an anonymous struct or union, and for a base class.
  std::string name;
  const CType* type = nullptr;
  /// For a bit-field, these two cover the bytes that hold any of its bits.
  std::int64_t offset = 0;
  std::int64_t size = 0;
  /// This is 0 unless the field is a bit-field.
  int bitWidth = 0;
  Place place;
};

/// A struct, union or class.
struct Record {
  /// The name of its first typedef, or else its tag, with namespaces. It is empty if there is neither.
  std::string name;
  bool isUnion = false;
  /// This is false for `struct S;`, whose fields the headers do not give.
  bool isComplete = true;
  std::int64_t size = 0;
  std::int64_t alignment = 1;
  /// What `#pragma pack` or `packed` limits the alignment of its fields to, or 0.
  std::int64_t pack = 0;
  /// These are sorted by offset, and include base classes and the pointers to virtual tables.
  std::vector<CField> fields;
  /// How deep records nest in it.
  int depth = 0;
  /// As in CType. A record takes it over from any of its fields.
  std::string whyUncertain;
  Place place;
};

/// A tag or a typedef.
struct CName {
  /// The name has its namespaces and enclosing classes, as in "gfx::Mesh::Part".
  std::string name;
  const CType* type = nullptr;
  bool isInSystemHeader = false;
  Place place;
};

struct CFunction {
  std::string name;
  const CType* result = nullptr;
  std::vector<const CType*> parameters;
};

}  // namespace clrlayout::native
