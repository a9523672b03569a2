// States what holds for every finished type, on every runtime. Each exception is a real oddity of some runtime.

#include <algorithm>
#include <bit>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

bool hasFieldsInside(const Layout& layout) {
  return std::ranges::all_of(layout.fields, [&](const FieldLayout& field) {
    return field.offset >= 0 && field.size >= 0 && field.offset + field.size <= layout.size;
  });
}

bool isPowerOfTwo(Bytes alignment) {
  return alignment > 0 && std::has_single_bit(static_cast<std::uint64_t>(alignment));
}

void checkManagedResult(const MethodTable& type) {
  const Layout& layout = *type.managed;
  // The back-fill defect reserves too little room, and the size of `Vector<T>` does not follow from its fields.
  invariant(hasFieldsInside(layout) || type.defect || isProcessorVector(*type.type),
            "every managed field lies inside its type");
  // An Auto inline array of three bytes is aligned to 3.
  invariant(isPowerOfTwo(layout.alignment) || (layout.algorithm == LayoutKind::Auto && layout.alignment > 0),
            "a managed alignment is a power of two");
  invariant(!type.hasReferences || !type.isBlittable(), "a type with references is not blittable");
  invariant(!type.heap || type.heap->rounding >= 0, "an object has room for its parts");
}

void checkMarshaledResult(const MethodTable& type) {
  invariant(type.marshaled.has_value() + type.notMarshalable.has_value() + type.marshaledUnknown.has_value() == 1,
            "a type has a marshaled layout, or else one reason why it has none");
  const Layout* layout = type.nativeLayout();
  if (layout == nullptr) return;
  // A blittable Explicit class reports offsets that count its base twice, and may report a size that counts it once.
  invariant(hasFieldsInside(*layout) || type.base != nullptr || isProcessorVector(*type.type),
            "every marshaled field lies inside its type");
  invariant(isPowerOfTwo(layout->alignment), "a marshaled alignment is a power of two");
}

}  // namespace

void checkResult(const MethodTable& type) {
  checkManagedResult(type);
  checkMarshaledResult(type);
}

}  // namespace clrlayout::engine
