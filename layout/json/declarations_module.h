#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/json/declared_type.h"

namespace clrlayout::json {

/// The types of some JSON files. declarations_module.cpp indexes them, and type_resolution.cpp looks up the names in
/// their fields.
class DeclarationsModule final : public Module {
 public:
  DeclarationsModule(std::span<const SourceFile* const> files, TypeTable& types);

  const AssemblyInfo& assembly() const override { return assemblies_.size() > 1 ? assemblies_[1] : assemblies_[0]; }
  std::vector<const TypeDecl*> types() override;
  const TypeDecl* findType(std::string_view nameSpace, std::string_view name) override;
  const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) override;
  std::vector<const TypeDecl*> findBySimpleName(std::string_view name) override;
  bool hasNamespace(std::string_view nameSpace) override;
  const TypeDefinition& define(const TypeDecl& decl, Target target) override;

 private:
  /// What the ids of one file stand for: its own types, and the types that were missing when it was exported.
  struct FileScope {
    std::unordered_map<std::string_view, const TypeDecl*> ids;
    std::unordered_map<std::string_view, const TypeRef*> unresolved;
  };

  void readFile(const SourceFile& file);
  void readUnresolved(const io::JsonNode& node, FileScope& scope);
  void placeAll();
  /// Splits a type's written name into its namespace, enclosing type and own name, and enters it in the indexes.
  void place(DeclaredType& type);
  const TypeDecl* enclosingNamed(std::string_view fullName, const TypeDecl& inner);

  const TypeRef* resolve(const io::JsonNode& written, const TypeDecl& owner);
  const TypeRef* restoreUnresolved(const TypeRef* type, const FileScope& scope);
  const TypeDecl* lookUp(std::span<const csharp::NamePart> name, bool isGlobal, const TypeDecl& owner);
  const TypeDecl* lookUpIn(std::string nameSpace, std::span<const csharp::NamePart> name);

  TypeTable& table_;
  std::deque<io::JsonDocument> documents_;
  /// The first is the nameless assembly of the files that declare none.
  std::deque<AssemblyInfo> assemblies_{1};
  std::deque<DeclaredType> types_;
  std::map<const SourceFile*, FileScope> scopes_;
  /// Both are keyed by full name. The first holds the types without an id, which are the ones that a name can mean. The
  /// second holds all types, in the files' order.
  std::unordered_map<std::string_view, const TypeDecl*> named_;
  std::unordered_map<std::string_view, std::vector<const TypeDecl*>> byFullName_;
  std::set<std::string_view> namespaces_;
};

}  // namespace clrlayout::json
