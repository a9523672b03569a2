// Decides whether a name that was found can be trusted, when the source imports something that is not in the inputs.
// Such an import may declare any name. With `Other` unknown, and `Guid` found in System:
//
//     using System; using Other;                      is trusted: the compiler would have refused a second Guid
//     using System; namespace A { using Other; ... }  is unresolved: a Guid in Other would have won in silence

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/csharp/names/binder.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

constexpr std::string_view kUnityEngine = "UnityEngine";

/// No library declares an `Int32` or `IntPtr` of its own, but several have an `Object`.
bool isNeverRedeclared(const TypeRef& type) {
  return type.decl == nullptr ? !type.is(Primitive::Object) : type.kind == TypeRef::Kind::Primitive;
}

bool hasUnityLookalike(const TypeRef& type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"Vector2", "Vector3", "Vector4", "Quaternion", "Plane", "Matrix4x4"});
  return type.decl != nullptr && type.decl->nameSpace == "System.Numerics" &&
         std::ranges::count(kNames, type.decl->name) > 0;
}

const TypeRef* unresolvedBy(TypeTable& types, std::string_view name, std::string_view missing,
                            std::string_view remedy) {
  return types.unresolved(
      std::string(name),
      fmt::format("it may come from {}, which is not in the inputs: name the project, or pass --reference; or else {}",
                  missing, remedy));
}

}  // namespace

/// Tells whether an imported namespace may hold more than the inputs show. The framework has a few types in and below
/// System.Windows, but what programs import it for is WPF. In a Unity project it has a few of Unity's too.
bool Binder::isMissing(Namespace* imported) {
  if (imported == nullptr) return true;
  const auto isIt = [&](const std::string& name) { return equalsIgnoringCase(name, imported->name); };
  if (std::ranges::any_of(options_.missingReferences, isIt)) return true;
  const bool isUnitys = imported->name == kUnityEngine || imported->name == "Unity.Mathematics";
  if (!isUnitys && !imported->name.starts_with("System.Windows")) return false;
  const auto isLibrary = [&](const Module* module) { return module != module_.framework(); };
  // Scripts add types of their own to Unity's namespace.
  const bool isHere = imported->name == kUnityEngine ? imported->types.contains({"Vector3"}) : !imported->types.empty();
  return !isHere && std::ranges::none_of(referencesWith(*imported), isLibrary);
}

std::string_view Binder::missingImportOf(const Scope& scope) {
  if (!scope.syntax->usings.empty() && !importsOf(scope).missing.empty()) return importsOf(scope).missing.front();
  if (scope.parent == nullptr && !globalImports().missing.empty()) return globalImports().missing.front();
  return {};
}

/// Names a missing namespace that the compiler would have searched before the imports of `outer`: an inner import, or
/// an enclosing namespace. The name is empty if there is none.
std::string_view Binder::missingInside(const Scope& outer, const Context& context) {
  for (const Scope* scope = context.scope; scope != &outer; scope = scope->parent) {
    if (const std::string_view name = missingImportOf(*scope); !name.empty()) return name;
  }
  for (Namespace* around = context.scope->nameSpace; around != outer.nameSpace->parent; around = around->parent) {
    if (isMissing(around)) return around->name;
  }
  return {};
}

const TypeRef* Binder::checkImported(const TypeRef* found, const Scope& scope, const Query& query) {
  if (isNeverRedeclared(*found)) return found;
  std::string_view missing = missingInside(scope, query.context);
  // Editors add `using System.Numerics;` to Unity scripts unasked. Such a script does not compile, and its author means
  // Unity's Vector3, so the framework's must not be taken.
  if (missing.empty() && hasUnityLookalike(*found)) {
    const auto lacksUnity = [](const Imports& imports) {
      return std::ranges::count(imports.missing, kUnityEngine) > 0;
    };
    if (lacksUnity(importsOf(scope)) || (scope.parent == nullptr && lacksUnity(globalImports())))
      missing = kUnityEngine;
  }
  return missing.empty() ? found : unresolvedBy(types_, query.name, missing, "write the type's full name");
}

/// Unless the implicit usings are known to be on, an import of the file itself is the likelier source.
const TypeRef* Binder::checkImplicit(const TypeRef* found, bool isFromSdk, const Query& query) {
  if (isNeverRedeclared(*found)) return found;
  const Scope* file = query.context.scope;
  while (file->parent != nullptr) file = file->parent;
  if (const TypeRef* checked = checkImported(found, *file, query); checked != found) return checked;
  const std::string_view missing = missingImportOf(*file);
  if (missing.empty()) return found;
  if (!hasImplicitUsings_) hasImplicitUsings_ = options_.hasImplicitUsings && options_.hasImplicitUsings();
  if (isFromSdk && *hasImplicitUsings_) return found;
  const std::string_view nameSpace = found->decl != nullptr ? std::string_view(found->decl->nameSpace) : "System";
  return unresolvedBy(types_, query.name, missing, fmt::format("add `using {};`", nameSpace));
}

/// A field cannot be of a static class, so finding one shows that the type that was meant is missing.
const TypeRef* Binder::checkStored(const TypeRef* found) {
  if (found == nullptr || found->decl == nullptr || !found->decl->isStatic) return found;
  return types_.unresolved(
      std::string(withoutArity(found->decl->name)),
      fmt::format("{} is a static class, so another type is meant: add what declares it, as a PATH or with --reference",
                  found->decl->fullName));
}

}  // namespace clrlayout::csharp
