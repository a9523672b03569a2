#include "layout/native/clang/part/constant_reader.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>

#include "layout/native/clang/part/places.h"

namespace clrlayout::native {
namespace {

std::optional<CInteger> integerOf(const llvm::APSInt& value) {
  constexpr unsigned kWidest = 64;
  if ((value.isSigned() ? value.getSignificantBits() : value.getActiveBits()) > kWidest) return std::nullopt;
  return CInteger{static_cast<std::int64_t>(value.extOrTrunc(kWidest).getZExtValue()),
                  static_cast<int>(std::min(value.getBitWidth(), kWidest)), value.isSigned()};
}

}  // namespace

std::optional<CInteger> integerValueOf(const clang::Expr& expression, const clang::ASTContext& context) {
  if (expression.containsErrors() || expression.isValueDependent()) return std::nullopt;
  const clang::QualType type = expression.getType();
  clang::Expr::EvalResult result;
  if ((!type->isIntegralOrEnumerationType() && !type->isPointerType()) ||
      !expression.EvaluateAsRValue(result, context, true) || result.HasSideEffects) {
    return std::nullopt;
  }
  if (result.Val.isInt()) return integerOf(result.Val.getInt());
  // The address of a variable or a string has a base, and only the linker knows it.
  if (!result.Val.isLValue() || result.Val.getLValueBase()) return std::nullopt;
  // A pointer counts as signed, as `(HANDLE)-1` is written.
  return integerOf(llvm::APSInt::get(result.Val.getLValueOffset().getQuantity())
                       .extOrTrunc(static_cast<std::uint32_t>(context.getTypeSize(type))));
}

void ConstantReader::read(const clang::Decl& decl) {
  if (const auto* asEnum = llvm::dyn_cast<clang::EnumDecl>(&decl)) readEnum(*asEnum);
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) readVariable(*variable);
}

const CScope* ConstantReader::enumOf(clang::QualType type) {
  const auto* asEnum = type->getAs<clang::EnumType>();
  return asEnum != nullptr ? readEnum(*asEnum->getDecl()) : nullptr;
}

const CScope* ConstantReader::readEnum(const clang::EnumDecl& decl) {
  const clang::EnumDecl* definition = decl.getDefinition();
  // `enum Kind : int;` is a whole type, though it has no members.
  if (definition == nullptr && decl.isFixed()) definition = decl.getCanonicalDecl();
  if (!request_.wanted.isConstant || definition == nullptr) return nullptr;
  if (const CScope* known = scopes_.lookup(definition->getCanonicalDecl())) return known;
  // C++ classes declare their integer constants as `enum { kLimit = 8 };` too.
  const auto* around = llvm::dyn_cast<clang::RecordDecl>(definition->getDeclContext());
  const bool isInClass = around != nullptr && context_.getLangOpts().CPlusPlus;
  const bool belongsToClass = isInClass && !definition->hasNameForLinkage();
  CScope& scope = belongsToClass ? scopeOf(*around) : scopeOf(*definition);
  scopes_[definition->getCanonicalDecl()] = &scope;
  scope.hidesNames = isInClass || definition->isScoped();
  if (!belongsToClass) {
    scope.size = context_.getTypeSizeInChars(definition->getIntegerType()).getQuantity();
    scope.isSigned = definition->getIntegerType()->isSignedIntegerType();
    scope.place = placeAt(definition->getLocation(), context_.getSourceManager());
    scope.comment = commentOn(*definition, request_);
  }
  for (const clang::EnumConstantDecl* enumerator : definition->enumerators())
    add(*enumerator, integerOf(enumerator->getInitVal()), &scope);
  return &scope;
}

void ConstantReader::readVariable(const clang::VarDecl& decl) {
  if (!request_.wanted.isConstant || decl.getIdentifier() == nullptr || decl.getInit() == nullptr ||
      !decl.getType().isConstQualified() || llvm::isa<clang::VarTemplateSpecializationDecl>(decl)) {
    return;
  }
  const std::optional<CInteger> value = integerValueOf(*decl.getInit(), context_);
  if (!value) return;
  const auto* around = llvm::dyn_cast<clang::RecordDecl>(decl.getDeclContext());
  CScope* scope = around != nullptr ? &scopeOf(*around) : nullptr;
  if (scope != nullptr) scope->hidesNames = true;
  add(decl, value, scope);
}

CScope& ConstantReader::scopeOf(const clang::NamedDecl& decl) {
  CScope*& scope = scopes_[decl.getCanonicalDecl()];
  if (scope != nullptr) return *scope;
  scope = &unit_.scopes.emplace_back();
  scope->isInSystemHeader = isInSystemHeader(decl.getLocation(), context_.getSourceManager(), request_);
  const clang::NamedDecl* named = &decl;
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl); tag != nullptr && decl.getIdentifier() == nullptr)
    named = tag->getTypedefNameForAnonDecl();
  if (named != nullptr)
    scope->name = context_.getLangOpts().CPlusPlus ? named->getQualifiedNameAsString() : named->getName().str();
  return *scope;
}

void ConstantReader::add(const clang::NamedDecl& decl, std::optional<CInteger> value, CScope* scope) {
  const clang::SourceManager& sources = context_.getSourceManager();
  const CConstant& constant = unit_.constants.emplace_back(
      CConstant{.name = decl.getName().str(),
                .scope = scope,
                .value = value,
                .restsOn = std::string(unknowns_.behind(&decl)),
                .isInSystemHeader = isInSystemHeader(decl.getLocation(), sources, request_),
                .place = placeAt(decl.getLocation(), sources),
                .comment = commentOn(decl, request_)});
  if (scope != nullptr) scope->members.push_back(&constant);
}

}  // namespace clrlayout::native
