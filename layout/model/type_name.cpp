#include "layout/model/type_name.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "layout/model/type_decl.h"

namespace clrlayout {
namespace {

using TypeArguments = std::span<const TypeRef* const>;

/// A name can double with each level of a generic that expands for ever, so it is cut off here.
constexpr std::size_t kLongestName = 4096;

std::string rankSuffix(const TypeRef& array) {
  return '[' + std::string(static_cast<std::size_t>(std::max(array.number, 1) - 1), ',') + ']';
}

class CSharpSpelling {
 public:
  enum class Namespaces : std::uint8_t { Omit, Write };

  CSharpSpelling(const TypeRef& type, Namespaces namespaces) : namespaces_(namespaces) { write(type); }

  std::string text;

 private:
  void write(const TypeRef& type) {
    if (text.size() > kLongestName) return;
    switch (type.kind) {
      case TypeRef::Kind::Primitive: text += keywordOf(type.primitive); break;
      case TypeRef::Kind::Named: writeNamed(type); break;
      case TypeRef::Kind::Array: writeArray(type); break;
      case TypeRef::Kind::Pointer:
        write(type.element());
        text += '*';
        break;
      case TypeRef::Kind::ByRef:
        text += "ref ";
        write(type.element());
        break;
      default: text += type.name;
    }
  }

  /// C# writes the outermost rank first.
  void writeArray(const TypeRef& array) {
    std::string ranks;
    const TypeRef* element = &array;
    for (; element->kind == TypeRef::Kind::Array; element = &element->element()) ranks += rankSuffix(*element);
    write(*element);
    text += ranks;
  }

  void writeNamed(const TypeRef& type) {
    if (type.decl->isFrameworkType("System.Decimal")) {
      text += "decimal";
    } else if (type.decl->isFrameworkType("System.Nullable`1") && type.arguments.size() == 1) {
      write(type.element());
      text += '?';
    } else if (const auto items = tupleItems(type); items.size() > 1) {
      writeList('(', items, ')');
    } else {
      writeDecl(*type.decl, type.arguments);
    }
  }

  void writeDecl(const TypeDecl& decl, TypeArguments arguments) {
    if (decl.enclosing != nullptr) {
      const std::size_t inherited = std::min(decl.enclosing->genericParameters.size(), arguments.size());
      writeDecl(*decl.enclosing, arguments.first(inherited));
      arguments = arguments.subspan(inherited);
      text += '.';
    } else if (namespaces_ == Namespaces::Write && !decl.nameSpace.empty()) {
      text += decl.nameSpace + '.';
    }
    text += withoutArity(decl.name);
    if (!arguments.empty()) writeList('<', arguments, '>');
  }

  void writeList(char open, TypeArguments items, char close) {
    text += open;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0) text += ", ";
      write(*items[i]);
    }
    text += close;
  }

  Namespaces namespaces_;
};

void appendReflectionName(std::string& text, const TypeRef& type) {
  if (text.size() > kLongestName) return;
  switch (type.kind) {
    case TypeRef::Kind::Primitive: text.append("System.").append(systemNameOf(type.primitive)); break;
    case TypeRef::Kind::Named:
      text += type.decl->fullName;
      for (std::size_t i = 0; i < type.arguments.size(); ++i) {
        text += i == 0 ? '[' : ',';
        appendReflectionName(text, *type.arguments[i]);
      }
      if (!type.arguments.empty()) text += ']';
      break;
    case TypeRef::Kind::Array:
      appendReflectionName(text, type.element());
      text += rankSuffix(type);
      break;
    case TypeRef::Kind::Pointer:
    case TypeRef::Kind::ByRef:
      appendReflectionName(text, type.element());
      text += type.kind == TypeRef::Kind::Pointer ? '*' : '&';
      break;
    default: text += type.name;
  }
}

}  // namespace

std::string shortName(const TypeRef& type) {
  return CSharpSpelling(type, CSharpSpelling::Namespaces::Omit).text;
}

std::string qualifiedName(const TypeRef& type) {
  return CSharpSpelling(type, CSharpSpelling::Namespaces::Write).text;
}

std::string reflectionName(const TypeRef& type) {
  std::string text;
  appendReflectionName(text, type);
  return text;
}

std::string displayName(const TypeRef& type) {
  return type.arguments.empty() ? reflectionName(type) : qualifiedName(type);
}

std::vector<const TypeRef*> tupleItems(const TypeRef& type) {
  constexpr std::size_t kWithRest = 8;
  if (type.kind != TypeRef::Kind::Named || !type.decl->assembly->isFramework ||
      withoutArity(type.decl->fullName) != "System.ValueTuple") {
    return {};
  }
  std::vector<const TypeRef*> items = type.arguments;
  if (items.size() < kWithRest) return items;
  const std::vector<const TypeRef*> rest = tupleItems(*items.back());
  if (rest.empty()) return {};
  items.pop_back();
  items.insert(items.end(), rest.begin(), rest.end());
  return items;
}

std::string_view sourceNameOfField(std::string_view metadataName) {
  const std::size_t close = metadataName.rfind('>');
  if (!metadataName.starts_with('<') || close == std::string_view::npos || close == 1) return metadataName;
  return metadataName.substr(1, close - 1);
}

}  // namespace clrlayout
