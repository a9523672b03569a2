#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "layout/engine/loader/c_style_layout.h"
#include "layout/engine/marshaler_traits.h"
#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

class ClassLoader;
struct MethodTable;
struct NativeField;

/// Which structs may hold a generic struct that is instantiated over them, as in `struct S { Tag<S> tag; }`. Each
/// enumerator allows more than the one before it.
enum class SelfReference : std::uint8_t { None, NonGenericStructs, AllStructs };

/// What the shared stages need to know of a platform. Each family fills this in, and names its sources where it does.
struct RuntimeTraits {
  Bytes pointerSize = 8;
  /// The size of `Vector<T>` on a usual processor.
  Bytes vectorWidth = 16;
  /// If this is not set, `Vector<T>` is as large as its fields on every processor.
  bool sizesVectorByProcessor = true;
  /// How the allocator rounds the size of an object, including its header.
  SizeRounding allocation;
  Bytes largestArrayElement = std::numeric_limits<Bytes>::max();

  // Which declarations load.

  bool hasRefFields = false;
  bool hasInlineArrays = false;
  bool hasExtendedLayout = false;
  bool refusesSizedInlineArrays = true;
  /// A generic type cannot be Explicit even if it has no fields.
  bool refusesFieldlessExplicitGenerics = true;
  /// A struct with [ExtendedLayout] must have a field, and a static one will do.
  bool countsStaticsOfExtendedLayouts = false;
  /// An Auto struct that has a Size and no fields is read as Sequential.
  bool sizesEmptyAutoStructs = false;

  // What is loaded together with a type.

  bool loadsTypeArguments = true;
  /// Otherwise the struct in a field need only have a layout, whatever becomes of its type arguments and static fields.
  bool loadsFieldTypes = true;
  /// The structs in static fields must be laid out before the type that declares them.
  bool loadsStaticsEarly = false;
  SelfReference selfReference = SelfReference::None;
  /// A struct needs its type arguments laid out first, so a cycle through those fails.
  bool refusesLoadCycles = true;

  // How fields are marshaled.

  MarshalerTraits marshaler;
  /// ANSI text is UTF-8, and not in a code page of Windows.
  bool ansiIsUtf8 = true;
  bool marshalsFunctionPointers = true;
  /// A decimal keeps the type that holds it from being blittable.
  bool convertsDecimals = true;
  /// Instantiations that differ only in reference-type arguments have one native layout between them.
  bool sharesNativeLayouts = false;
  /// `CharSet.Auto` on a type means UTF-16 on every system, whatever it means on a P/Invoke.
  bool autoFieldsAreUnicode = false;
};

/// Fills in what follows from the target alone.
void applyTarget(RuntimeTraits& traits, Target target);

/// Everything in which the families of runtimes differ. Each family is a folder that implements this interface, and the
/// stages in loader/ and marshaling/ never ask which one they run on. A model has no state that changes.
class RuntimeModel {
 public:
  explicit RuntimeModel(const RuntimeTraits& given) : traits(given) {}
  RuntimeModel(const RuntimeModel&) = delete;
  RuntimeModel& operator=(const RuntimeModel&) = delete;
  virtual ~RuntimeModel() = default;

  const RuntimeTraits traits;

  /// Stage 1. Gets a type whose own fields have their sizes and natural alignments, and whose blittability is known.
  /// Sets the fields' offsets and the managed size, alignment and algorithm, or else an error.
  virtual void placeFields(MethodTable& type, ClassLoader& loader) const = 0;

  /// Stage 3, first half. Decides what each of the type's own fields becomes in native memory. Gives nothing if the
  /// native layout does not depend on that.
  virtual std::vector<NativeField> marshalFields(const MethodTable& type, ClassLoader& loader) const = 0;

  /// Stage 3, second half, which runs once the base and the types that `fields` store inline have their native
  /// layouts. Gives the type its native layout, or the reason why it has none.
  virtual void placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const = 0;

  /// Gives the cost of an instance, box, array or string that has `data` bytes of fields or elements.
  virtual HeapLayout heapOf(const TypeLayout& type, Bytes data) const = 0;

  /// Tells whether the field's offset depends on where it is declared, and not only on what it is.
  virtual bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const = 0;

  /// Tells how the managed size of a type that is not Explicit followed from the end of its last field.
  virtual SizeRounding sizeRoundingOf(const TypeLayout& type) const = 0;

  /// Tells why the default `Equals` of a struct goes field by field. Gives nothing if it compares the raw bytes.
  virtual std::optional<Cause> whyEqualsComparesFields(const TypeLayout& type) const = 0;
};

const RuntimeModel& modelOf(Platform platform);

}  // namespace clrlayout::engine
