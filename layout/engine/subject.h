#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "layout/engine/loader/errors.h"
#include "layout/engine/rules.h"
#include "layout/engine/sequential_layout.h"
#include "layout/model/layouts/type_layout.h"

namespace clrlayout::engine {

enum class Progress : std::uint8_t { NotBegun, Begun, Done };

/// Why a type's native layout is not simply there.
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

/// A type that the engine works on: the result, and what else the runtime remembers of a type.
/// It passes through three stages: the managed layout, the load checks, the marshaled layout.
struct Subject : TypeLayout {
  Progress managedProgress = Progress::NotBegun;
  Progress loadProgress = Progress::NotBegun;
  Progress nativeProgress = Progress::NotBegun;
  /// While the load checks run: its place on their stack.
  std::size_t loadIndex = 0;

  /// The longest chain of bases and struct fields below it, and of types that are marshaled inline.
  int depth = 0;
  int nativeDepth = 0;
  std::size_t inheritedFields = 0;
  /// The size by the C-style calculation, which also runs for an Explicit type, and may for a reordered one.
  Bytes cStyleSize = 0;
  Bytes cStyleAlignment = 1;
  /// That calculation came to 0, before it was raised to 1.
  bool isEmptyLayout = false;
  /// Sequential in managed memory by `SequentialRule`, blittable or not.
  bool isPlainSequential = false;
  /// See `Rules::unwrapsWordStructs`. A generic or a MarshalAs inside keeps it from being marshaled so.
  bool isWord = false;
  bool isMarshaledAsWord = false;
  bool needsEightByteAlignment = false;
  bool isOrHoldsAutoStruct = false;
  bool dependsOnOtherAssembly = false;

  /// The native size and alignment that a derived class continues from. A blittable class reports others.
  CStyleExtent nativeExtent;
  /// The worst one that its fields and base have. The layout is then in `marshaledAsField`, if there is one.
  std::optional<NativeObstacle> obstacle;

  const TypeDecl& decl() const { return *type->decl; }
  bool isValueType() const { return shape == Shape::Struct || shape == Shape::Enum; }
  bool isBlittable() const { return !notBlittable; }
  /// Declared Sequential, Explicit or extended.
  bool hasLayout() const { return definition != nullptr && definition->layout != LayoutKind::Auto; }
  const Subject* baseSubject() const { return static_cast<const Subject*>(base); }

  std::span<FieldLayout> ownFields() { return std::span(managed->fields).subspan(inheritedFields); }
  std::span<const FieldLayout> ownFields() const { return std::span(managed->fields).subspan(inheritedFields); }
};

/// Every TypeLayout that the engine makes is a Subject.
inline const Subject& nestedIn(const FieldLayout& field) {
  return *static_cast<const Subject*>(field.nested);
}

inline bool holdsReferences(const FieldLayout& field) {
  return field.category == FieldCategory::Reference ||
         (field.category == FieldCategory::Struct && field.nested->hasReferences);
}

/// Gives `subject` this error in place of its layout, unless it has one already. Without a location, the type's is
/// used.
void fail(Subject& subject, LayoutError error);

template <typename... Arguments>
void fail(Subject& subject, Failure reason, const FieldDecl* field = nullptr, const Arguments&... arguments) {
  if (!subject.error) fail(subject, errorOf(reason, field, arguments...));
}

/// The size of a field that is not a struct. `type` is not an enum.
Bytes sizeOfSimple(const TypeRef& type, const Rules& rules);

/// What the runtime aligns Vector128, Int128 and their kin to, whatever their fields. 0 for any other type.
Bytes forcedAlignment(const TypeRef& type, const Rules& rules);

/// The size of a char in a type with this CharSet.
Bytes charSizeOf(CharSet charSet, const Rules& rules);

}  // namespace clrlayout::engine
