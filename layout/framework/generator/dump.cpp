// Prints every type of the given assemblies in the catalog's own words, as `identifier TAB keyword TAB rest`.
// make_catalog.py merges the dumps of all platforms.

#include <fmt/format.h>

#include <cstdio>

#include "layout/framework/catalog_words.h"
#include "layout/metadata/assembly_module.h"

namespace clrlayout::framework {
namespace {

using metadata::AssemblyModule;

std::string identifierOf(const TypeDecl& decl) {
  if (decl.enclosing != nullptr) return identifierOf(*decl.enclosing) + '+' + decl.name;
  const std::string name = abbreviate(decl.fullName);
  return decl.access == Access::Public ? name : abbreviate(decl.assembly->name) + '/' + name;
}

std::string spell(const TypeRef& type) {
  std::vector<std::string> arguments;
  arguments.reserve(type.arguments.size());
  for (const TypeRef* argument : type.arguments) arguments.push_back(spell(*argument));
  switch (type.kind) {
    case TypeRef::Kind::Primitive: return std::string(keywordOf(type.primitive));
    case TypeRef::Kind::Parameter: return fmt::format("!{}", type.number);
    case TypeRef::Kind::Pointer: return arguments.front() + '*';
    case TypeRef::Kind::ByRef: return arguments.front() + '&';
    case TypeRef::Kind::Array: return fmt::format("{}[{:,<{}}]", arguments.front(), "", type.number - 1);
    case TypeRef::Kind::FunctionPointer: return '{' + type.name + '}';
    case TypeRef::Kind::Unresolved: return (type.isKnownReference ? "?" : "") + abbreviate(type.name);
    case TypeRef::Kind::Named: break;
  }
  if (type.decl->fixedBufferLength > 0) {
    const TypeDefinition& buffer = type.decl->definition();
    return fmt::format("fixed({},{},{})", spell(*buffer.fields.front().type), type.decl->fixedBufferLength,
                       nameOf(buffer.charSet));
  }
  return identifierOf(*type.decl) + (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ",")));
}

std::string_view wordOf(Access access) {
  return kAccessWords.at(static_cast<std::size_t>(access));
}

std::string spellField(const FieldDecl& field) {
  std::string text = field.name + ':' + spell(*field.type);
  if (field.access >= Access::Protected) text += fmt::format(";{}", wordOf(field.access));
  if (field.offset) text += fmt::format(";at={}", *field.offset);
  if (const auto& marshalAs = field.marshalAs) {
    text += fmt::format(";as={}", static_cast<int>(marshalAs->type));
    if (marshalAs->sizeConst) text += fmt::format(";count={}", *marshalAs->sizeConst);
    if (marshalAs->arraySubType) text += fmt::format(";of={}", static_cast<int>(*marshalAs->arraySubType));
  }
  return text;
}

std::string spellDefinition(const TypeDefinition& definition) {
  std::string text(nameOf(definition.layout));
  if (definition.charSet != CharSet::Ansi) text += fmt::format(";charset={}", nameOf(definition.charSet));
  if (definition.pack != 0) text += fmt::format(";pack={}", definition.pack);
  if (definition.size != 0) text += fmt::format(";size={}", definition.size);
  if (definition.inlineArrayLength) text += fmt::format(";inline={}", *definition.inlineArrayLength);
  if (definition.base != nullptr) text += ";base=" + spell(*definition.base);
  if (definition.equality.overridesEquals) text += ";equals";
  if (definition.equality.overridesGetHashCode) text += ";hash";
  if (definition.equality.implementsIEquatable) text += ";equatable";
  if (definition.equality.hasOperators) text += ";operators";
  for (const FieldDecl& field : definition.fields) text += '\t' + spellField(field);
  return text;
}

std::string spellDeclaration(const TypeDecl& decl) {
  std::string text = fmt::format("{} {} {}{}{}{}", abbreviate(decl.assembly->name), wordOf(decl.access),
                                 decl.isCompilerGenerated ? "generated " : "", decl.isStatic ? "static " : "",
                                 decl.isRefStruct ? "ref " : "", nameOf(decl.kind));
  for (const std::string& parameter : decl.genericParameters) text += fmt::format(" <{}>", parameter);
  return text;
}

void dumpType(AssemblyModule& module, const TypeDecl& decl) {
  const std::string identifier = identifierOf(decl);
  fmt::print("{}\tis\t{}\n", identifier, spellDeclaration(decl));
  if (decl.kind == TypeKind::Interface || decl.kind == TypeKind::Delegate) return;
  if (!decl.isStatic) fmt::print("{}\thas\t{}\n", identifier, spellDefinition(decl.definition()));

  if (decl.access < Access::Protected) return;
  for (const auto& [name, constant] : module.visibleConstantsOf(decl)) {
    fmt::print("{}\tconst\t{} {}={}\n", identifier, keywordOf(constant.type), name, constant.value);
  }
  if ((module.image().number(metadata::column::kTypeFlags, decl.index) & metadata::type_flags::kSealed) != 0) return;
  for (const auto& [name, kind] : module.inheritableMembersOf(decl)) {
    fmt::print("{}\tmember\t{} {}\n", identifier, kMemberWords.at(static_cast<std::size_t>(kind)), name);
  }
}

void dumpAssemblies(std::span<char*> paths) {
  TypeTable types;
  std::map<std::string, std::unique_ptr<AssemblyModule>, std::less<>> modules;
  const auto findNeighbour = [&](std::string_view name) -> Module* {
    const auto found = modules.find(name);
    return found == modules.end() ? nullptr : found->second.get();
  };
  for (const char* path : paths) {
    try {
      auto module = std::make_unique<AssemblyModule>(metadata::openImage(io::disk(), path), findNeighbour, types);
      const std::string name = module->assembly().name;
      modules[name] = std::move(module);
    } catch (const metadata::NativeImageError&) {
      // A runtime's folder holds native libraries too.
      continue;
    }
  }
  for (const auto& [name, module] : modules) {
    if (module->assembly().isReadyToRun) fmt::print("{}\treadytorun\t\n", abbreviate(name));
    for (const TypeDecl* decl : module->types()) dumpType(*module, *decl);
  }
}

}  // namespace
}  // namespace clrlayout::framework

int main(int count, char** arguments) {
  try {
    clrlayout::framework::dumpAssemblies({arguments + 1, arguments + count});
  } catch (const clrlayout::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
