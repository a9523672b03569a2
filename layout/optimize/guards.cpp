#include "layout/optimize/guards.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/analysis/native_use.h"
#include "layout/csharp/edit/raw_uses.h"
#include "layout/csharp/lexing/lexer.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

bool isVisibleOutside(const TypeDecl& decl) {
  for (const TypeDecl* each = &decl; each != nullptr; each = each->enclosing) {
    if (each->access < Access::Protected) return false;
  }
  return true;
}

/// The types whose bytes are part of those of `decl`.
std::vector<const TypeDecl*> partsOf(const TypeDecl& decl) {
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

/// A generic struct counts, since some instantiation of it may be free of references.
bool isPublicData(const TypeDecl& decl, const ProgramView& view, TypeTable& types) {
  if (decl.kind != TypeKind::Struct || !isVisibleOutside(decl)) return false;
  if (!decl.isGeneric()) return !view.engine->layoutOf(types.declared(decl)).hasReferences;
  const std::vector<const TypeRef*> numbers(decl.genericParameters.size(), types.primitive(Primitive::Int));
  return !view.engine->layoutOf(types.named(decl, numbers)).hasReferences;
}

Obstacle obstacleOf(const csharp::RawUse& use) {
  const std::string where = fmt::format("{} at {}", use.what, toString(use.location));
  switch (use.kind) {
    case csharp::RawUse::Kind::Attribute: return {"attribute", "has " + where};
    case csharp::RawUse::Kind::Native: return {"native", "may reach native code, with " + where};
    case csharp::RawUse::Kind::Bytes: break;
  }
  return {"raw-bytes", "may be treated as raw bytes, with " + where};
}

}  // namespace

Guards::Guards(const Snapshot& snapshot, const GuardOptions& options) {
  guardNativeTypes(snapshot);
  for (const TypeDecl* decl : options.configuredTypes) {
    guard(*decl, {"configured", "is held to a header, a size or offsets by the configuration"});
  }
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

  const auto uses = csharp::findRawUses(snapshot.sourceFiles());
  const std::set<std::string_view> recorded(options.baselineTypes.begin(), options.baselineTypes.end());
  for (const auto& [decl, view] : decls) {
    const auto use = uses.find(withoutArity(decl->name));
    const TypeDefinition& definition = decl->definition();
    if (definition.statesLayout) {
      const Obstacle stated{"stated-layout", "states its StructLayout"};
      definition.layout == LayoutKind::Auto ? guardAlone(*decl, stated) : guard(*decl, stated);
    } else if (use != uses.end()) {
      guard(*decl, obstacleOf(use->second));
    } else if (recorded.contains(decl->fullName)) {
      guard(*decl, {"baseline", "is in the baseline"});
    }
  }
  if (options.areTypesNamed) return;
  for (const auto& [decl, view] : decls) {
    if (!isPublicData(*decl, *view, snapshot.typeTable())) continue;
    guard(*decl,
          {"public",
           "is public and free of references, so other assemblies may depend on its bytes; --type overrides this"});
  }
}

void Guards::guardNativeTypes(const Snapshot& snapshot) {
  for (const ProgramView& view : snapshot.programs()) {
    const NativeUses uses(view);
    for (const NativeUse& use : uses.all) {
      const TypeDecl* decl = use.type->type->decl;
      if (decl != nullptr && !spread_.contains(decl)) guard(*decl, {"native", "reaches native code " + describe(use)});
    }
  }
}

void Guards::guardAlone(const TypeDecl& decl, const Obstacle& obstacle) {
  own_.try_emplace(decl.fullName, Obstacle{obstacle.kind, "it " + obstacle.message});
}

void Guards::guard(const TypeDecl& decl, const Obstacle& obstacle) {
  guardAlone(decl, obstacle);
  for (std::vector<const TypeDecl*> open{&decl}; !open.empty();) {
    const TypeDecl& holder = *open.back();
    open.pop_back();
    if (holder.assembly->isFramework || !spread_.insert(&holder).second) continue;
    for (const TypeDecl* part : partsOf(holder)) {
      inherited_.try_emplace(part->fullName, Obstacle{obstacle.kind, fmt::format("it is part of {}, which {}",
                                                                                 decl.fullName, obstacle.message)});
      open.push_back(part);
    }
  }
}

Obstacle Guards::obstacleTo(const TypeDecl& decl) const {
  const auto own = own_.find(decl.fullName);
  const auto inherited = inherited_.find(decl.fullName);
  // Being public is the one reason that naming the type lifts, so any other says more.
  const bool isOwnWeaker = own == own_.end() || own->second.kind == "public";
  if (inherited != inherited_.end() && isOwnWeaker && (own == own_.end() || inherited->second.kind != "public"))
    return inherited->second;
  return own != own_.end() ? own->second : Obstacle{};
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
