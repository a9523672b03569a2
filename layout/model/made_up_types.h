#pragma once

#include <deque>

#include "layout/model/module.h"

namespace clrlayout {

/// Owns types that no input declares and no name finds: the structs behind fixed buffers, and trial layouts.
class MadeUpTypes final : private Module {
 public:
  /// Adds a type. If `decl` names no assembly, it gets one that no declared type belongs to.
  const TypeDecl& declare(TypeDecl decl, TypeDefinition definition) {
    if (decl.assembly == nullptr) decl.assembly = &assembly_;
    decl.module = this;
    decl.index = static_cast<std::uint32_t>(definitions_.size());
    definitions_.push_back(std::move(definition));
    return decls_.emplace_back(std::move(decl));
  }

 private:
  const AssemblyInfo& assembly() const override { return assembly_; }
  std::vector<const TypeDecl*> types() override { return {}; }
  const TypeDecl* findType(std::string_view /*nameSpace*/, std::string_view /*name*/) override { return nullptr; }
  const TypeDecl* findNested(const TypeDecl& /*outer*/, std::string_view /*name*/) override { return nullptr; }
  bool hasNamespace(std::string_view /*nameSpace*/) override { return false; }
  const TypeDefinition& define(const TypeDecl& decl, Target /*target*/) override { return definitions_[decl.index]; }

  AssemblyInfo assembly_;
  std::deque<TypeDecl> decls_;
  std::deque<TypeDefinition> definitions_;
};

}  // namespace clrlayout
