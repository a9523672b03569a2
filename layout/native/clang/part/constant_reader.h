#pragma once

#include <clang/AST/ASTContext.h>

#include <optional>

#include "layout/native/clang/interface.h"
#include "layout/native/clang/part/unknowns.h"

namespace clrlayout::native {

/// Gives the value of a constant expression that is an integer, or a pointer that was cast from one.
std::optional<CInteger> integerValueOf(const clang::Expr& expression, const clang::ASTContext& context);

/// Copies enumerators, and `const` variables with a known integer value, into a unit.
class ConstantReader {
 public:
  ConstantReader(const clang::ASTContext& context, Unknowns& unknowns, const ParseRequest& request, Unit& unit)
      : context_(context), unknowns_(unknowns), request_(request), unit_(unit) {}

  /// Passes over declarations of other kinds.
  void read(const clang::Decl& decl);

  /// Gives null for a type that is no enum, and where the request wants no constants.
  const CScope* enumOf(clang::QualType type);

 private:
  const CScope* readEnum(const clang::EnumDecl& decl);
  void readVariable(const clang::VarDecl& decl);
  CScope& scopeOf(const clang::NamedDecl& decl);
  void add(const clang::NamedDecl& decl, std::optional<CInteger> value, CScope* scope);

  const clang::ASTContext& context_;
  Unknowns& unknowns_;
  const ParseRequest& request_;
  Unit& unit_;
  llvm::DenseMap<const clang::Decl*, CScope*> scopes_;
};

}  // namespace clrlayout::native
