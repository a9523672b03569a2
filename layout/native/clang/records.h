#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// What Clang makes of C or C++ code on one target, as plain data. The Clang part includes nothing else of ours.
namespace clrlayout::native {

struct Place {
  /// Empty for what the compiler itself declares.
  std::string file;
  int line = 0;
  int column = 0;
};

enum class Form : std::uint8_t { Void, Integer, Float, Pointer, Record };

/// What decides the size of a number.
enum class Width : std::uint8_t { Fixed, Bool, Enum, WideChar, Long, Pointer };

struct Record;

/// A type without its typedefs. Arrays of any rank, vectors and complex numbers are `count` elements.
struct CType {
  /// As the header writes it.
  std::string spelling;
  Form form = Form::Void;
  Width width = Width::Fixed;
  bool isSigned = false;
  bool isArray = false;
  /// 0 for a flexible array member.
  std::int64_t count = 1;
  std::int64_t elementSize = 0;
  std::int64_t alignment = 1;
  const Record* record = nullptr;
  /// Of a pointer or a reference.
  const CType* pointee = nullptr;
  /// Why its layout cannot be vouched for, if so.
  std::string doubt;

  std::int64_t size() const { return count * elementSize; }
};

struct CField {
  /// Empty for an anonymous struct or union, and for a base class.
  std::string name;
  const CType* type = nullptr;
  /// For a bit-field, the bytes that hold any of its bits.
  std::int64_t offset = 0;
  std::int64_t size = 0;
  /// 0 unless it is a bit-field.
  int bitWidth = 0;
  Place place;
};

/// A struct, union or class.
struct Record {
  /// Its first typedef, else its tag, with namespaces. Empty if it has neither.
  std::string name;
  bool isUnion = false;
  /// False where the headers only declare it.
  bool isComplete = true;
  std::int64_t size = 0;
  std::int64_t alignment = 1;
  /// What `#pragma pack` or `packed` limits the alignment of its fields to, or 0.
  std::int64_t pack = 0;
  /// With bases and the pointers to virtual tables, by offset.
  std::vector<CField> fields;
  /// How deep records nest in it.
  int depth = 0;
  std::string doubt;
  Place place;
};

/// A tag or a typedef.
struct CName {
  /// With namespaces and enclosing classes: "gfx::Mesh::Part".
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
