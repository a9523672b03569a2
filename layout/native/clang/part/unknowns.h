#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/TypeLoc.h>

#include "layout/native/clang/part/unknown_code.h"

namespace clrlayout::native {

/// Tells what unknown thing a declaration's layout rests on. That is so if it lies in unknown code, or if it holds,
/// measures or names a declaration that does. With `std::string` unknown, so are `enum { N = sizeof(std::string) }` and
/// `struct S { char room[N]; }`, but not `struct P { std::string *name; }`.
///
/// Every function gives the name of that thing, or nothing.
class Unknowns {
 public:
  explicit Unknowns(const UnknownCode& code) : code_(code) {}

  std::string_view behind(const clang::Decl* decl);
  std::string_view behind(const clang::Stmt* code);

 private:
  std::string_view behindParts(const clang::Decl& decl);
  std::string_view behindTag(const clang::TagDecl& decl);
  std::string_view behind(const clang::TypeSourceInfo* type);
  std::string_view behind(clang::TypeLoc type);
  std::string_view behindOneLevel(clang::TypeLoc type);
  std::string_view behindName(const clang::DeclRefExpr& name);
  std::string_view behind(clang::NestedNameSpecifierLoc scope);
  std::string_view behind(const clang::TemplateArgumentLoc& argument);

  const UnknownCode& code_;
  llvm::DenseMap<const clang::Decl*, std::string_view> known_;
};

}  // namespace clrlayout::native
