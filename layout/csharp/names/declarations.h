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
  /// This is set for a file-local type, so that each file can have its own.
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
  /// The referenced modules that have this namespace too. They are found when first needed.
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

/// One declaration of a type, and the scope that it stands in. A partial type has several.
struct Part {
  const TypeDeclaration* syntax = nullptr;
  const Scope* scope = nullptr;

  const SourceText& source() const { return scope->tree->source; }
};

/// Where the member of some name is declared.
struct MemberSite {
  const Part* part = nullptr;
  const Member* member = nullptr;
  /// Another member of the same name, such as the other half of a partial one.
  const Part* otherPart = nullptr;
  const Member* otherMember = nullptr;
};

/// A type of this program, with all its parts.
struct TypeSymbol {
  TypeDecl decl;
  TypeSymbol* enclosing = nullptr;
  /// The parts come in the order in which the compiler gets them, which is the order of the fields.
  std::vector<Part> parts;
  std::unordered_map<NameKey, TypeSymbol*, NameKeyHash> nested;

  const TypeDeclaration& syntax() const { return *parts.front().syntax; }
  /// Finds the member that can be reached by this name, or gives null.
  const MemberSite* findMember(std::string_view name) const;

 private:
  mutable std::unique_ptr<std::unordered_map<std::string_view, MemberSite>> members_;
};

/// Where a name is written.
struct Context {
  const Scope* scope = nullptr;
  const TypeSymbol* type = nullptr;
  /// The name is in the base list of `type`, where that type's own members are not in scope.
  bool isBaseList = false;
  /// The name is in a using directive of `scope`, which does not see the other directives there.
  bool isUsing = false;
  /// The name is in the type of a field or in a base, where the wrong type would give a wrong layout.
  bool isStored = false;

  bool operator==(const Context&) const = default;
  const SourceText& source() const { return scope->tree->source; }
};

Access accessOf(Modifiers modifiers, Access unstated);

/// The namespaces and types that a program's files declare. Nothing here needs a name to be bound.
class Declarations {
 public:
  Declarations(std::span<const std::shared_ptr<const SyntaxTree>> trees, Module& module, const AssemblyInfo& assembly);

  /// The types come in declaration order, and a type's `decl.index` is its place here.
  std::deque<TypeSymbol> types;
  /// The outermost scope of each file.
  std::vector<const Scope*> files;
  std::set<std::string_view> fileLocalNames;

  Namespace& root() { return namespaces_.front(); }
  /// Gives a child namespace, and makes it if need be. `name` must outlive this object.
  Namespace& child(Namespace& parent, std::string_view name);
  const Namespace* findDeclared(std::string_view fullName) const;

  /// Gives null for a type of another module.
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
