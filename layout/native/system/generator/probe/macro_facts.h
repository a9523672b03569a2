#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Preprocessor.h>

#include "layout/native/system/generator/probe/fact.h"

namespace clrlayout::probe {

/// Finds the macros that the headers of a translation unit leave defined, and which of the compiler's own headers they
/// include. The main file must end in `closingLines()`. There it expands each macro, and gives the parser a constant
/// for each that may be a number, whose value `addFacts` reads afterwards.
class MacroFacts final : public clang::PPCallbacks {
 public:
  /// The preprocessor owns the result. Macros whose names begin with one of `ignored` are left out.
  static MacroFacts& attach(clang::Preprocessor& preprocessor, std::vector<std::string> ignored);
  static std::string closingLines();

  void addFacts(const clang::ASTContext& context, std::vector<Fact>& facts);

 private:
  MacroFacts(clang::Preprocessor& preprocessor, std::vector<std::string> ignored)
      : preprocessor_(preprocessor), ignored_(std::move(ignored)) {}

  class ClosingPragma;
  void expandAll(clang::SourceLocation location);

  void InclusionDirective(clang::SourceLocation hash, const clang::Token&, llvm::StringRef name, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef,
                          const clang::Module*, bool, clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override;
  void Defined(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange) override;
  void If(clang::SourceLocation, clang::SourceRange, ConditionValueKind) override;
  void Ifdef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override;
  void Ifndef(clang::SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override;
  void Elif(clang::SourceLocation, clang::SourceRange, ConditionValueKind, clang::SourceLocation) override;
  void Endif(clang::SourceLocation, clang::SourceLocation) override;

  using Names = std::vector<const clang::IdentifierInfo*>;

  clang::Preprocessor& preprocessor_;
  std::vector<std::string> ignored_;
  std::vector<Fact> facts_;
  /// The names that the condition being read has asked about, and those of each open conditional.
  Names asked_;
  std::vector<Names> conditionals_;
  /// The definitions under a conditional that asks about their own name, so that the user's definition would stand.
  llvm::DenseSet<const clang::MacroInfo*> defaults_;
};

}  // namespace clrlayout::probe
