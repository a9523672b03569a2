// IL2CPP's native layout. A type that needs converting gets a twin, a second C++ struct whose name ends in
// `_marshaled_pinvoke`. P/Invokes pass that, and Marshal.SizeOf gives its size. A blittable struct is its own twin.
//
// Marshal.OffsetOf does not look at the twin. It estimates from the managed offsets, and so may differ from what native
// code sees. Source: Marshal::SizeOf and Marshal::OffsetOf in icalls/mscorlib/System.Runtime.InteropServices.

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/il2cpp/cpp_struct.h"
#include "layout/engine/il2cpp/il2cpp.h"
#include "layout/engine/marshaling/native_layout_builder.h"

namespace clrlayout::engine {
namespace {

/// The twin of a class derives from that of its base, but not from an object's header. Most targets take C++03's
/// definition of plain old data, which rules out any base. Apple's Arm64 and WebAssembly take C++11's, which allows
/// bases as long as one class has all the fields. Source: getTailPaddingUseRules in Clang's TargetCXXABI.h.
bool isTwinPod(const MethodTable& type) {
  const TargetInfo& target = infoOf(type.platform.target);
  const bool takesCpp11 =
      target.architecture == Architecture::Wasm || (target.isApple() && target.architecture == Architecture::Arm64);
  const std::vector<FieldLayout>& fields = type.managed->fields;
  return type.base == nullptr || (takesCpp11 && (fields.empty() || fields.front().owner == fields.back().owner));
}

/// These have a native size that does not follow from their fields.
bool isMarshaledAsPointer(const TypeRef& type) {
  const ClassRole role = roleOf(type);
  return role == ClassRole::Delegate || role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle ||
         isFramework(type, "System.Runtime.InteropServices.HandleRef");
}

}  // namespace

void Il2Cpp::placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const {
  using Kind = NativeObstacle::Kind;
  if (isMarshaledAsPointer(*type.type)) {
    type.obstacle = NativeObstacle{Kind::Unknown, {Cause::Reason::UnsettledOnIl2Cpp, {}}};
    type.marshaledUnknown = type.obstacle->cause;
    return;
  }
  if (!type.hasLayout()) {
    type.obstacle = NativeObstacle{Kind::Throws, {Cause::Reason::AutoLayout, {}}};
    type.notMarshalable = type.obstacle->cause;
    return;
  }
  NativeLayoutBuilder builder(type, Kind::Unknown);
  for (std::size_t i = 0; i < fields.size(); ++i) builder.add(type.ownFields()[i], fields[i]);

  const TypeDefinition& definition = *type.definition;
  CppStruct twin{.pack = definition.pack,
                 .size = definition.size,
                 .mayIgnorePack = !type.isValueType() || type.decl().isGeneric(),
                 .mayIgnoreSize = !definition.fields.empty() &&
                                  (type.hasReferences || (definition.pack != 0 && !isSizedExplicit(definition)))};
  if (const Layout* base = builder.baseLayout()) {
    twin.start = startAfterBase(*base, isTwinPod(*type.parent()), type.platform.target);
    twin.baseAlignment = base->alignment;
  }
  std::optional<CStyleExtent> extent = placeCppStruct(type, builder.ownFields(), twin);
  // It is not known which of the two the `alignas` follows, if the twin's fields are aligned otherwise than the type's.
  if (isSizedExplicit(definition) &&
      alignmentOfExplicitFields(type, builder.ownFields()) != type.info.alignmentAsField) {
    extent.reset();
  }
  if (!extent && !type.obstacle) type.obstacle = NativeObstacle{Kind::Unknown, {Cause::Reason::UnsettledOnIl2Cpp, {}}};
  const CStyleExtent placed = extent.value_or(CStyleExtent{});
  publishNativeLayout(type, builder.finish({std::max<Bytes>(placed.size, 1), placed.alignment}));
}

}  // namespace clrlayout::engine
