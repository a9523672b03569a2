// Spells a type so that reading it back finds that very type, in as few words as is safe. In a field of Demo.S, the
// type Demo.Point is "Point". It becomes "Demo.Point" if some nested type is called Point too, and "global::Demo.Point"
// if something inside a namespace is called Demo as well.

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/lexing/keywords.h"
#include "layout/diagnostics/diagnostic.h"
#include "layout/json/export_plan.h"
#include "layout/json/vocabulary.h"
#include "layout/model/type_table.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::json {
namespace {

std::string escapeKeyword(std::string_view word) {
  const bool isKeyword = !word.empty() && csharp::classifyWord(word).kind != csharp::WordKind::Identifier;
  return (isKeyword ? "@" : "") + std::string(word);
}

/// Only the size of a function pointer matters, so a signature with names that C# cannot write is dropped.
std::string spellFunctionPointer(const std::string& spelling) {
  const std::vector<std::string_view> words = split(spelling, "<>[]()*?,.: ");
  const bool hasMangledName = std::ranges::any_of(
      std::array{"<<", " <", ".<"}, [&](const char* part) { return spelling.find(part) != std::string::npos; });
  const bool isPlain = spelling.starts_with("delegate*") && spelling.ends_with('>') && !hasMangledName &&
                       std::ranges::all_of(words, isPlainIdentifier);
  return isPlain ? spelling : "delegate*<void>";
}

/// Tells whether "T?" would be read back as Nullable<T>, and not as an annotated reference type.
bool isSurelyValueType(const TypeRef& type) {
  if (type.kind == TypeRef::Kind::Named)
    return type.decl->isValueType() && !type.decl->isFrameworkType("System.Nullable`1");
  return fixedBufferElementSize(type) > 0;
}

}  // namespace

std::string ExportPlan::spell(const TypeRef& type, const TypeDecl& owner) const {
  switch (type.kind) {
    case TypeRef::Kind::Primitive:
      // A type can be called nint, and then hides the keyword.
      if (!identifiers_.contains(std::string(keywordOf(type.primitive)))) return std::string(keywordOf(type.primitive));
      return "global::System." + std::string(systemNameOf(type.primitive));
    case TypeRef::Kind::Named: return spellNamed(type, owner);
    case TypeRef::Kind::Pointer: return spell(type.element(), owner) + '*';
    case TypeRef::Kind::ByRef: return "ref " + spell(type.element(), owner);
    case TypeRef::Kind::FunctionPointer: return spellFunctionPointer(type.name);
    case TypeRef::Kind::Unresolved: return std::string(idOf(&type));
    case TypeRef::Kind::Parameter: {
      const std::vector<std::string> names = parametersOf(owner);
      const auto index = static_cast<std::size_t>(type.number);
      return escapeKeyword(index < names.size() ? names[index] : type.name);
    }
    case TypeRef::Kind::Array: break;
  }
  // C# writes the ranks of an array of arrays from the outside in.
  std::string ranks;
  const TypeRef* element = &type;
  for (; element->kind == TypeRef::Kind::Array; element = &element->element()) {
    ranks.append("[").append(static_cast<std::size_t>(std::max(element->number, 1) - 1), ',').append("]");
  }
  return spell(*element, owner) + ranks;
}

std::string ExportPlan::spellList(std::span<const TypeRef* const> list, const TypeDecl& owner) const {
  std::string text;
  for (const TypeRef* type : list) {
    text.append(text.empty() ? "<" : ", ").append(spell(*type, owner));
    if (text.size() <= limits::kExportedNameBytes) continue;
    throw InputError(fmt::format("the name of a type in {} is over the limit of {} KiB", owner.fullName,
                                 limits::kExportedNameBytes >> 10),
                     owner.location);
  }
  return text.empty() ? text : text + '>';
}

std::string ExportPlan::spellNamed(const TypeRef& type, const TypeDecl& owner) const {
  if (const std::string_view id = idOf(type.decl); !id.empty())
    return std::string(id) + spellList(type.arguments, owner);
  if (isBuiltIn(*type.decl)) {
    if (type.decl->isFrameworkType("System.Decimal")) return "decimal";
    if (type.decl->isFrameworkType("System.Nullable`1") && type.arguments.size() == 1 &&
        isSurelyValueType(type.element())) {
      return spell(type.element(), owner) + '?';
    }
  }
  std::string text;
  std::span<const TypeRef* const> arguments = type.arguments;
  const TypeDecl* outermost = type.decl;
  for (const TypeDecl* decl = type.decl; decl != nullptr; decl = decl->enclosing) {
    const std::size_t inherited = decl->enclosing != nullptr ? decl->enclosing->genericParameters.size() : 0;
    const auto own = arguments.subspan(std::min(inherited, arguments.size()));
    text.insert(0, escapeKeyword(withoutArity(decl->name)) + spellList(own, owner) + (text.empty() ? "" : "."));
    arguments = arguments.first(arguments.size() - own.size());
    outermost = decl;
  }
  const std::string_view name = withoutArity(outermost->name);
  if (outermost->nameSpace == owner.nameSpace && !nestedNames_.contains(name)) return text;

  const std::vector<std::string_view> spaces = split(outermost->nameSpace, ".");
  const bool mayBeHidden = spaces.empty() || nestedNames_.contains(spaces[0]) || namespaceMembers_.contains(spaces[0]);
  std::string prefix = mayBeHidden ? "global::" : "";
  for (const std::string_view space : spaces) prefix.append(escapeKeyword(space)).append(".");
  return prefix + text;
}

}  // namespace clrlayout::json
