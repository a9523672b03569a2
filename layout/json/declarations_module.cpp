#include "layout/json/declarations_module.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/json/declarations.h"
#include "layout/json/vocabulary.h"
#include "layout/model/supported_systems.h"
#include "layout/support/limits.h"

namespace clrlayout::json {

std::unique_ptr<Module> makeDeclarations(std::vector<const SourceFile*> files, TypeTable& types) {
  return std::make_unique<DeclarationsModule>(files, types);
}

DeclarationsModule::DeclarationsModule(std::span<const SourceFile* const> files, TypeTable& types) : table_(types) {
  for (const SourceFile* file : files) readFile(*file);
  placeAll();
}

void DeclarationsModule::readFile(const SourceFile& file) {
  const io::JsonNode root = documents_.emplace_back(file).root();
  if (const std::optional<io::JsonNode> version = root.find("schemaVersion");
      version && version->integer() != kDeclarationsVersion) {
    version->fail(fmt::format("this clrlayout reads version {}, not {}", kDeclarationsVersion, version->integer()));
  }
  root.allowKeys({"$schema", "schemaVersion", "types", "assemblies", "unresolved"});

  const AssemblyInfo* first = nullptr;
  std::map<std::string_view, const AssemblyInfo*> assemblies;
  if (const std::optional<io::JsonNode> list = root.find("assemblies")) {
    for (const io::JsonNode& node : list->items()) {
      const AssemblyInfo& info = assemblies_.emplace_back(readAssembly(node));
      if (!assemblies.emplace(info.name, &info).second) node.fail(fmt::format("'{}' is declared twice", info.name));
      if (first == nullptr) first = &info;
    }
  }
  FileScope& scope = scopes_[&file];
  if (const std::optional<io::JsonNode> list = root.find("unresolved")) {
    for (const io::JsonNode& node : list->items()) readUnresolved(node, scope);
  }
  for (const io::JsonNode& node : root.at("types").items()) {
    DeclaredType& type = types_.emplace_back(readType(node));
    type.decl.index = static_cast<std::uint32_t>(types_.size() - 1);
    type.decl.assembly = first != nullptr ? first : &assemblies_.front();
    if (type.assembly) {
      const auto named = assemblies.find(type.assembly->string());
      if (named == assemblies.end()) type.assembly->fail("\"assemblies\" has none of this name");
      type.decl.assembly = named->second;
    }
    if (!type.id.empty() && (scope.unresolved.contains(type.id) || !scope.ids.emplace(type.id, &type.decl).second)) {
      node.at("id").fail(fmt::format("the id '{}' is given twice", type.id));
    }
    if (std::ranges::count_if(type.decl.name, [](char c) { return c == '.' || c == '+'; }) > limits::kSyntaxDepth) {
      node.at("name").fail(fmt::format("the name is nested over the limit of {} levels", limits::kSyntaxDepth));
    }
  }
}

void DeclarationsModule::readUnresolved(const io::JsonNode& node, FileScope& scope) {
  node.allowKeys({"id", "name", "hint", "isReference"});
  const io::JsonNode id = node.at("id");
  const std::optional<io::JsonNode> hint = node.find("hint");
  const std::optional<io::JsonNode> isReference = node.find("isReference");
  const TypeRef* type =
      table_.unresolved(std::string(node.at("name").string()), std::string(hint ? hint->string() : ""),
                        isReference && isReference->boolean());
  if (!scope.unresolved.emplace(id.string(), type).second)
    id.fail(fmt::format("the id '{}' is given twice", id.string()));
}

/// Places the outer types first, wherever the file has them, so that each nested type finds its enclosing one.
void DeclarationsModule::placeAll() {
  std::vector<std::vector<DeclaredType*>> byDepth;
  for (DeclaredType& type : types_) {
    const auto depth = static_cast<std::size_t>(std::ranges::count(type.decl.name, '+'));
    byDepth.resize(std::max(byDepth.size(), depth + 1));
    byDepth[depth].push_back(&type);
  }
  for (const auto& level : byDepth) {
    for (DeclaredType* type : level) place(*type);
  }
}

void DeclarationsModule::place(DeclaredType& type) {
  TypeDecl& decl = type.decl;
  const std::string written = std::move(decl.name);
  const std::size_t plus = written.rfind('+');
  const std::size_t dot = written.rfind('.');
  const std::size_t ownArity = decl.genericParameters.size();
  if (plus != std::string::npos) {
    decl.enclosing = enclosingNamed(std::string_view(written).substr(0, plus), decl);
    decl.nameSpace = decl.enclosing->nameSpace;
    decl.name = written.substr(plus + 1);
    const std::vector<std::string>& inherited = decl.enclosing->genericParameters;
    decl.genericParameters.insert(decl.genericParameters.begin(), inherited.begin(), inherited.end());
    SupportedSystems& systems = type.definition.supportedSystems;
    if (systems.empty()) systems = types_[decl.enclosing->index].definition.supportedSystems;
  } else {
    const bool hasNamespace = dot != std::string::npos && dot > 0;
    decl.nameSpace = written.substr(0, hasNamespace ? dot : 0);
    decl.name = written.substr(hasNamespace ? dot + 1 : 0);
  }
  const SupportedSystems& own = type.definition.supportedSystems;
  const SupportedSystems& supported = own.empty() ? decl.assembly->supportedSystems : own;
  if (!supported.empty()) type.definition.excludedSystems = systemsOtherThan(supported);
  if (type.id.empty()) {
    const std::string name = withArity(withoutArity(decl.name), ownArity);
    if (decl.name != name && decl.name != withoutArity(name)) {
      throw InputError(fmt::format("{} does not have that many \"typeParameters\" declared", written), decl.location);
    }
    decl.name = name;
  }
  decl.fullName = makeFullName(decl);
  decl.module = this;
  namespaces_.insert(decl.nameSpace);
  byFullName_[decl.fullName].push_back(&decl);
  if (type.id.empty() && !named_.emplace(decl.fullName, &decl).second) {
    throw InputError(fmt::format("the type {} is declared twice, first at {}", decl.fullName,
                                 toString(named_[decl.fullName]->location)),
                     decl.location);
  }
}

/// Finds the type that encloses `inner`. Of several with that name, it is the last one that precedes `inner`. If none
/// is declared, a static class is made up, which only lends its name.
const TypeDecl* DeclarationsModule::enclosingNamed(std::string_view fullName, const TypeDecl& inner) {
  if (const auto found = byFullName_.find(fullName); found != byFullName_.end()) {
    const auto after = std::ranges::upper_bound(found->second, inner.index, {}, &TypeDecl::index);
    return after == found->second.begin() ? *after : *(after - 1);
  }
  DeclaredType& outer = types_.emplace_back();
  outer.decl = {.name = std::string(fullName),
                .kind = TypeKind::Class,
                .access = Access::Public,
                .isStatic = true,
                .location = inner.location,
                .assembly = inner.assembly,
                .index = static_cast<std::uint32_t>(types_.size() - 1)};
  // Having an id exempts a type from the checks on its name, which metadata may break.
  if (!isPlainTypeName(fullName)) outer.id = "unnamed";
  place(outer);
  return &outer.decl;
}

std::vector<const TypeDecl*> DeclarationsModule::types() {
  std::vector<const TypeDecl*> all;
  for (const DeclaredType& type : types_) {
    if (type.isReported) all.push_back(&type.decl);
  }
  return all;
}

std::vector<const TypeDecl*> DeclarationsModule::findBySimpleName(std::string_view name) {
  std::vector<const TypeDecl*> found;
  for (const DeclaredType& type : types_) {
    if (withoutArity(type.decl.name) == name) found.push_back(&type.decl);
  }
  return found;
}

const TypeDecl* DeclarationsModule::findType(std::string_view nameSpace, std::string_view name) {
  const auto found = named_.find(makeFullName({.name = std::string(name), .nameSpace = std::string(nameSpace)}));
  return found != named_.end() ? found->second : nullptr;
}

const TypeDecl* DeclarationsModule::findNested(const TypeDecl& outer, std::string_view name) {
  const auto found = named_.find(makeFullName({.name = std::string(name), .enclosing = &outer}));
  return found != named_.end() ? found->second : nullptr;
}

bool DeclarationsModule::hasNamespace(std::string_view nameSpace) {
  const std::string prefix = std::string(nameSpace) + '.';
  const auto inner = namespaces_.lower_bound(prefix);
  return namespaces_.contains(nameSpace) || (inner != namespaces_.end() && inner->starts_with(prefix));
}

}  // namespace clrlayout::json
