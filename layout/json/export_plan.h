#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout::json {

/// Decides which types an exported document has to declare, and what it calls them, so that reading it back finds the
/// same types. Say that the type App.S { Lib.Point P; Guid G; Missing M; } is wanted:
///
///     1. The plan follows bases and field types. Lib.Point comes along, marked as not reported. Guid is built into
///        clrlayout and is left out. Missing is listed as unresolved.
///     2. It orders the types so that each nested one follows its enclosing type.
///     3. It gives an id, such as "Point_1", to each type whose name is taken or cannot be written in C#, and to each
///        unresolved type. If two projects both declare Lib.Point, fields call the second one by its id.
class ExportPlan {
 public:
  ExportPlan(std::span<const TypeDecl* const> wanted, Target target);

  /// Each enclosing type is followed by those nested in it.
  std::vector<const TypeDecl*> types;
  std::vector<const AssemblyInfo*> assemblies;
  std::vector<const TypeRef*> unresolved;

  /// Gives the id of a TypeDecl or of an unresolved TypeRef. It is empty for a type that needs none.
  std::string_view idOf(const void* declOrUnresolved) const;
  const std::string& nameOf(const AssemblyInfo* assembly) const { return assemblyNames_.at(assembly); }
  /// Names a type's generic parameters, after those of its enclosing types. The names are distinct identifiers.
  std::vector<std::string> parametersOf(const TypeDecl& decl) const;
  /// This is false for a type that comes from a reference.
  bool isReported(const TypeDecl& decl) const { return ownModules_.contains(decl.module); }

  /// Spells `type` as a field of `owner` has to write it.
  std::string spell(const TypeRef& type, const TypeDecl& owner) const;

  /// Gives the element type of a field that can be written with "fixedLength", or else null.
  const TypeRef* fixedElementOf(const FieldDecl& field, const TypeDecl& owner) const;

 private:
  bool isBuiltIn(const TypeDecl& decl) const;
  /// These two add a type, and the types that its name is made of, to the plan.
  void need(const TypeDecl& decl);
  void need(const TypeRef& type);
  void putInOrder();
  void chooseNames();
  bool needsId(const TypeDecl& decl) const;
  /// Makes an identifier that resembles `stem` and names nothing else in the document.
  std::string makeId(std::string_view stem);
  std::string spellNamed(const TypeRef& type, const TypeDecl& owner) const;
  std::string spellList(std::span<const TypeRef* const> list, const TypeDecl& owner) const;

  Target target_;
  std::unordered_set<const Module*> ownModules_;
  std::unordered_set<const void*> seen_;
  std::unordered_map<const void*, std::string> ids_;
  std::unordered_map<const AssemblyInfo*, std::string> assemblyNames_;
  /// The full names that already mean a type, so that another type of that name needs an id.
  std::unordered_set<std::string_view> takenFullNames_;
  /// Every identifier in the name of a type, namespace or generic parameter.
  std::unordered_set<std::string> identifiers_;
  /// The names of nested types and generic parameters, which can hide a type of the same namespace.
  std::unordered_set<std::string_view> nestedNames_;
  /// The names of types and namespaces inside a namespace, which can hide a top-level namespace.
  std::unordered_set<std::string_view> namespaceMembers_;
};

}  // namespace clrlayout::json
