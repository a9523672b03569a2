#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout::json {

/// Which types a document has to declare, and what it calls them.
class ExportPlan {
 public:
  ExportPlan(std::span<const TypeDecl* const> wanted, Target target);

  /// Each enclosing type is followed by those nested in it.
  std::vector<const TypeDecl*> types;
  std::vector<const AssemblyInfo*> assemblies;
  std::vector<const TypeRef*> unresolved;

  /// Empty for a type that its name is enough for.
  std::string_view idOf(const void* declOrUnresolved) const;
  const std::string& nameOf(const AssemblyInfo* assembly) const { return assemblyNames_.at(assembly); }
  /// Those of enclosing types too, all distinct identifiers.
  std::vector<std::string> parametersOf(const TypeDecl& decl) const;
  /// False for one that comes from a reference.
  bool isReported(const TypeDecl& decl) const { return ownModules_.contains(decl.module); }

  /// `type` as a field of `owner` has to write it.
  std::string spell(const TypeRef& type, const TypeDecl& owner) const;

  /// The element of a field that is written with "fixedLength", or null.
  const TypeRef* fixedElementOf(const FieldDecl& field, const TypeDecl& owner) const;

 private:
  bool isBuiltIn(const TypeDecl& decl) const;
  void need(const TypeDecl& decl);
  void need(const TypeRef& type);
  void putInOrder();
  void chooseNames();
  bool needsId(const TypeDecl& decl) const;
  std::string freshName(std::string_view wish);
  std::string spellNamed(const TypeRef& type, const TypeDecl& owner) const;
  std::string spellList(std::span<const TypeRef* const> list, const TypeDecl& owner) const;

  Target target_;
  std::unordered_set<const Module*> ownModules_;
  std::unordered_set<const void*> seen_;
  std::unordered_map<const void*, std::string> ids_;
  std::unordered_map<const AssemblyInfo*, std::string> assemblyNames_;
  /// The full names that mean one type already.
  std::unordered_set<std::string_view> claimed_;
  /// Every word that names something, and of those the ones that can hide a name from outside.
  std::unordered_set<std::string> words_;
  std::unordered_set<std::string_view> nestedWords_;
  std::unordered_set<std::string_view> innerWords_;
};

}  // namespace clrlayout::json
