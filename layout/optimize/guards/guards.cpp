#include "layout/optimize/guards/guards.h"

#include <algorithm>
#include <array>
#include <future>
#include <set>

#include "layout/analysis/native_use.h"
#include "layout/csharp/lexing/lexer.h"
#include "layout/optimize/guards/source_guards.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

using GuardedTypes = std::vector<std::pair<const TypeDecl*, Obstacle>>;

bool isVisibleOutside(const TypeDecl& decl) {
  for (const TypeDecl* each = &decl; each != nullptr; each = each->enclosing) {
    if (each->access < Access::Protected) return false;
  }
  return true;
}

/// Lists the types whose bytes are part of those of `decl`. This goes by declarations and not by layouts, so that it
/// also works for a generic type and for one that is unresolved.
std::vector<const TypeDecl*> declaredPartsOf(const TypeDecl& decl) {
  const TypeDefinition& definition = decl.definition();
  std::vector<const TypeDecl*> parts;
  std::vector<const TypeRef*> types;
  if (definition.base != nullptr && definition.base->decl != nullptr) parts.push_back(definition.base->decl);
  for (const FieldDecl& field : definition.fields) {
    const bool isInlineArray = field.marshalAs && field.type->kind == TypeRef::Kind::Array;
    types.push_back(isInlineArray ? &field.type->element() : field.type);
  }
  while (!types.empty()) {
    const TypeRef& type = *types.back();
    types.pop_back();
    if (type.decl == nullptr || type.decl->kind != TypeKind::Struct) continue;
    if (!type.decl->assembly->isFramework) parts.push_back(type.decl);
    types.insert(types.end(), type.arguments.begin(), type.arguments.end());
  }
  return parts;
}

/// Records the obstacle of each type, and then passes it on to the type's parts. An earlier entry stays.
void guardWithParts(const GuardedTypes& guarded, std::map<std::string, Obstacle, std::less<>>& obstacles) {
  for (const auto& [decl, obstacle] : guarded) obstacles.try_emplace(decl->fullName, obstacle);
  std::set<const TypeDecl*> seen;
  for (const auto& [decl, obstacle] : guarded) {
    Obstacle inherited = obstacle;
    inherited.holder = decl->fullName;
    for (std::vector<const TypeDecl*> open{decl}; !open.empty();) {
      const TypeDecl& holder = *open.back();
      open.pop_back();
      if (holder.assembly->isFramework || !seen.insert(&holder).second) continue;
      for (const TypeDecl* part : declaredPartsOf(holder)) {
        obstacles.try_emplace(part->fullName, inherited);
        open.push_back(part);
      }
    }
  }
}

GuardedTypes typesPassedToNativeCode(const Snapshot& snapshot) {
  GuardedTypes guarded;
  std::set<const TypeDecl*> seen;
  for (const ProgramView& view : snapshot.programs()) {
    const NativeUses uses(view);
    for (const NativeUse& use : uses.all) {
      const TypeDecl* decl = use.type->type->decl;
      if (decl == nullptr || !seen.insert(decl).second) continue;
      guarded.emplace_back(decl, Obstacle{Obstacle::Reason::PassedToNativeCode, describe(use)});
    }
  }
  return guarded;
}

/// Lists every struct and class with instances, whether or not it was asked for, with a program that has it.
std::vector<std::pair<const TypeDecl*, const ProgramView*>> typesWithInstances(const Snapshot& snapshot) {
  std::vector<std::pair<const TypeDecl*, const ProgramView*>> decls;
  std::set<const Module*> modules;
  for (const ProgramView& view : snapshot.programs()) {
    for (Module* module : view.modules) {
      if (!modules.insert(module).second) continue;
      for (const TypeDecl* decl : module->types()) {
        if ((decl->kind == TypeKind::Struct || decl->kind == TypeKind::Class) && !decl->isStatic)
          decls.emplace_back(decl, &view);
      }
    }
  }
  return decls;
}

/// A generic struct counts, since some instantiation of it may be free of references.
bool isPublicData(const TypeDecl& decl, const ProgramView& view, TypeTable& types) {
  if (decl.kind != TypeKind::Struct || !isVisibleOutside(decl)) return false;
  if (!decl.isGeneric()) return !view.engine->layoutOf(types.declared(decl)).hasReferences;
  const std::vector<const TypeRef*> numbers(decl.genericParameters.size(), types.primitive(Primitive::Int));
  return !view.engine->layoutOf(types.named(decl, numbers)).hasReferences;
}

}  // namespace

Guards::Guards(const Snapshot& snapshot, const Request& request, const GuardOptions& options)
    : source_(std::make_unique<SourceGuards>(snapshot, request)) {
  using enum Obstacle::Reason;
  std::future<void> search = source_->startSearch();
  GuardedTypes fixed = typesPassedToNativeCode(snapshot);
  for (const TypeDecl* decl : options.configuredTypes) fixed.emplace_back(decl, Obstacle{Configured});
  GuardedTypes recorded;
  GuardedTypes visible;
  std::vector<const TypeDecl*> statedAuto;
  const std::set<std::string_view> baseline(options.baselineTypes.begin(), options.baselineTypes.end());
  for (const auto& [decl, view] : typesWithInstances(snapshot)) {
    const TypeDefinition& definition = decl->definition();
    if (definition.statesLayout && definition.layout == LayoutKind::Auto) {
      statedAuto.push_back(decl);
    } else if (definition.statesLayout) {
      fixed.emplace_back(decl, Obstacle{StatedLayout});
    }
    if (baseline.contains(decl->fullName)) recorded.emplace_back(decl, Obstacle{InBaseline});
    if (!options.areTypesNamed && isPublicData(*decl, *view, snapshot.typeTable()))
      visible.emplace_back(decl, Obstacle{Public});
  }
  guardWithParts(fixed, fixed_);
  // `LayoutKind.Auto` is its author's choice for that type, but promises nothing about the structs in it.
  for (const TypeDecl* decl : statedAuto) fixed_.try_emplace(decl->fullName, Obstacle{StatedLayout});
  guardWithParts(recorded, published_);
  guardWithParts(visible, published_);
  search.get();
}

Guards::~Guards() = default;

std::optional<Obstacle> Guards::obstacleTo(const TypeDecl& decl) const {
  if (const auto found = fixed_.find(decl.fullName); found != fixed_.end()) return found->second;
  std::optional<Obstacle> inSource = source_->obstacleTo(decl);
  if (inSource && inSource->concernsLayout()) return inSource;
  const auto found = published_.find(decl.fullName);
  if (found == published_.end()) return inSource;
  // The advice to name a public type would be false where something else holds it back too.
  return inSource && found->second.reason == Obstacle::Reason::Public ? inSource : found->second;
}

bool isGenerated(const SourceFile& file) {
  const std::string path = toLower(file.path);
  for (const std::string_view ending : {".g.cs", ".g.i.cs", ".generated.cs", ".designer.cs", ".gen.cs"}) {
    if (path.ends_with(ending)) return true;
  }
  const csharp::SourceText source(file);
  const std::string header = toLower(source.textOf({0, csharp::Lexer(source, {0, source.size()}).token.span.begin}));
  return std::ranges::any_of(std::array{"<auto-generated", "<autogenerated", "do not edit"},
                             [&](const char* mark) { return header.find(mark) != std::string::npos; });
}

}  // namespace clrlayout::optimize
