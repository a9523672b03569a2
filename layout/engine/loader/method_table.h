#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "layout/engine/loader/c_style_layout.h"
#include "layout/engine/loader/errors.h"
#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

/// How far one stage has got with a type. To meet a type that is only Begun is to have found a cycle.
enum class Progress : std::uint8_t { NotBegun, Begun, Done };

/// Tells why a type or a field has no native layout. The kinds go from the mildest to the worst.
struct NativeObstacle {
  enum class Kind : std::uint8_t {
    /// A field cannot be marshaled. It counts as one byte, and types that nest this one do not notice.
    BadField,
    /// The runtime's answer cannot be predicted, for this type and for those that nest it.
    Unknown,
    /// Working the layout out throws, for this type and for those that nest it.
    Throws,
  };

  Kind kind = Kind::BadField;
  Cause cause;
};

/// What a runtime remembers of a type beyond its layout, because the layout of a derived class or of
/// an enclosing type depends on it. CoreCLR keeps most of this in its EEClassLayoutInfo.
struct LayoutInfo {
  /// The outcome of the C-style calculation over the managed fields, with a size of at least 1. For an Explicit type
  /// this is not the final size.
  CStyleExtent managedExtent;
  /// The native size and alignment that a derived class continues from. A blittable class reports others.
  CStyleExtent nativeExtent;
  /// The C-style calculation came to 0 bytes before that was raised to 1.
  bool isZeroSized = false;
  /// The type qualifies for sequential layout in managed memory, whether or not it is blittable.
  bool isManagedSequential = false;
  /// On Arm32, the type holds an 8-byte field and must really be aligned to 8.
  bool requiresAlign8 = false;
  bool isOrHoldsAutoLayout = false;
  /// IL2CPP may write an `alignas` on a field of this type, and on the fields inside it. See il2cpp/cpp_struct.cpp.
  std::uint8_t alignmentAsField = 1;
  std::uint8_t largestAlignas = 1;
  /// A base or a struct field, at any depth, is in another assembly.
  bool dependsOnOtherAssembly = false;
  /// .NET Framework on x86 takes this struct for the one integer in it. See netframework/word_structs.cpp.
  bool isWord = false;
  /// Its marshaler does so too.
  bool isMarshaledAsWord = false;
  /// On Mono, the type holds a `ref` at some depth, and one to a reference.
  bool holdsRefs = false;
  bool holdsRefsToReferences = false;
};

/// The engine's record of one type, which is named after its counterpart in the runtime. It is the public result
/// together with the state that the stages keep.
struct MethodTable : TypeLayout {
  Progress managedStage = Progress::NotBegun;
  Progress loadStage = Progress::NotBegun;
  Progress marshaledStage = Progress::NotBegun;
  /// While the load check runs, this is the type's place on its stack.
  std::size_t loadIndex = 0;

  /// The length of the longest chain of bases and struct fields below this type.
  int depth = 0;
  /// The same for the types that are marshaled inline.
  int nativeDepth = 0;
  /// How many of the managed fields come from base classes.
  std::size_t inheritedFields = 0;

  LayoutInfo info;
  /// The worst obstacle among the fields and the base. If there is a layout despite it, that is `marshaledAsField`.
  Boxed<NativeObstacle> obstacle;

  /// Some failures do not reach the types that hold a struct, which still need its layout. The error then goes into
  /// this second table, which answers for the type itself.
  MethodTable* refusal = nullptr;

  MethodTable& orRefusal() { return refusal != nullptr ? *refusal : *this; }
  const TypeDecl& decl() const { return *type->decl; }
  bool isBlittable() const { return !notBlittable; }
  /// Tells whether the type is declared anything but Auto, which the runtime calls having layout.
  bool hasLayout() const { return definition != nullptr && definition->layout != LayoutKind::Auto; }
  const MethodTable* parent() const { return static_cast<const MethodTable*>(base); }

  std::span<FieldLayout> ownFields() { return std::span(managed->fields).subspan(inheritedFields); }
  std::span<const FieldLayout> ownFields() const { return std::span(managed->fields).subspan(inheritedFields); }
};

/// Gives the struct that a field holds. The cast is safe because every TypeLayout is made as a MethodTable.
inline const MethodTable& nestedIn(const FieldLayout& field) {
  return *static_cast<const MethodTable*>(field.nested);
}

inline bool holdsReferences(const FieldLayout& field) {
  return field.category == FieldCategory::Reference ||
         (field.category == FieldCategory::Struct && field.nested->hasReferences);
}

/// Gives `type` this error in place of its layout, unless it has one already. An error that has no location gets the
/// type's.
void fail(MethodTable& type, LayoutError error);

/// Does the same with the error that `errorOf` makes.
template <typename... Arguments>
void fail(MethodTable& type, Failure reason, const FieldDecl* field = nullptr, const Arguments&... arguments) {
  if (!type.error) fail(type, errorOf(reason, field, arguments...));
}

inline bool failsToLoad(const TypeLayout& type) {
  return type.error && type.error->kind == LayoutError::Kind::LoadFailure;
}

}  // namespace clrlayout::engine
