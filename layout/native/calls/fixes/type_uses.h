#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "layout/native/calls/fixes/signature_change.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::native {

/// A parameter, result or field, by the file and offset of its member's name. It is the same on all platforms.
using UsePlace = std::tuple<std::string_view, std::uint32_t, Slot>;

/// A value inside a function pointer counts as the one that holds the function pointer.
UsePlace usePlaceOf(const SignatureSite& site, Slot slot);

/// Knows where each of the user's types stands in a signature or in a type with a native layout. Those are the places
/// that a change of the type would reach.
class TypeUses {
 public:
  explicit TypeUses(const Snapshot& snapshot);

  /// Gives each place with the name of its member.
  const std::map<UsePlace, std::string>& of(const TypeDecl& type) { return uses_[type.fullName]; }

 private:
  void addType(const TypeDecl& decl);
  void addSignature(const Signature& signature, SourceLocation location, std::string_view name);
  void addUse(const TypeRef& type, const UsePlace& place, std::string_view name);

  std::map<std::string_view, std::map<UsePlace, std::string>> uses_;
  TypeTable& types_;
};

}  // namespace clrlayout::native
