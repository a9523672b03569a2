#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "layout/model/layouts/cause.h"
#include "layout/model/layouts/layout_error.h"
#include "layout/model/type_decl.h"
#include "layout/support/boxed.h"

namespace clrlayout {

struct TypeLayout;

/// How a field is stored in managed memory.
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
  /// The type that declares the field, which is the one laid out or one of its bases.
  const TypeDecl* owner = nullptr;
  /// The field's type, with the type arguments put in.
  const TypeRef* type = nullptr;
  /// Counts from the first byte of instance data. The field of an inline array or fixed buffer is its first element.
  Bytes offset = 0;
  Bytes size = 0;
  /// What the offset had to be a multiple of, after Pack was applied.
  Bytes alignment = 1;
  FieldCategory category = FieldCategory::Scalar;
  /// The type that is stored inline: a struct, or in a marshaled layout also a class or an array's element. It is null
  /// for an enum, and where a marshaled struct turns into something else, as DateTime does.
  const TypeLayout* nested = nullptr;

  // The rest is set in marshaled layouts only.

  NativeForm nativeForm = NativeForm::Integer;
  /// What the marshaler really makes of the field on this platform, whether or not a MarshalAs says so. It is absent
  /// for a field that cannot be marshaled. Spellings that give the same bytes give the same value:
  ///
  /// - A number or an enum has the form of its own type, such as I4 for `int`. A pointer or a handle is SysInt.
  /// - A bool is Bool, U1 or VariantBool. A char is U1 (ANSI) or U2 (UTF-16). A DateTime is R8.
  /// - A string pointer is LPStr, LPUTF8Str, LPWStr, BStr, AnsiBStr or HString. Where ANSI means UTF-8, as on Unix,
  ///   it is LPUTF8Str and never LPStr.
  /// - Any struct or class that is stored inline is Struct, and so is a VARIANT.
  std::optional<UnmanagedType> marshaledAs;
  /// The same for each character of a ByValTStr, and for each element of a ByValArray.
  std::optional<UnmanagedType> elementMarshaledAs;
  /// The SizeConst of a ByValArray or ByValTStr, and otherwise 1.
  std::int64_t elementCount = 1;
};

/// One arrangement of a type's fields, either in managed memory or marshaled.
struct Layout {
  Bytes size = 0;
  Bytes alignment = 1;
  /// The algorithm that the runtime really ran, which is not always the one that was declared.
  LayoutKind algorithm = LayoutKind::Auto;
  /// The fields are in declaration order, with those of bases first.
  std::vector<FieldLayout> fields;
  /// The length of an inline array or fixed buffer, whose one field repeats so often. It is 1 for any other type.
  std::int64_t repeat = 1;
  /// The padding after the last element of an inline array, which only Mono has.
  Bytes tail = 0;

  /// Gives the distance from one element to the next, which is the whole size unless the field repeats.
  Bytes stride() const { return (size - tail) / repeat; }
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
  /// What is added to reach the heap's granularity, or the size of the smallest object.
  Bytes rounding = 0;
  Bytes total = 0;
};

enum class Shape : std::uint8_t { Struct, Class, Enum, Array, String };

/// Everything about one type on one platform. The engine that made it owns it. A large input has hundreds of thousands
/// of these, so what few types have is boxed.
struct TypeLayout {
  const TypeRef* type = nullptr;
  Platform platform;
  Shape shape = Shape::Struct;
  /// This is null unless `type` is Named.
  const TypeDefinition* definition = nullptr;
  /// The base class. It is null where that is `object`, and for anything but a class.
  const TypeLayout* base = nullptr;

  /// Exactly one of these two is set.
  std::optional<Layout> managed;
  Boxed<LayoutError> error;

  /// The cost of one instance or box. A ref struct has none, because it cannot be on the heap.
  std::optional<HeapLayout> heap;
  /// For an array or a string, these give the number of elements and the size of each.
  std::int64_t length = 0;
  Bytes elementSize = 0;

  /// The layout that `Marshal.SizeOf(Type)` and `Marshal.OffsetOf` report. Where they throw, `notMarshalable` says
  /// why. Where they would crash or depend on load order, `marshaledUnknown` does.
  std::optional<Layout> marshaled;
  Boxed<Cause> notMarshalable;
  Boxed<Cause> marshaledUnknown;
  /// The native layout that this type has as a field, where that exists although `marshaled` does not: a generic
  /// struct, say.
  Boxed<Layout> marshaledAsField;

  /// Says why the marshaler must convert the type. It is absent for a blittable type.
  std::optional<Cause> notBlittable;
  /// This is set where Sequential was declared and the runtime uses auto layout all the same.
  Boxed<Cause> reordered;
  /// This is set where a known defect of the runtime puts one field on top of another. The layout shows the overlap.
  Boxed<LayoutError> defect;

  bool hasReferences = false;
  /// The type holds a `Vector<T>`, whose width the processor decides.
  bool dependsOnVectorWidth = false;

  bool isValueType() const { return shape == Shape::Struct || shape == Shape::Enum; }

  /// Gives the figure that people mean by its size: a value's own bytes, or an object's cost on the heap.
  Bytes leadingSize() const { return isValueType() || !heap ? managed->size : heap->total; }

  /// Gives the layout that native code sees, alone or as a field, or null if there is none.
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

/// Compares the size, the alignment, and each field's name, offset and size. Nested types are not compared.
bool sameLayout(const Layout& a, const Layout& b);

/// Compares the managed and marshaled layouts and the kind of error, to any depth. Heap sizes are not compared.
bool sameLayout(const TypeLayout& a, const TypeLayout& b);

}  // namespace clrlayout
