#include "layout/json/export_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "layout/json/vocabulary.h"
#include "layout/model/type_table.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::json {

ExportPlan::ExportPlan(std::span<const TypeDecl* const> wanted, Target target) : target_(target) {
  for (const TypeDecl* decl : wanted) ownModules_.insert(decl->module);
  for (const TypeDecl* decl : wanted) need(*decl);
  // `need` appends to `types`, so this loop goes on until nothing more is needed.
  for (std::size_t next = 0; next < types.size();) {
    const TypeDecl& decl = *types[next++];
    const TypeDefinition& definition = decl.definitionOn(target);
    if (definition.base != nullptr) need(*definition.base);
    for (const auto* fields : {&definition.fields, &definition.staticFields}) {
      for (const FieldDecl& field : *fields) {
        if (fixedElementOf(field, decl) == nullptr) need(*field.type);
      }
    }
  }
  putInOrder();
  chooseNames();
}

/// Tells whether a type is in the built-in catalog. Packages such as System.IO.Hashing count as the framework too, but
/// the catalog is the only module that is linked to no framework.
bool ExportPlan::isBuiltIn(const TypeDecl& decl) const {
  return decl.assembly->isFramework && decl.module->framework() == nullptr && !isReported(decl);
}

void ExportPlan::need(const TypeDecl& decl) {
  if (!seen_.insert(&decl).second) return;
  if (decl.enclosing != nullptr) need(*decl.enclosing);
  identifiers_.emplace(withoutArity(decl.name));
  for (const std::string_view word : split(decl.nameSpace, ".")) identifiers_.emplace(word);
  identifiers_.insert(decl.genericParameters.begin(), decl.genericParameters.end());
  if (isBuiltIn(decl)) {
    takenFullNames_.insert(decl.fullName);
  } else {
    types.push_back(&decl);
  }
}

void ExportPlan::need(const TypeRef& type) {
  if (!seen_.insert(&type).second) return;
  if (type.kind == TypeRef::Kind::Named) need(*type.decl);
  if (type.kind == TypeRef::Kind::Unresolved) unresolved.push_back(&type);
  for (const TypeRef* argument : type.arguments) need(*argument);
}

void ExportPlan::putInOrder() {
  // This is a depth-first walk with a stack. The lists are reversed, so that siblings keep their order.
  std::unordered_map<const TypeDecl*, std::vector<const TypeDecl*>> nested;
  for (const TypeDecl* decl : std::views::reverse(types)) nested[decl->enclosing].push_back(decl);
  const std::size_t count = types.size();
  types.clear();
  for (std::vector<const TypeDecl*> waiting = nested[nullptr]; !waiting.empty();) {
    types.push_back(waiting.back());
    waiting.pop_back();
    if (const auto inner = nested.find(types.back()); inner != nested.end()) {
      waiting.insert(waiting.end(), inner->second.begin(), inner->second.end());
    }
  }
  invariant(types.size() == count, "the enclosing type of each exported type is exported too");
}

void ExportPlan::chooseNames() {
  std::unordered_set<std::string> usedAssemblyNames;
  for (const TypeDecl* decl : types) {
    if (needsId(*decl) || !takenFullNames_.insert(decl->fullName).second) ids_[decl] = makeId(withoutArity(decl->name));
    if (decl->enclosing != nullptr) nestedNames_.insert(withoutArity(decl->name));
    if (!decl->nameSpace.empty()) namespaceMembers_.insert(withoutArity(decl->name));
    nestedNames_.insert(decl->genericParameters.begin(), decl->genericParameters.end());
    for (const std::string_view word : split(decl->nameSpace, ".")) {
      if (word.data() != decl->nameSpace.data()) namespaceMembers_.insert(word);
    }

    const auto [entry, isNew] = assemblyNames_.try_emplace(decl->assembly, decl->assembly->name);
    if (!isNew) continue;
    assemblies.push_back(decl->assembly);
    while (!usedAssemblyNames.insert(entry->second).second) entry->second += fmt::format(" ({})", assemblies.size());
  }
  for (const TypeRef* type : unresolved) ids_[type] = makeId(type->name);
}

/// Tells whether the reader would refuse or misread a type without an id, for its name or its fields' names.
bool ExportPlan::needsId(const TypeDecl& decl) const {
  const std::size_t inherited = decl.enclosing != nullptr ? decl.enclosing->genericParameters.size() : 0;
  if (ids_.contains(decl.enclosing) || !isPlainTypeName(decl.fullName) ||
      decl.name.find_first_of(".+") != std::string::npos ||
      decl.name != withArity(withoutArity(decl.name), std::max(decl.genericParameters.size(), inherited) - inherited)) {
    return true;
  }
  const TypeDefinition& definition = decl.definitionOn(target_);
  std::unordered_set<std::string_view> names{""};
  const auto isRepeat = [&](const FieldDecl& field) { return !names.insert(field.name).second; };
  return std::ranges::any_of(definition.fields, isRepeat) || std::ranges::any_of(definition.staticFields, isRepeat);
}

std::string ExportPlan::makeId(std::string_view stem) {
  constexpr std::size_t kLongest = 40;
  std::string name;
  for (const char c : stem.substr(0, kLongest)) {
    if (static_cast<unsigned char>(c) < 0x80 && isPlainIdentifier(name + c)) name += c;
  }
  name += fmt::format("_{}", ids_.size() + 1);
  while (!identifiers_.insert(name).second) name += '_';
  return name;
}

std::string_view ExportPlan::idOf(const void* declOrUnresolved) const {
  const auto id = ids_.find(declOrUnresolved);
  return id != ids_.end() ? id->second : std::string_view();
}

std::vector<std::string> ExportPlan::parametersOf(const TypeDecl& decl) const {
  std::vector<std::string> names =
      decl.enclosing != nullptr ? parametersOf(*decl.enclosing) : std::vector<std::string>();
  while (names.size() < decl.genericParameters.size()) {
    std::string name = decl.genericParameters[names.size()];
    if (!isPlainIdentifier(name) || std::ranges::find(names, name) != names.end()) {
      for (name = fmt::format("T{}", names.size()); identifiers_.contains(name);) name += '_';
    }
    names.push_back(std::move(name));
  }
  return names;
}

const TypeRef* ExportPlan::fixedElementOf(const FieldDecl& field, const TypeDecl& owner) const {
  const TypeDecl* buffer = field.type->decl;
  if (buffer == nullptr || buffer->fixedBufferLength <= 0 || owner.kind != TypeKind::Struct) return nullptr;
  // Metadata can call any struct a fixed buffer. Only one that the compiler would have made has the short form.
  const TypeDefinition& definition = buffer->definitionOn(target_);
  if (definition.fields.size() != 1 || definition.charSet != owner.definitionOn(target_).charSet) return nullptr;
  const TypeRef* element = definition.fields.front().type;
  const Bytes size = fixedBufferElementSize(*element) * buffer->fixedBufferLength;
  return size > 0 && size == definition.size && definition.pack == 0 ? element : nullptr;
}

}  // namespace clrlayout::json
