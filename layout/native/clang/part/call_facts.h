#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Preprocessor.h>

#include "layout/native/clang/records.h"

/// What decides how a function is found and called, beyond the layouts of its types.
namespace clrlayout::native {

/// Sets the convention, and whether there is a prototype.
void readCallingFacts(const clang::FunctionType& type, CFunction& function);

/// Sets the linkage and the symbol, as all the declarations of the function together decide them.
void readExportFacts(const clang::FunctionDecl& decl, CFunction& function);

/// Sets what the layout of `type`, whose innermost element is `element`, does not tell.
void readPassingFacts(clang::QualType type, clang::QualType element, const clang::ASTContext& context, CType& result);

void readPassingFacts(const clang::RecordDecl& definition, Record& record);

/// Tells whether a macro takes arguments, or is another name for a function. Other macros say nothing of what a library
/// exports: an OpenGL loader makes `glClear` the name of a variable, and the system's library has the function.
bool standsForFunction(const clang::MacroInfo& macro, clang::Preprocessor& preprocessor,
                       const clang::ASTContext& context);

/// Gives the name that an object-like macro stands for, if it is just one name.
std::string aliasOf(const clang::MacroInfo& macro);

/// Tells whether the macro's header has its name in code that an `#if` left out.
bool isNamedInSkippedCode(llvm::StringRef name, const clang::MacroInfo& macro, const clang::Preprocessor& preprocessor);

}  // namespace clrlayout::native
