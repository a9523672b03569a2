#pragma once

#include <clang/AST/DeclCXX.h>

#include <vector>

namespace clrlayout::native {

/// Lists the slots of the vtable that the start of a class points to, by the target's C++ ABI. The list is empty if
/// there is none.
///
/// The two ABIs differ. Microsoft's puts overloads side by side in reverse order, and gives a destructor one slot.
/// Itanium's keeps the order of declaration, and gives a destructor two.
std::vector<const clang::CXXMethodDecl*> virtualMethodsOf(const clang::CXXRecordDecl& definition);

}  // namespace clrlayout::native
