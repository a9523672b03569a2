#pragma once

#include <string_view>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// A C# field as native code sees it: `count` elements of one form. A fixed buffer is an array of its elements.
struct Member {
  const FieldLayout* field = nullptr;
  /// The name as the user wrote it, which for a backing field is that of its property.
  std::string_view name;
  Bytes offset = 0;
  Bytes elementSize = 0;
  std::int64_t count = 1;
  bool isArray = false;
  Form form = Form::Integer;
  /// The C# type of each element. For an enum it is the underlying type.
  const TypeRef* element = nullptr;
  /// The struct that each element of a Record is. It is null for one without fields to compare, such as a VARIANT.
  const TypeLayout* nested = nullptr;

  Bytes size() const { return elementSize * count; }
  Bytes end() const { return offset + size(); }
};

/// Tells whether a member is a `char`, an array of them, or a string that is stored inline.
bool isText(const Member& member);

/// Tells whether a member is a delegate or a function pointer.
bool isCallback(const Member& member);

Member memberOf(const FieldLayout& field, const TypeLayout& owner, LayoutView view);

/// Lists the members in declaration order. The type must have a layout in this view.
std::vector<Member> membersOf(const TypeLayout& type, LayoutView view);

/// Chooses the layout to compare or export for a type that no P/Invoke mentions.
LayoutView defaultViewOf(const TypeLayout& type);

/// Says why the type cannot go to native code in this view, or gives nothing if it can.
std::string whyNoLayout(const TypeLayout& type, LayoutView view);

/// The selected types of one program on one platform, and how that program's P/Invokes use types.
struct ProgramTypes {
  const ProgramView* program = nullptr;
  std::vector<const TypeLayout*> types;
  NativeUses uses;
};

/// Groups the snapshot's types by program and platform.
std::vector<ProgramTypes> typesByProgram(const Snapshot& snapshot);

/// Lists the views in which a type crosses into native code, or else its default one.
std::vector<LayoutView> viewsOf(const TypeLayout& type, const NativeUses& uses);

}  // namespace clrlayout::native
