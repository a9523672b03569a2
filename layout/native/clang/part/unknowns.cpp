#include "layout/native/clang/part/unknowns.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

namespace clrlayout::native {
namespace {

/// Keeps the first cause that it is given.
struct FirstCause {
  std::string_view cause;

  void operator|=(std::string_view next) {
    if (cause.empty()) cause = next;
  }
};

}  // namespace

std::string_view Unknowns::behind(const clang::Decl* decl) {
  if (decl == nullptr || code_.isEmpty()) return {};
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(decl); tag != nullptr && tag->getDefinition() != nullptr)
    decl = tag->getDefinition();
  // The empty entry ends a cycle, such as that of an enumerator which names an earlier one.
  if (const auto [entry, isNew] = known_.try_emplace(decl); !isNew) return entry->second;
  std::string_view cause = code_.causeWithin(decl->getSourceRange());
  if (cause.empty()) cause = behindParts(*decl);
  return known_[decl] = cause;
}

std::string_view Unknowns::behindParts(const clang::Decl& decl) {
  FirstCause first;
  for (const clang::AlignedAttr* aligned : decl.specific_attrs<clang::AlignedAttr>())
    first |= aligned->isAlignmentExpr() ? behind(aligned->getAlignmentExpr()) : behind(aligned->getAlignmentType());
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl)) first |= behindTag(*tag);
  if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&decl)) first |= behind(alias->getTypeSourceInfo());
  if (const auto* typed = llvm::dyn_cast<clang::DeclaratorDecl>(&decl)) first |= behind(typed->getTypeSourceInfo());
  if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&decl)) first |= behind(field->getBitWidth());
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) first |= behind(variable->getAnyInitializer());
  if (llvm::isa<clang::FunctionDecl>(decl)) first |= behind(decl.getBody());
  // An enumerator's value may follow from any before it.
  if (llvm::isa<clang::EnumConstantDecl>(decl)) first |= behind(llvm::cast<clang::EnumDecl>(decl.getDeclContext()));
  return first.cause;
}

std::string_view Unknowns::behindTag(const clang::TagDecl& decl) {
  FirstCause first;
  if (const auto* asEnum = llvm::dyn_cast<clang::EnumDecl>(&decl)) {
    first |= behind(asEnum->getIntegerTypeSourceInfo());
    for (const clang::EnumConstantDecl* enumerator : asEnum->enumerators()) first |= behind(enumerator->getInitExpr());
    return first.cause;
  }
  if (const auto* asClass = llvm::dyn_cast<clang::CXXRecordDecl>(&decl);
      asClass != nullptr && asClass->hasDefinition()) {
    for (const clang::CXXBaseSpecifier& base : asClass->bases()) first |= behind(base.getTypeSourceInfo());
  }
  for (const clang::FieldDecl* field : llvm::cast<clang::RecordDecl>(decl).fields()) first |= behind(field);
  return first.cause;
}

std::string_view Unknowns::behind(const clang::TypeSourceInfo* type) {
  return type != nullptr ? behind(type->getTypeLoc()) : std::string_view();
}

std::string_view Unknowns::behind(clang::TypeLoc type) {
  FirstCause first;
  for (; !type.isNull(); type = type.getNextTypeLoc()) {
    first |= behindOneLevel(type);
    // A pointer has its size whatever it points to.
    if (type.getAs<clang::PointerTypeLoc>() || type.getAs<clang::ReferenceTypeLoc>() ||
        type.getAs<clang::FunctionTypeLoc>())
      break;
  }
  return first.cause;
}

std::string_view Unknowns::behindOneLevel(clang::TypeLoc type) {
  FirstCause first;
  if (const auto array = type.getAs<clang::ArrayTypeLoc>()) first |= behind(array.getSizeExpr());
  if (const auto typeOf = type.getAs<clang::TypeOfExprTypeLoc>()) first |= behind(typeOf.getUnderlyingExpr());
  if (const auto declType = type.getAs<clang::DecltypeTypeLoc>()) first |= behind(declType.getUnderlyingExpr());
  if (const auto named = type.getAs<clang::ElaboratedTypeLoc>()) first |= behind(named.getQualifierLoc());
  if (const auto instance = type.getAs<clang::TemplateSpecializationTypeLoc>()) {
    for (unsigned i = 0; i < instance.getNumArgs(); ++i) first |= behind(instance.getArgLoc(i));
  }
  if (const auto* alias = type.getType()->getAs<clang::TypedefType>()) first |= behind(alias->getDecl());
  first |= behind(type.getType()->getBaseElementTypeUnsafe()->getAsTagDecl());
  return first.cause;
}

std::string_view Unknowns::behind(const clang::Stmt* code) {
  if (code == nullptr) return {};
  FirstCause first;
  if (const auto* trait = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(code);
      trait != nullptr && trait->isArgumentType())
    first |= behind(trait->getArgumentTypeInfo());
  if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(code)) first |= behind(offset->getTypeSourceInfo());
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(code)) first |= behind(member->getMemberDecl());
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(code)) first |= behindName(*name);
  if (const auto* value = llvm::dyn_cast<clang::Expr>(code); value != nullptr && !value->getType().isNull())
    first |= behind(value->getType()->getBaseElementTypeUnsafe()->getAsTagDecl());
  for (const clang::Stmt* child : code->children()) first |= behind(child);
  return first.cause;
}

std::string_view Unknowns::behindName(const clang::DeclRefExpr& name) {
  FirstCause first{behind(name.getDecl())};
  first |= behind(name.getQualifierLoc());
  for (const clang::TemplateArgumentLoc& argument : name.template_arguments()) first |= behind(argument);
  return first.cause;
}

std::string_view Unknowns::behind(clang::NestedNameSpecifierLoc scope) {
  FirstCause first;
  for (; scope; scope = scope.getPrefix()) {
    const auto instance = scope.getTypeLoc() ? scope.getTypeLoc().getAs<clang::TemplateSpecializationTypeLoc>()
                                             : clang::TemplateSpecializationTypeLoc();
    for (unsigned i = 0; instance && i < instance.getNumArgs(); ++i) first |= behind(instance.getArgLoc(i));
  }
  return first.cause;
}

std::string_view Unknowns::behind(const clang::TemplateArgumentLoc& argument) {
  switch (argument.getArgument().getKind()) {
    case clang::TemplateArgument::Type: return behind(argument.getTypeSourceInfo());
    case clang::TemplateArgument::Expression: return behind(argument.getSourceExpression());
    default: return {};
  }
}

}  // namespace clrlayout::native
