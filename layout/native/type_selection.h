#pragma once

#include <unordered_set>

#include "layout/native/compare/members.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// Tells which of a program's enums, classes and interfaces have their members checked: all, unless `--type` names
/// some.
class TypeSelection {
 public:
  TypeSelection(const ProgramTypes& program, const CrosscheckOptions& options) : hasAll_(!options.namedTypesOnly) {
    if (hasAll_) return;
    for (const TypeLayout* type : program.types) named_.insert(type->type->decl);
  }

  bool has(const TypeDecl& decl) const { return hasAll_ || named_.contains(&decl); }

 private:
  bool hasAll_;
  std::unordered_set<const TypeDecl*> named_;
};

}  // namespace clrlayout::native
