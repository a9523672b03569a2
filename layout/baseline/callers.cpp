#include "layout/baseline/callers.h"

#include <algorithm>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/native_import.h"

namespace clrlayout::baseline {
namespace {

LayoutView viewPassedBy(const AssemblyInfo& assembly) {
  return assembly.disablesRuntimeMarshalling ? LayoutView::Managed : LayoutView::Marshaled;
}

bool seesOtherAssemblies(const Module& module) {
  return std::ranges::any_of(module.references(), [&](const Module* other) { return other != module.framework(); });
}

void addTypesOf(const Signature& signature, std::vector<const TypeRef*>& types) {
  if (signature.problem) return;
  types.push_back(signature.result.type);
  for (const NativeParameter& parameter : signature.parameters) types.push_back(parameter.type);
}

/// Adds the types of a callback's signature, or those that the marshaler copies along with a struct or class.
void addTypesInside(const TypeRef& type, std::vector<const TypeRef*>& types) {
  if (const std::optional<Signature> signature = signatureOf(type)) {
    addTypesOf(*signature, types);
  } else if (type.decl != nullptr && type.decl->definition().layout != LayoutKind::Auto) {
    types.push_back(type.decl->definition().base);
    for (const FieldDecl& field : type.decl->definition().fields) types.push_back(field.type);
  }
}

/// Lists the types outside the framework that a module's P/Invokes lead to. A pointer is not followed, since what it
/// points to is never converted.
std::unordered_set<const TypeDecl*> typesPassedBy(Module& module) {
  std::vector<const TypeRef*> pending;
  for (const NativeImport& import : module.nativeImports().all) addTypesOf(import, pending);
  std::unordered_set<const TypeRef*> seen;
  std::unordered_set<const TypeDecl*> passed;
  while (!pending.empty()) {
    const TypeRef* type = pending.back();
    pending.pop_back();
    if (type == nullptr || type->kind == TypeRef::Kind::Pointer || !seen.insert(type).second) continue;
    pending.insert(pending.end(), type->arguments.begin(), type->arguments.end());
    if (type->decl == nullptr || (!type->decl->assembly->isFramework && passed.insert(type->decl).second)) {
      addTypesInside(*type, pending);
    }
  }
  return passed;
}

}  // namespace

void CallerTable::record(const TypeLayout& type, TypeOnPlatform& result) {
  if (!result.marshaled || !type.notBlittable || type.type->decl == nullptr) return;
  const AssemblyInfo& own = *type.type->decl->assembly;
  if (!own.isFramework) result.calls = viewPassedBy(own);
  if (!callers_) {
    callers_.emplace();
    for (const ProgramView& program : snapshot_.programs()) {
      for (Module* module : program.modules) findCallers(*module, program.platform);
    }
  }
  if (const auto found = callers_->find(keyOf(*type.type->decl, type.platform)); found != callers_->end())
    result.callsFrom = found->second;
}

CallerTable::Key CallerTable::keyOf(const TypeDecl& decl, Platform platform) {
  return {decl.assembly->name, decl.fullName, platform.target, platform.runtime};
}

void CallerTable::findCallers(Module& module, Platform platform) {
  if (!seesOtherAssemblies(module) || module.types().empty()) return;
  const auto [known, isNew] = passedTypes_.try_emplace(&module);
  if (isNew) known->second = typesPassedBy(module);
  for (const TypeDecl* decl : known->second) {
    const AssemblyInfo& caller = *module.types().front()->assembly;
    if (&caller != decl->assembly) (*callers_)[keyOf(*decl, platform)].emplace(caller.name, viewPassedBy(caller));
  }
}

}  // namespace clrlayout::baseline
