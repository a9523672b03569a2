#include "layout/native/pairing/type_kinds.h"

#include "layout/native/target_comments.h"
#include "layout/support/lists.h"

namespace clrlayout::native {

bool mayHaveCType(const TypeLayout& type) {
  if (type.shape == Shape::Class) return type.definition != nullptr && type.definition->layout != LayoutKind::Auto;
  return type.shape == Shape::Struct;
}

bool isMeantForItsTarget(const TypeLayout& type) {
  if (type.type->decl != nullptr && isExcludedByComment(*type.type->decl, type.platform)) return false;
  return type.definition == nullptr || !contains(type.definition->excludedSystems, infoOf(type.platform.target).os);
}

bool hasOwnName(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  return decl != nullptr && !decl->isGeneric() && !decl->assembly->isFramework;
}

bool isHandle(const TypeLayout& type) {
  if (!type.managed || type.managed->fields.size() != 1) return false;
  const FieldLayout& field = type.managed->fields.front();
  if (field.nested != nullptr) return isHandle(*field.nested);
  return field.category == FieldCategory::Scalar && type.managed->size == infoOf(type.platform.target).pointerSize;
}

bool isDeclaredEmpty(const TypeLayout& type) {
  return type.managed && type.managed->fields.empty() && type.managed->size <= 1;
}

bool isNestedInStruct(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  return decl != nullptr && decl->enclosing != nullptr && decl->enclosing->kind == TypeKind::Struct;
}

}  // namespace clrlayout::native
