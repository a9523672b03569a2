#pragma once

#include <string>

#include "layout/native/compare/explain/remedy.h"
#include "layout/repair/fields/field_site.h"
#include "layout/repair/fields/new_names.h"

namespace clrlayout::repair {

/// A field's new type, as it is to be written.
struct FieldForm {
  std::string type;
  /// The length of a fixed buffer, or 0.
  std::int64_t fixedLength = 0;
  /// The arguments of its `[MarshalAs]`, if it needs one.
  std::string marshalAs;
  /// What `type` is, if it is a new nested struct: "a new [InlineArray(4)] struct of Point".
  std::string nestedStruct;

  /// Spells the field without its modifiers, for a description: "'fixed byte name[16]'".
  std::string describe(std::string_view name) const;
};

/// Where a field stands, as far as that limits its form.
struct FieldPlace {
  std::string_view name;
  Access access = Access::Public;
  bool allowsFixedBuffer = true;
};

/// Chooses the nearest form to `remedy.declaration` that compiles there, and adds what it needs to the editor's change:
/// using directives, `unsafe` and a nested struct. The declaration is of a kind that has an element.
FieldForm chooseFieldForm(Editor& editor, NewNames& names, const native::Remedy& remedy, const FieldPlace& place);

}  // namespace clrlayout::repair
