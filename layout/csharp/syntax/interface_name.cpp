#include "layout/csharp/syntax/interface_name.h"

#include <span>

#include "layout/model/type_decl.h"
#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

void appendInterfacePart(const TypeRef& type, std::string& text);

void appendInterfaceDecl(const TypeDecl& decl, std::span<const TypeRef* const> arguments, std::string& text) {
  if (decl.enclosing != nullptr) {
    const std::size_t inherited = std::min(decl.enclosing->genericParameters.size(), arguments.size());
    appendInterfaceDecl(*decl.enclosing, arguments.first(inherited), text);
    arguments = arguments.subspan(inherited);
  } else {
    text += decl.nameSpace;
  }
  if (decl.enclosing != nullptr || !decl.nameSpace.empty()) text += '.';
  text += withoutArity(decl.name);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    text += i == 0 ? '<' : ',';
    appendInterfacePart(*arguments[i], text);
  }
  if (!arguments.empty()) text += '>';
}

void appendInterfacePart(const TypeRef& type, std::string& text) {
  // Metadata allows no longer name, and aliases can double one at each step.
  constexpr std::size_t kLongest = 1024;
  if (text.size() > kLongest) return;
  if (type.kind == TypeRef::Kind::Array) {
    std::string ranks;
    const TypeRef* element = &type;
    for (; element->kind == TypeRef::Kind::Array; element = &element->element()) {
      ranks.append("[").append(static_cast<std::size_t>(element->number - 1), ',').append("]");
    }
    appendInterfacePart(*element, text);
    text += ranks;
  } else if (type.kind != TypeRef::Kind::Named) {
    text += type.is(Primitive::NInt) || type.is(Primitive::NUInt) ? shortName(type) : reflectionName(type);
  } else if (type.decl->isFrameworkType("System.Nullable`1")) {
    appendInterfacePart(type.element(), text);
    text += '?';
  } else {
    appendInterfaceDecl(*type.decl, type.arguments, text);
  }
}

}  // namespace

std::string interfaceNameInMember(const TypeRef& type) {
  std::string text;
  appendInterfacePart(type, text);
  return text;
}

}  // namespace clrlayout::csharp
