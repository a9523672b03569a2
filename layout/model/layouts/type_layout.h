#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

struct TypeLayout;

enum class FieldCategory : std::uint8_t {
  /// A number, bool, char, enum, pointer or function pointer.
  Scalar,
  Reference,
  ByRef,
  Struct,
};

/// What a marshaled field, or each element of an inline one, is to native code.
enum class NativeForm : std::uint8_t { Integer, Float, Pointer, Struct };

struct FieldLayout {
  const FieldDecl* decl = nullptr;
  /// The type that declares it: the one laid out, or a base.
  const TypeDecl* owner = nullptr;
  /// With type arguments put in.
  const TypeRef* type = nullptr;
  /// From the first byte of instance data. The field of an inline array or fixed buffer is the first element.
  Bytes offset = 0;
  Bytes size = 0;
  /// What its place had to be a multiple of, after Pack.
  Bytes alignment = 1;
  /// In managed memory.
  FieldCategory category = FieldCategory::Scalar;
  /// The type that is stored inline: a struct, or in a marshaled layout also a class or an array's element. Null for
  /// enums, and where a marshaled struct turns into something else, as DateTime does.
  const TypeLayout* nested = nullptr;
  /// Marshaled layouts only. `elementCount` is above 1 for ByValArray and ByValTStr.
  NativeForm nativeForm = NativeForm::Integer;
  std::int64_t elementCount = 1;
};

/// One arrangement of a type's fields: in managed memory, or marshaled.
struct Layout {
  Bytes size = 0;
  Bytes alignment = 1;
  /// What the runtime really ran, which is not always what was declared.
  LayoutKind algorithm = LayoutKind::Auto;
  /// In declaration order, those of bases first.
  std::vector<FieldLayout> fields;
  /// How often the one field repeats: the length of an inline array or fixed buffer, else 1.
  std::int64_t repeat = 1;
};

/// A reason, and the field (outermost first, through nested structs) that it comes down to, if any.
struct Cause {
  /// Static text that follows the field's name, or stands alone without a field: "is a reference".
  std::string_view reason;
  std::vector<const FieldDecl*> path;
};

/// "Header.Name is a reference"
std::string toString(const Cause& cause);

struct LayoutError {
  enum class Kind : std::uint8_t { LoadFailure, Unresolved };

  Kind kind = Kind::Unresolved;
  std::string message;
  /// The field to blame, else the type.
  SourceLocation location;
  std::string fix;
  /// The type whose own fault this is, where it only spread to this one.
  const TypeLayout* origin = nullptr;
  /// The name that was not found, where that is the cause, here or in `origin`.
  const TypeRef* missing = nullptr;
};

/// What one object costs, in the order of its parts. `total` is what the allocator charges.
struct HeapLayout {
  /// The sync block word and the type pointer.
  Bytes header = 0;
  Bytes typePointer = 0;
  /// An array's or string's length and bounds, with their padding.
  Bytes lengths = 0;
  /// Fields or elements, and a string's terminator.
  Bytes data = 0;
  /// Up to the heap's granularity or the smallest object.
  Bytes rounding = 0;
  Bytes total = 0;
};

enum class Shape : std::uint8_t { Struct, Class, Enum, Array, String };

/// Everything about one type on one platform. The engine that made it owns it.
struct TypeLayout {
  const TypeRef* type = nullptr;
  Platform platform;
  Shape shape = Shape::Struct;
  /// Null unless `type` is Named.
  const TypeDefinition* definition = nullptr;
  /// Null for a class that derives from `object`, and for everything else.
  const TypeLayout* base = nullptr;

  /// Exactly one of these two is set.
  std::optional<Layout> managed;
  std::optional<LayoutError> error;

  /// One instance or box. Absent for a ref struct.
  std::optional<HeapLayout> heap;
  /// Arrays and strings: how many elements, and the size of each.
  std::int64_t length = 0;
  Bytes elementSize = 0;

  /// As `Marshal.SizeOf(Type)` and `Marshal.OffsetOf` report it. Where they throw, `notMarshalable` says why; where
  /// they would crash or depend on load order, `marshaledUnknown` does.
  std::optional<Layout> marshaled;
  std::optional<Cause> notMarshalable;
  std::optional<Cause> marshaledUnknown;
  /// The native layout that this type has as a field, where that exists although `marshaled` does not: a generic
  /// struct, say.
  std::optional<Layout> marshaledAsField;

  /// Absent for a blittable type.
  std::optional<Cause> notBlittable;
  /// Set where Sequential was declared and the runtime uses auto layout all the same.
  std::optional<Cause> reordered;
  /// Set where a known defect of the runtime puts one field on top of another. The layout shows the overlap.
  std::optional<LayoutError> defect;

  bool hasReferences = false;
  /// Holds a `Vector<T>`, whose width the processor decides.
  bool dependsOnVectorWidth = false;

  bool isValueType() const { return shape == Shape::Struct || shape == Shape::Enum; }

  /// The figure that people mean by its size: a value's own bytes, or an object's cost on the heap.
  Bytes leadingSize() const { return isValueType() || !heap ? managed->size : heap->total; }

  const Layout* nativeLayout() const {
    if (marshaled) return &*marshaled;
    return marshaledAsField ? &*marshaledAsField : nullptr;
  }
};

/// Chooses between a type's two layouts: the one that the marshaler copies it to, and the one in managed memory.
enum class LayoutView : std::uint8_t { Marshaled, Managed };

/// Gives null where the type has no such layout.
const Layout* layoutIn(const TypeLayout& type, LayoutView view);

std::string_view nameOf(LayoutView view);
std::string_view nameOf(Shape shape);
std::string_view nameOf(LayoutError::Kind kind);

/// The same size, alignment and fields (name, offset, size). Nested types are not compared.
bool sameLayout(const Layout& a, const Layout& b);

/// The same managed and marshaled layouts and the same kind of error, to any depth. Heap sizes are not compared.
bool sameLayout(const TypeLayout& a, const TypeLayout& b);

}  // namespace clrlayout
