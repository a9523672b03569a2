#pragma once

#include <set>
#include <string>
#include <string_view>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/clang/records.h"

namespace clrlayout::repair {

/// Names the new members of one type.
class NewNames {
 public:
  /// The type comes from C# source. `record` is the C type that has the fields which it binds.
  NewNames(const TypeLayout& type, const native::Record& record);

  /// Gives the name that a C field gets by the type's own convention, with `@` before a keyword.
  std::string forField(std::string_view nativeName);
  /// Gives `NameBuffer` for the field `name`.
  std::string forBuffer(std::string_view fieldName);
  /// Adds underscores to `name` if some member has it already.
  std::string unused(std::string_view name);

 private:
  enum class Casing : std::uint8_t { AsInC, Pascal, Camel };

  const TypeDecl& type_;
  Casing casing_ = Casing::AsInC;
  /// What stands before each name in C#, such as `_` or `m_`.
  std::string prefix_;
  /// The fields leave out C's prefix, as `Size` does for `st_size`.
  bool dropsPrefix_ = false;
  std::set<std::string, std::less<>> taken_;
};

}  // namespace clrlayout::repair
