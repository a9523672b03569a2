#include "layout/native/calls/fixes/type_uses.h"

#include <set>

#include "layout/model/type_name.h"
#include "layout/model/type_table.h"

namespace clrlayout::native {

UsePlace usePlaceOf(const SignatureSite& site, Slot slot) {
  return {site.name.file != nullptr ? std::string_view(site.name.file->path) : "", site.name.offset,
          site.pointers.empty() ? slot : site.pointers.front()};
}

TypeUses::TypeUses(const Snapshot& snapshot) : types_(snapshot.typeTable()) {
  std::set<const Module*> seen;
  for (const ProgramView& program : snapshot.programs()) {
    for (Module* module : program.modules) {
      if (!seen.insert(module).second) continue;
      for (const NativeImport& import : module->nativeImports().all) addSignature(import, import.location, import.name);
      for (const TypeDecl* decl : module->types()) addType(*decl);
    }
  }
}

void TypeUses::addType(const TypeDecl& decl) {
  if (decl.kind == TypeKind::Delegate) {
    const auto signature = decl.isGeneric() ? std::nullopt : signatureOf(*types_.named(decl));
    if (signature) addSignature(*signature, decl.location, decl.name);
  } else if (decl.kind == TypeKind::Interface) {
    const ComInterface com = decl.module->comInterfaceOf(decl).value_or(ComInterface());
    for (const ComMethod& method : com.methods) addSignature(method, method.location, method.name);
  } else if (decl.kind != TypeKind::Enum && decl.definition().layout != LayoutKind::Auto) {
    for (const FieldDecl& field : decl.definition().fields)
      addUse(*field.type, usePlaceOf({&decl, field.location}, kResultSlot), sourceNameOfField(field.name));
  }
}

void TypeUses::addSignature(const Signature& signature, SourceLocation location, std::string_view name) {
  if (signature.problem) return;
  addUse(*signature.result.type, usePlaceOf({.name = location}, kResultSlot), name);
  for (Slot slot = 0; slot < signature.parameters.size(); ++slot)
    addUse(*signature.parameters[slot].type, usePlaceOf({.name = location}, slot), name);
}

void TypeUses::addUse(const TypeRef& type, const UsePlace& place, std::string_view name) {
  if (type.decl != nullptr && !type.decl->assembly->isFramework) uses_[type.decl->fullName].emplace(place, name);
  for (const TypeRef* argument : type.arguments) addUse(*argument, place, name);
  for (const FunctionPointerPart& part : type.parts) addUse(*part.type, place, name);
}

}  // namespace clrlayout::native
