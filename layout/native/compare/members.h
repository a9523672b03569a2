#pragma once

#include <string_view>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// A C# field as native code sees it: `count` elements of one form. A fixed buffer is an array of its elements.
struct Member {
  const FieldLayout* field = nullptr;
  /// As the user wrote it.
  std::string_view name;
  Bytes offset = 0;
  Bytes elementSize = 0;
  std::int64_t count = 1;
  bool isArray = false;
  Form form = Form::Integer;
  /// What each element is in C#, without an enum's name.
  const TypeRef* element = nullptr;
  /// Set for a Record, unless it has no fields to show, as a VARIANT does not.
  const TypeLayout* nested = nullptr;

  Bytes size() const { return elementSize * count; }
  Bytes end() const { return offset + size(); }
};

/// A `char`, an array of them, or a string that is stored inline.
bool isText(const Member& member);

/// A pointer, a string, a delegate and the like. Not `nint`, which may be any number.
bool isSurelyPointer(const Member& member);

/// In declaration order. The type has a layout in this view.
std::vector<Member> membersOf(const TypeLayout& type, LayoutView view);

/// Whether the runtime has `CLong` and `CULong`.
bool hasCLong(Runtime runtime);

/// The layout to compare or export for a type that no P/Invoke mentions.
LayoutView defaultViewOf(const TypeLayout& type);

/// Why the type cannot go to native code in this view, or nothing.
std::string whyNoLayout(const TypeLayout& type, LayoutView view);

/// A selected type with the P/Invokes of its program.
struct ProgramTypes {
  const ProgramView* program = nullptr;
  std::vector<const TypeLayout*> types;
  NativeUses uses;
};

/// The snapshot's types, by program and platform.
std::vector<ProgramTypes> typesByProgram(const Snapshot& snapshot);

/// The views in which a type crosses, or else its default one. Never empty.
std::vector<LayoutView> viewsOf(const TypeLayout& type, const NativeUses& uses);

}  // namespace clrlayout::native
