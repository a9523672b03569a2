#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/model/type_pattern.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// Applies the user's mappings to what has no layout: enums, their members, `const` fields and COM interfaces.
class DeclarationMap {
 public:
  /// Without a target, every mapping counts.
  DeclarationMap(std::span<const TypeMapping> mappings, std::optional<Target> target);

  struct Answer {
    const TypeMapping* mapping = nullptr;
    /// The C name, with the text of any `*` put in.
    std::string nativeName;
    /// The mapping is for just this declaration, so it is worth a report if the headers lack the name.
    bool isSpelledOut = false;
  };

  /// Lists the mappings that mean a type, in order.
  std::vector<Answer> find(const TypeDecl& type) const;
  /// A member needs its type before it, as in `Status.Failed=SHELF_ERROR` and `OpenFlags.*=O_*`.
  std::vector<Answer> find(const TypeDecl& owner, std::string_view member) const;

 private:
  std::vector<Answer> search(const std::string& fullName, std::string_view name, bool isMember) const;

  std::vector<std::pair<const TypeMapping*, TypePattern>> mappings_;
};

}  // namespace clrlayout::native
