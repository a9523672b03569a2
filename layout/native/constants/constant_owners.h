#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/native/compare/members.h"
#include "layout/native/pairing/name_index.h"

namespace clrlayout::native {

/// An enum, or a type with `const` fields.
struct ConstantOwner {
  const TypeDecl* decl = nullptr;
  std::vector<ConstantDecl> constants;
};

std::vector<ConstantOwner> constantOwnersOf(Module& module);

/// What a program's P/Invokes and compared structs tell about its enums and classes on one platform.
class BindingEvidence {
 public:
  BindingEvidence(const ProgramTypes& program, const NameIndex& names, std::span<const Comparison> comparisons);

  /// Tells whether an enum is in a call of a declared function or in a compared struct.
  bool crosses(const TypeDecl& decl) const { return places_.contains(&decl); }
  /// Tells whether a type crosses, has a C struct, declares P/Invokes, or lies directly in a type that does.
  bool isPartOfBinding(const TypeDecl& decl) const;
  /// Lists the C enums that stand in the places of a C# enum.
  std::span<const CScope* const> enumsInPlacesOf(const TypeDecl& decl) const;
  /// The first words of the declared functions, such as "git".
  const std::unordered_set<std::string>& libraryWords() const { return libraryWords_; }

 private:
  void readCall(const Signature& ours, const CFunction& theirs, bool isCallback);
  void readFields(const Comparison& comparison);
  void meet(const TypeRef& ours, const CType* theirs);

  std::unordered_map<const TypeDecl*, std::vector<const CScope*>> places_;
  std::unordered_set<const TypeDecl*> bindings_;
  std::unordered_set<std::string> libraryWords_;
};

}  // namespace clrlayout::native
