// Finds the types that an assembly refers to. A reference names an assembly, which is looked for among the given
// references and then beside the file, and which may forward the type to another. The runtime's own libraries come
// from the catalog, since the runtime that loads the assembly brings its own.

#include <fmt/core.h>

#include "layout/metadata/assembly_module.h"
#include "layout/metadata/image/traits.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::metadata {
namespace {

Resolution notFound(TypeName name, std::string hint) {
  return {.name = fmt::format("{}{}{}", name.nameSpace, name.nameSpace.empty() ? "" : ".", withoutArity(name.name)),
          .hint = std::move(hint)};
}

Resolution inOtherModule(TypeName name) {
  return notFound(name, "it is in another module of a multi-file assembly, which is not read");
}

}  // namespace

Resolution AssemblyModule::resolve(Token type, int depth) {
  if (type.table == Table::TypeDef) return {.decl = meaningOf(&declAt(type.row))};
  if (const auto known = resolved_.find(type.row); known != resolved_.end()) return known->second;
  return resolved_.emplace(type.row, resolveReference(type.row, depth)).first->second;
}

Resolution AssemblyModule::resolveReference(Row row, int depth) {
  const TypeName name = nameOfType(*image_, {Table::TypeRef, row});
  const Token scope = image_->token(column::kTypeRefScope, row);
  if (scope.row == 0 || scope.table == Table::Module) return resolveHere(name, 0);
  if (scope.table == Table::ModuleRef) return inOtherModule(name);
  if (scope.table == Table::AssemblyRef) return resolveIn(image_->string(column::kAssemblyRefName, scope.row), name, 0);

  if (depth > limits::kSyntaxDepth) failAsNestedTooDeeply(*image_, column::kTypeRefScope, row);
  const Resolution outer = resolve(scope, depth + 1);
  if (outer.decl == nullptr) return notFound({outer.name, name.name}, outer.hint);
  if (const TypeDecl* decl = outer.decl->module->findNested(*outer.decl, name.name)) return {.decl = decl};
  return notFound({outer.decl->fullName, name.name},
                  fmt::format("the {} that was found lacks it: is it another version?", outer.decl->fullName));
}

Resolution AssemblyModule::resolveHere(TypeName name, int depth) {
  if (const TypeDecl* decl = findType(name.nameSpace, name.name)) return {.decl = decl};

  if (forwarders_.empty()) {
    for (Row row = 1; row <= image_->count(Table::ExportedType); ++row) {
      const bool isNested = image_->token(column::kExportHome, row).table == Table::ExportedType;
      if (!isNested) forwarders_.emplace(image_->string(column::kExportName, row), row);
    }
  }
  for (auto [entry, end] = forwarders_.equal_range(name.name); entry != end; ++entry) {
    if (image_->string(column::kExportNamespace, entry->second) != name.nameSpace) continue;
    const Token home = image_->token(column::kExportHome, entry->second);
    if (home.table != Table::AssemblyRef) return inOtherModule(name);
    if (depth > limits::kSyntaxDepth) return notFound(name, "assemblies forward it to each other in a circle");
    return resolveIn(image_->string(column::kAssemblyRefName, home.row), name, depth + 1);
  }
  return notFound(name, fmt::format("{} lacks it: is that another version?", image_->location().file->path));
}

Resolution AssemblyModule::resolveIn(std::string_view assemblyName, TypeName name, int depth) {
  Module* const catalog = hasFrameworkName(assemblyName) ? framework() : nullptr;
  const auto inCatalog = [&] { return catalog == nullptr ? nullptr : catalog->findType(name.nameSpace, name.name); };
  // The catalog comes first, unless this assembly is itself one of the runtime's. Then its neighbours are the right
  // version. The host also prefers an application's copy of a library to an older one of the runtime.
  auto* const home = dynamic_cast<AssemblyModule*>(findAssembly(assemblyName));
  const bool prefersFile = assembly_.isFramework || (home != nullptr && home->isNewerThanRuntime_);
  if (const TypeDecl* decl = prefersFile ? nullptr : inCatalog()) return {.decl = decl};

  if (home != nullptr) {
    Resolution found = home->resolveHere(name, depth);
    const TypeDecl* better = found.decl == nullptr || home->isReferenceAssembly_ ? inCatalog() : nullptr;
    return better != nullptr ? Resolution{.decl = better} : found;
  }
  if (const TypeDecl* decl = inCatalog()) return {.decl = decl};

  // Source and JSON stand in for an assembly without always bearing its name, as do the parts of a facade.
  Module* const named = findAssembly(assemblyName);
  if (const TypeDecl* decl = named == nullptr ? nullptr : named->findType(name.nameSpace, name.name)) return {decl};
  for (Module* const reference : references()) {
    const TypeDecl* decl = reference == framework() ? nullptr : reference->findType(name.nameSpace, name.name);
    if (decl != nullptr && (decl->access == Access::Public || dynamic_cast<AssemblyModule*>(reference) == nullptr)) {
      return {.decl = decl};
    }
  }
  if (host_.findInstalled) {
    auto* const installed = dynamic_cast<AssemblyModule*>(host_.findInstalled(assemblyName));
    if (installed != nullptr) return installed->resolveHere(name, depth);
  }
  if (assemblyName == "System.Runtime" || assemblyName == "mscorlib" || assemblyName == "netstandard") {
    return notFound(name, "this runtime's libraries lack it: choose the assembly's own runtime with --runtime");
  }
  return notFound(name, fmt::format("it is in {}.dll: put that beside {}.dll, or pass it with --reference",
                                    assemblyName, assembly_.name));
}

Module* AssemblyModule::findAssembly(std::string_view assemblyName) {
  if (const auto known = assemblies_.find(assemblyName); known != assemblies_.end()) return known->second;
  Module* found = equalsIgnoringCase(assemblyName, assembly_.name) ? this : nullptr;
  for (Module* const reference : references()) {
    if (found == nullptr && reference != framework() && equalsIgnoringCase(reference->assembly().name, assemblyName)) {
      found = reference;
    }
  }
  if (found == nullptr && findNeighbour_) found = findNeighbour_(assemblyName);
  return assemblies_[assemblyName] = found;
}

Resolution AssemblyModule::resolveSystemType(std::string_view name) {
  if (const TypeDecl* decl = assembly_.isFramework ? findType("System", name) : nullptr) return {.decl = decl};
  return resolveIn("mscorlib", {"System", name}, 0);
}

}  // namespace clrlayout::metadata
