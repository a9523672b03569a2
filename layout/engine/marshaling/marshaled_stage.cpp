// Stage 3 gives a type the layout that Marshal.SizeOf, Marshal.OffsetOf and P/Invoke use. Fields keep their declared
// order there, even where managed memory has another. (A blittable type is the exception: it is not converted, so it
// reports its managed layout.) Take
//
//     struct Entry { bool isSet; string name; [MarshalAs(ByValArray, SizeConst = 3)] short[] codes; }
//
// which on a 64-bit target is `name@0 codes@8 isSet@16` in managed memory. There are three steps:
//
//  1. The model turns each field into a NativeField: a 4-byte BOOL, a pointer to text, and three 2-byte integers.
//     See coreclr/field_marshaler.cpp.
//  2. The base, and each type that a NativeField stores inline, go through this stage. Unlike in stage 1, those can be
//     classes and the elements of arrays.
//  3. The model places the NativeFields as C would: `isSet@0 name@8 codes@16`, 24 bytes. See coreclr/native_layout.cpp.
//
// pin:MarshaledOrder

#include <vector>

#include "layout/engine/loader/stages.h"
#include "layout/engine/marshaling/native_field.h"
#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

class MarshaledStage {
 public:
  explicit MarshaledStage(ClassLoader& loader) : loader_(loader) {}

  /// Returns every unfinished type that either of the type's layouts points to, so that no result leads to one.
  std::vector<MethodTable*> begin(MethodTable& type) {
    invariant(type.managedStage == Progress::Done && type.managed && !type.error,
              "only a type with a managed layout is marshaled");
    std::vector<NativeField>& natives = pending_.emplace_back();
    if (type.definition != nullptr) natives = loader_.model.marshalFields(type, loader_);
    const std::span<const FieldLayout> fields = type.ownFields();
    invariant(natives.empty() || natives.size() == fields.size(), "a model marshals all the fields or none");

    std::vector<MethodTable*> needs;
    const auto need = [&](const TypeLayout* part) {
      if (part != nullptr && static_cast<const MethodTable*>(part)->marshaledStage != Progress::Done) {
        needs.push_back(&loader_.tableOf(part->type));
      }
    };
    need(type.base);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      need(fields[i].nested);
      if (!natives.empty() && natives[i].inlined != fields[i].nested) need(natives[i].inlined);
    }
    return needs;
  }

  void finish(MethodTable& type) {
    if (type.definition != nullptr) {
      loader_.model.placeNativeFields(type, pending_.back());
    } else if (type.shape == Shape::Struct) {
      // A value without a definition is a primitive or a pointer.
      const Bytes size = marshalScalar(*type.type, std::nullopt, CharSet::Ansi, loader_.traits).size;
      type.marshaled = Layout{.size = size, .alignment = size, .algorithm = LayoutKind::Sequential};
    } else {
      type.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
    }
    pending_.pop_back();
    measureInstance(type, loader_.model);
    checkResult(type);
    loader_.finished.push_back(&type);
  }

 private:
  ClassLoader& loader_;
  /// Holds the NativeFields of each type that is begun and not finished, with the innermost type last.
  std::vector<std::vector<NativeField>> pending_;
};

}  // namespace

void layOutMarshaled(MethodTable& type, ClassLoader& loader) {
  invariant(type.loadStage == Progress::Done, "a type is marshaled only after its load check");
  MarshaledStage stage(loader);
  inDependencyOrder(
      type, &MethodTable::marshaledStage, [&](MethodTable& next) { return stage.begin(next); },
      [&](MethodTable& next) { stage.finish(next); });
}

}  // namespace clrlayout::engine
