#include "layout/native/clang/part/virtual_methods.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/VTableBuilder.h>

#include <algorithm>

namespace clrlayout::native {
namespace {

llvm::ArrayRef<clang::VTableComponent> firstVtableOf(const clang::CXXRecordDecl& definition) {
  clang::VTableContextBase* tables = definition.getASTContext().getVTableContext();
  if (auto* itanium = llvm::dyn_cast<clang::ItaniumVTableContext>(tables)) {
    const clang::VTableLayout& layout = itanium->getVTableLayout(&definition);
    return layout.vtable_components().take_front(layout.getVTableSize(0));
  }
  auto* microsoft = llvm::cast<clang::MicrosoftVTableContext>(tables);
  const auto isAtStart = [](const auto& pointer) { return pointer->FullOffsetInMDC.isZero(); };
  if (std::ranges::none_of(microsoft->getVFPtrOffsets(&definition), isAtStart)) return {};
  return microsoft->getVFTableLayout(&definition, clang::CharUnits::Zero()).vtable_components();
}

}  // namespace

std::vector<const clang::CXXMethodDecl*> virtualMethodsOf(const clang::CXXRecordDecl& definition) {
  std::vector<const clang::CXXMethodDecl*> methods;
  if (!definition.isPolymorphic()) return methods;
  // The offsets and the type's description lie before the place that an object points to.
  for (const clang::VTableComponent& component : firstVtableOf(definition)) {
    if (component.isFunctionPointerKind()) methods.push_back(component.getFunctionDecl());
  }
  return methods;
}

}  // namespace clrlayout::native
