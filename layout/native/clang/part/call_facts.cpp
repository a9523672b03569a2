#include "layout/native/clang/part/call_facts.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace clrlayout::native {
namespace {

CConvention conventionOf(const clang::FunctionType& type) {
  if (type.getHasRegParm()) return CConvention::Other;
  switch (type.getCallConv()) {
    case clang::CC_C: return CConvention::Cdecl;
    case clang::CC_X86StdCall: return CConvention::StdCall;
    case clang::CC_X86FastCall: return CConvention::FastCall;
    case clang::CC_X86ThisCall: return CConvention::ThisCall;
    default: return CConvention::Other;
  }
}

/// C's `inline` promises a definition elsewhere, and so do these attributes in C++.
bool mayBeDefinedElsewhere(const clang::FunctionDecl& decl) {
  return !decl.getASTContext().getLangOpts().CPlusPlus || decl.hasAttr<clang::GNUInlineAttr>() ||
         decl.hasAttr<clang::DLLImportAttr>() || decl.hasAttr<clang::DLLExportAttr>() ||
         decl.hasAttr<clang::VisibilityAttr>();
}

CLinkage linkageOf(const clang::FunctionDecl& decl) {
  if (!decl.isExternallyVisible()) return CLinkage::Static;
  if (decl.isInlined() && !mayBeDefinedElsewhere(decl)) return CLinkage::Inline;
  return decl.isExternC() || decl.hasAttr<clang::AsmLabelAttr>() ? CLinkage::C : CLinkage::Mangled;
}

bool namesVaList(clang::QualType type, const clang::ASTContext& context) {
  if (const auto* decayed = llvm::dyn_cast<clang::DecayedType>(type.getTypePtr())) type = decayed->getOriginalType();
  // The canonical type rules out nearly all, so that long chains of typedefs are not walked again.
  if (!context.hasSameUnqualifiedType(type, context.getBuiltinVaListType())) return false;
  for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
       alias = alias->desugar()->getAs<clang::TypedefType>()) {
    if (alias->getDecl() == context.getBuiltinVaListDecl()) return true;
  }
  return false;
}

/// This is the rule under "Return values" in Microsoft's description of the x64 calling convention.
bool isPodForMicrosoft(const clang::CXXRecordDecl& decl) {
  const auto isUserProvided = [](const clang::CXXConstructorDecl* each) { return each->isUserProvided(); };
  const bool cannotBeAssigned = decl.needsImplicitCopyAssignment() && !decl.hasSimpleCopyAssignment();
  return !decl.hasProtectedFields() && !decl.hasPrivateFields() && decl.getNumBases() == 0 && !decl.isPolymorphic() &&
         !decl.hasNonTrivialCopyAssignment() && !cannotBeAssigned && !decl.hasNonTrivialDestructor() &&
         std::none_of(decl.ctor_begin(), decl.ctor_end(), isUserProvided);
}

}  // namespace

void readCallingFacts(const clang::FunctionType& type, CFunction& function) {
  function.convention = conventionOf(type);
  function.hasPrototype = llvm::isa<clang::FunctionProtoType>(type);
}

void readExportFacts(const clang::FunctionDecl& decl, CFunction& function) {
  const clang::FunctionDecl& latest = *decl.getMostRecentDecl();
  function.linkage = linkageOf(latest);
  function.isInNamespace = !latest.getDeclContext()->getRedeclContext()->isTranslationUnit();
  function.symbol = function.name;
  if (const auto* label = latest.getAttr<clang::AsmLabelAttr>()) {
    // A label spells out the underscore that the compiler, and `dlsym`, put before other names.
    llvm::StringRef symbol = label->getLabel();
    symbol.consume_front(decl.getASTContext().getTargetInfo().getUserLabelPrefix());
    function.symbol = symbol.str();
  }
}

void readPassingFacts(clang::QualType type, clang::QualType element, const clang::ASTContext& context, CType& result) {
  const clang::QualType inArrays = context.getBaseElementType(type);
  result.isConst = inArrays.isConstQualified();
  result.isVector = inArrays->isVectorType();
  result.isComplex = inArrays->isAnyComplexType();
  result.isReference = element->isReferenceType();
  result.isMemberPointer = element->isMemberPointerType();
  result.isVaList = namesVaList(type, context);
}

void readPassingFacts(const clang::RecordDecl& definition, Record& record) {
  const clang::ASTRecordLayout& layout = definition.getASTContext().getASTRecordLayout(&definition);
  record.fieldAlignment = layout.getUnadjustedAlignment().getQuantity();
  record.requiredAlignment = layout.getRequiredAlignment().getQuantity();
  const auto isLeftOut = [&](const clang::FieldDecl* field) {
    return field->isUnnamedBitField() || field->isZeroSize(definition.getASTContext());
  };
  record.hasFieldsLeftOut = std::any_of(definition.field_begin(), definition.field_end(), isLeftOut);
  record.isNonTrivial = !definition.canPassInRegisters();
  const auto* asClass = llvm::dyn_cast<clang::CXXRecordDecl>(&definition);
  record.isNonPod = asClass != nullptr && !isPodForMicrosoft(*asClass);
}

bool standsForFunction(const clang::MacroInfo& macro, clang::Preprocessor& preprocessor,
                       const clang::ASTContext& context) {
  const std::string alias = aliasOf(macro);
  if (alias.empty()) return macro.isFunctionLike();
  const clang::IdentifierInfo* name = preprocessor.getIdentifierInfo(alias);
  const clang::MacroInfo* next = preprocessor.getMacroInfo(name);
  return (next != nullptr && next->isFunctionLike()) ||
         context.getTranslationUnitDecl()->lookup(name).find_first<clang::FunctionDecl>() != nullptr;
}

bool isNamedInSkippedCode(llvm::StringRef name, const clang::MacroInfo& macro,
                          const clang::Preprocessor& preprocessor) {
  // If the macro was never expanded, any code that has its name was skipped.
  if (macro.isUsed()) return false;
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  const clang::FileID file = sources.getFileID(macro.getDefinitionLoc());
  clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor.getLangOpts());
  clang::Token token;
  bool isInDirective = false;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.isAtStartOfLine()) isInDirective = token.is(clang::tok::hash);
    if (!isInDirective && token.is(clang::tok::raw_identifier) && token.getRawIdentifier() == name) return true;
  }
  return false;
}

std::string aliasOf(const clang::MacroInfo& macro) {
  if (macro.isFunctionLike() || macro.getNumTokens() != 1) return {};
  const clang::IdentifierInfo* name = macro.getReplacementToken(0).getIdentifierInfo();
  return name == nullptr ? "" : name->getName().str();
}

}  // namespace clrlayout::native
