#include "layout/csharp/names/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/syntax/fragments.h"
#include "layout/csharp/syntax/locations.h"

namespace clrlayout::csharp {
namespace {

/// Tells whether a part has `[CompilerGenerated]`, as designer files do. In an assembly that attribute marks the
/// compiler's own types, so source must treat it alike for both to list the same types.
bool isMarkedAsGenerated(const Part& part) {
  constexpr std::string_view kName = "CompilerGenerated";
  const Span sections = part.syntax->attributes;
  if (part.source().textOf(sections).find(kName) == std::string_view::npos) return false;
  try {
    return std::ranges::any_of(parseAttributes(part.source(), sections), [&](const AttributeSyntax& attribute) {
      return attribute.simpleName == kName || attribute.simpleName == "CompilerGeneratedAttribute";
    });
  } catch (const ReadFailure&) {
    // The failure is reported when the type is defined.
    return false;
  }
}

}  // namespace

const MemberSite* TypeSymbol::findMember(std::string_view name) const {
  if (!members_) {
    members_ = std::make_unique<std::unordered_map<std::string_view, MemberSite>>();
    for (const Part& part : parts) {
      for (const Member& member : part.syntax->members) {
        if (member.name.empty() || !member.explicitInterface.empty()) continue;
        const auto [entry, isNew] = members_->try_emplace(member.name, &part, &member);
        if (isNew) continue;
        entry->second.otherPart = &part;
        entry->second.otherMember = &member;
      }
    }
  }
  const auto found = members_->find(name);
  return found != members_->end() ? &found->second : nullptr;
}

Access accessOf(Modifiers modifiers, Access unstated) {
  using namespace modifier;
  switch (modifiers & kAccess) {
    case kPublic: return Access::Public;
    case kPrivate: return Access::Private;
    case kProtected: return Access::Protected;
    case kInternal: return Access::Internal;
    case kProtected | kInternal: return Access::ProtectedInternal;
    case kProtected | kPrivate: return Access::PrivateProtected;
    default: return unstated;
  }
}

Declarations::Declarations(std::span<const std::shared_ptr<const SyntaxTree>> trees, Module& module,
                           const AssemblyInfo& assembly)
    : module_(module), assembly_(assembly) {
  namespaces_.push_back({.isDeclaredHere = true});
  declaredNamespaces_.emplace(root().name, &root());
  for (const auto& tree : trees) addFile(*tree);
}

Namespace& Declarations::child(Namespace& parent, std::string_view name) {
  Namespace*& found = parent.children[name];
  if (found == nullptr) {
    found = &namespaces_.emplace_back();
    found->name = parent.parent == nullptr ? std::string(name) : fmt::format("{}.{}", parent.name, name);
    found->parent = &parent;
  }
  return *found;
}

const Namespace* Declarations::findDeclared(std::string_view fullName) const {
  const auto found = declaredNamespaces_.find(fullName);
  return found != declaredNamespaces_.end() ? found->second : nullptr;
}

void Declarations::addFile(const SyntaxTree& tree) {
  const std::size_t firstScope = scopes_.size();
  for (const ScopeDeclaration& syntax : tree.scopes) {
    const Scope* parent = syntax.parent == kNoIndex ? nullptr : &scopes_[firstScope + syntax.parent];
    Namespace* nameSpace = parent != nullptr ? parent->nameSpace : &root();
    for (const std::string_view name : syntax.name) {
      nameSpace = &child(*nameSpace, name);
      if (!std::exchange(nameSpace->isDeclaredHere, true)) declaredNamespaces_.emplace(nameSpace->name, nameSpace);
    }
    scopes_.push_back({&tree, &syntax, parent, nameSpace});
  }
  files.push_back(&scopes_[firstScope]);

  std::vector<TypeSymbol*> symbols;
  symbols.reserve(tree.types.size());
  for (const TypeDeclaration& type : tree.types) {
    TypeSymbol* enclosing = type.enclosing == kNoIndex ? nullptr : symbols[type.enclosing];
    symbols.push_back(&addPart({&type, &scopes_[firstScope + type.scope]}, enclosing));
  }
}

/// A second declaration of a name becomes a part whether or not it is partial. A duplicate is reported when the type is
/// defined.
TypeSymbol& Declarations::addPart(Part part, TypeSymbol* enclosing) {
  const TypeDeclaration& syntax = *part.syntax;
  const bool isFileLocal = syntax.has(modifier::kFile) && enclosing == nullptr;
  if (isFileLocal) fileLocalNames.insert(syntax.name);
  auto& siblings = enclosing != nullptr ? enclosing->nested : part.scope->nameSpace->types;
  TypeSymbol*& symbol = siblings[{syntax.name, syntax.typeParameters.size(), isFileLocal ? part.scope->tree : nullptr}];
  if (symbol == nullptr) {
    symbol = &types.emplace_back();
    symbol->enclosing = enclosing;
    symbol->decl.name = withArity(syntax.name, syntax.typeParameters.size());
    if (isFileLocal) symbol->decl.name = fileLocalName(part, symbol->decl.name);
    describe(*symbol, part);
  }
  symbol->parts.push_back(part);
  TypeDecl& decl = symbol->decl;
  decl.access = accessOf(syntax.modifiers, decl.access);
  decl.isStatic = decl.isStatic || syntax.has(modifier::kStatic);
  decl.isCompilerGenerated = decl.isCompilerGenerated || isMarkedAsGenerated(part);
  decl.isRefStruct = decl.isRefStruct || syntax.has(modifier::kRef);
  return *symbol;
}

void Declarations::describe(TypeSymbol& symbol, Part part) {
  TypeDecl& decl = symbol.decl;
  decl.nameSpace = part.scope->nameSpace->name;
  if (symbol.enclosing != nullptr) {
    decl.enclosing = &symbol.enclosing->decl;
    decl.genericParameters = decl.enclosing->genericParameters;
    decl.access = decl.enclosing->kind == TypeKind::Interface ? Access::Public : Access::Private;
  }
  for (const TypeParameter& parameter : part.syntax->typeParameters)
    decl.genericParameters.emplace_back(parameter.name);
  decl.fullName = makeFullName(decl);
  decl.kind = part.syntax->kind;
  decl.location = locateName(part.source(), *part.syntax);
  decl.assembly = &assembly_;
  decl.module = &module_;
  decl.index = static_cast<std::uint32_t>(types.size() - 1);
}

/// Names a `file` type as the compiler does, but with a count where it puts a hash of the file's full path, which
/// differs by machine.
std::string Declarations::fileLocalName(Part part, std::string_view name) {
  std::string_view path = part.source().file->path;
  path.remove_prefix(path.rfind('/') + 1);
  std::string file(path.substr(0, path.rfind('.')));
  std::ranges::replace_if(file, std::not_fn(isAsciiWordCharacter), '_');
  const int count = fileLocalCounts_[fmt::format("{} {} {}", part.scope->nameSpace->name, file, name)]++;
  return fmt::format("<{}>F{}__{}", file, count, name);
}

}  // namespace clrlayout::csharp
