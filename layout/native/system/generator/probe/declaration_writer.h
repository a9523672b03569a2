#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>

#include <set>
#include <string>
#include <vector>

namespace clrlayout::probe {

/// Writes one declaration from Clang's tree, on one line, with only what decides a layout or a call. Macros are
/// expanded, constants are evaluated, and equal declarations of different systems come out equal.
///
/// `extern int puts(const char *__restrict __s) __THROW __nonnull((1));` becomes `int puts(const char *__s);`.
class DeclarationWriter {
 public:
  explicit DeclarationWriter(const clang::ASTContext& context) : context_(context) {}

  /// Takes a typedef, a function, a variable, or the definition of a record or an enum.
  std::string write(const clang::NamedDecl& decl);

  /// The keys of what the text mentions, or holds by value.
  const std::set<std::string>& needs() const { return needs_; }

  /// This is false if the text has a type that cannot be written, such as a template's.
  bool isWhole() const { return isWhole_; }

 private:
  /// What belongs to the next function type on the way in.
  struct Call {
    std::string convention;
    std::vector<std::string> parameterNames;
  };

  std::string declare(clang::QualType type, const std::string& inner, Call call = {});
  std::string declareFunction(const clang::FunctionType& type, const std::string& inner, const Call& call);
  std::string baseName(const clang::Type& type);
  std::string tagName(const clang::TagDecl& decl);
  std::string recordBody(const clang::RecordDecl& decl);
  std::string virtualMethods(const clang::CXXRecordDecl& decl);
  std::string field(const clang::FieldDecl& decl);
  std::string typedefOf(const clang::TypedefNameDecl& decl);
  void needComplete(clang::QualType type);
  static Call callOf(const clang::TypeSourceInfo& written);

  /// Puts `#pragma pack` around `write()` where the record that it defines, if any, needs another packing.
  std::string withPacking(const clang::TagDecl* defined, llvm::function_ref<std::string()> write);

  const clang::ASTContext& context_;
  const clang::NamedDecl* subject_ = nullptr;
  std::set<std::string> needs_;
  unsigned packing_ = 0;
  bool isWhole_ = true;
};

/// Gives the key of a record's or an enum's definition, which is empty for a nameless record without a typedef.
std::string keyOf(const clang::TagDecl& decl);

}  // namespace clrlayout::probe
