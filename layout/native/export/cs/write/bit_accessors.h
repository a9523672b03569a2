#pragma once

#include "layout/native/export/cs/write/code_text.h"
#include "layout/native/export/cs/write/file_context.h"

namespace clrlayout::native::cs {

/// A private field that holds bits.
struct StorageField {
  std::string name;
  /// As in Element.
  std::string_view number;
};

/// Writes the `get` and `set` of a bit-field whose property has this type. `storage` is by the members' numbers.
Lines accessorsOf(const MemberPlan& bitField, const std::string& type, const std::map<int, StorageField>& storage,
                  FileContext& file);

}  // namespace clrlayout::native::cs
