#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native {

/// How to write a C# field so that it matches a C field.
struct Declaration {
  enum class Kind : std::uint8_t {
    /// These five declare the field anew, as one `element` or as `count` of them.
    Single,
    FixedBuffer,
    InlineArray,
    ByValArray,
    Fields,
    /// The rest keep the field's type. This one marks it with `marshalAs`.
    MarshalAs,
    /// The string is stored inline, with `count` characters.
    InlineText,
    /// The SizeConst becomes `count`.
    SizeConst,
    /// The struct gets `charSet`, and the field a SizeConst of `count` unless that is 0.
    CharSet,
    /// The field's enum gets `element` as its underlying type.
    EnumBase,
  };

  Kind kind = Kind::Single;
  /// A C# type. It is empty for a struct that the binding has yet to declare.
  std::string element;
  std::int64_t count = 0;
  UnmanagedType marshalAs = UnmanagedType::U1;
  CharSet charSet = CharSet::Ansi;
  /// The field is the first element of a flexible array member.
  bool isFirstElement = false;
};

/// A change to one C# type that removes one difference.
struct Remedy {
  enum class Kind : std::uint8_t {
    None,
    /// `field`, and the `others` with it, give way to `declaration`.
    Retype,
    /// `declaration` goes before `field`, or else at the end, as `name`. AddRest adds all later C fields too.
    Add,
    AddRest,
    Remove,
    /// The field may be the binding's own, so it is left to the user.
    Waive,
    /// `field` goes before the one of `others`, or else to the end.
    Move,
    Swap,
    /// These four take `number`. A Pack of 0 is none.
    SetOffset,
    SetPack,
    SetSize,
    PadBefore,
    MakeSequential,
    MakeUnion,
    CoverBits,
  };

  Kind kind = Kind::None;
  /// The type to change, which may be nested in the compared one.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  const FieldLayout* field = nullptr;
  std::vector<const FieldLayout*> others;
  Bytes number = 0;
  std::string name;

  /// The C field to follow, and the names that lead to it from the compared record, by which other targets find it.
  const CField* nativeField = nullptr;
  std::vector<std::string> nativePath;
  /// Only one element of that field is meant.
  bool isElement = false;
  /// The type of the C# field's elements is right as it is.
  bool keepsElement = false;
  /// No field that is right depends on the struct's CharSet.
  bool mayChangeCharSet = false;
  /// Nor does one depend on the underlying type of the field's enum.
  bool mayChangeEnum = true;

  Declaration declaration;
  /// The change does not suit every checked target, so the type needs a declaration for each group of them.
  bool breaksOtherTargets = false;
};

}  // namespace clrlayout::native
