#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/syntax/syntax.h"
#include "layout/model/module.h"

namespace clrlayout::csharp {

/// A type's name among its siblings.
struct NameKey {
  std::string_view name;
  std::size_t arity = 0;
  /// Set for a file-local type.
  const SyntaxTree* file = nullptr;

  bool operator==(const NameKey&) const = default;
};

struct NameKeyHash {
  std::size_t operator()(const NameKey& key) const {
    return std::hash<std::string_view>{}(key.name) + key.arity + std::hash<const void*>{}(key.file);
  }
};

struct TypeSymbol;

/// A namespace of this program, or one that it names.
struct Namespace {
  std::string name;
  Namespace* parent = nullptr;
  bool isDeclaredHere = false;
  /// The referenced modules that have it too, once that has been asked.
  std::optional<std::vector<Module*>> references;
  std::unordered_map<std::string_view, Namespace*> children;
  std::unordered_map<NameKey, TypeSymbol*, NameKeyHash> types;
};

/// A file, or a namespace declaration in it.
struct Scope {
  const SyntaxTree* tree = nullptr;
  const ScopeDeclaration* syntax = nullptr;
  const Scope* parent = nullptr;
  Namespace* nameSpace = nullptr;
};

struct Part {
  const TypeDeclaration* syntax = nullptr;
  const Scope* scope = nullptr;

  const SourceText& source() const { return scope->tree->source; }
};

struct MemberSite {
  const Part* part = nullptr;
  const Member* member = nullptr;
  /// Another member of the same name, such as the other half of a partial one.
  const Part* namesakePart = nullptr;
  const Member* namesake = nullptr;
};

/// A type of this program, with all its parts.
struct TypeSymbol {
  TypeDecl decl;
  TypeSymbol* enclosing = nullptr;
  /// In the compiler's order.
  std::vector<Part> parts;
  std::unordered_map<NameKey, TypeSymbol*, NameKeyHash> nested;

  const TypeDeclaration& syntax() const { return *parts.front().syntax; }
  /// The first member that can be reached by this name, or null.
  const MemberSite* findMember(std::string_view name) const;

 private:
  mutable std::unique_ptr<std::unordered_map<std::string_view, MemberSite>> members_;
};

/// Where a name is written.
struct Context {
  const Scope* scope = nullptr;
  const TypeSymbol* type = nullptr;
  /// In the base list of `type`, where its own members are not in scope.
  bool isBaseList = false;
  /// In a using directive of `scope`, which does not see the others.
  bool isUsing = false;
  /// In the type of a field or in a base, where the wrong type would give a wrong layout.
  bool isStored = false;

  const SourceText& source() const { return scope->tree->source; }
};

Access accessOf(Modifiers modifiers, Access unstated);

/// The namespaces and types that a program's files declare. Nothing here needs a name to be bound.
class Declarations {
 public:
  Declarations(std::span<const std::shared_ptr<const SyntaxTree>> trees, Module& module, const AssemblyInfo& assembly);

  /// In declaration order. A type's `decl.index` is its place here.
  std::deque<TypeSymbol> types;
  /// The outermost scope of each file.
  std::vector<const Scope*> files;
  std::set<std::string_view> fileLocalNames;

  Namespace& root() { return namespaces_.front(); }
  /// Makes it if need be. `name` must last.
  Namespace& child(Namespace& parent, std::string_view name);
  const Namespace* findDeclared(std::string_view fullName) const;

  /// Null for a type of another module.
  const TypeSymbol* symbolOf(const TypeDecl& decl) const {
    return decl.module == &module_ ? &types[decl.index] : nullptr;
  }

 private:
  void addFile(const SyntaxTree& tree);
  TypeSymbol& addPart(Part part, TypeSymbol* enclosing);
  void describe(TypeSymbol& symbol, Part part);
  std::string fileLocalName(Part part, std::string_view name);

  Module& module_;
  const AssemblyInfo& assembly_;
  std::deque<Namespace> namespaces_;
  std::deque<Scope> scopes_;
  std::unordered_map<std::string_view, const Namespace*> declaredNamespaces_;
  std::unordered_map<std::string, int> fileLocalCounts_;
};

/// A module that is read from C#, of which another such module can ask more than of an assembly.
class SourceModule : public Module {
 public:
  virtual const TypeSymbol& symbolOf(const TypeDecl& decl) const = 0;
};

}  // namespace clrlayout::csharp
