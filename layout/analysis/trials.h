#pragma once

#include <deque>
#include <map>

#include "layout/workspace/workspace.h"

namespace clrlayout::analysis {

/// Lays out types with other definitions than they have, in engines of its own, which leaves the workspace as it is.
class Trials final : private Module {
 public:
  explicit Trials(const Workspace& workspace) : workspace_(workspace) {}

  /// `original` is of a named type. The result lives as long as this object.
  const TypeLayout& layOut(const TypeLayout& original, TypeDefinition definition);
  /// A type that no input declares. Its fields are of closed types.
  const TypeLayout& layOutNew(Platform platform, TypeKind kind, TypeDefinition definition);
  const TypeLayout& layOutArray(Platform platform, const TypeRef* element, std::int64_t length);

  const TypeRef* primitive(Primitive primitive) { return table_.primitive(primitive); }

 private:
  const TypeDecl& declare(TypeDecl decl, TypeDefinition definition);
  Engine& engineFor(Platform platform);

  const AssemblyInfo& assembly() const override { return assembly_; }
  std::vector<const TypeDecl*> types() override { return {}; }
  const TypeDecl* findType(std::string_view /*nameSpace*/, std::string_view /*name*/) override { return nullptr; }
  const TypeDecl* findNested(const TypeDecl& /*outer*/, std::string_view /*name*/) override { return nullptr; }
  bool hasNamespace(std::string_view /*nameSpace*/) override { return false; }
  const TypeDefinition& define(const TypeDecl& decl, Target /*target*/) override { return definitions_[decl.index]; }

  const Workspace& workspace_;
  AssemblyInfo assembly_;
  TypeTable table_;
  std::deque<TypeDecl> decls_;
  std::deque<TypeDefinition> definitions_;
  std::map<std::pair<Target, Runtime>, Engine> engines_;
};

}  // namespace clrlayout::analysis
