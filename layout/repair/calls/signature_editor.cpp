#include "layout/repair/calls/signature_editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/repair/calls/list_edits.h"

namespace clrlayout::repair {
namespace {

const TypeDecl& ownerOfSite(const native::SignatureSite& site) {
  if (site.owner == nullptr) throw Declined{"it is declared among top-level statements"};
  return *site.owner;
}

const csharp::ValueText& valueOfText(const csharp::SignatureText& text, native::Slot slot) {
  if (slot == native::kResultSlot) return text.result;
  if (slot >= text.parameters.size()) throw Declined{"it is an accessor, whose parameters are not written out"};
  return text.parameters[slot];
}

/// How far from its declaration something can be named.
enum class Reach : std::uint8_t { Type, Assembly, Everywhere };

Reach reachOfAccess(Access access) {
  if (access == Access::Private) return Reach::Type;
  return access == Access::Internal || access == Access::PrivateProtected ? Reach::Assembly : Reach::Everywhere;
}

Reach reachOfType(const TypeDecl& type) {
  const Reach own = reachOfAccess(type.access);
  return type.enclosing != nullptr ? std::min(own, reachOfType(*type.enclosing)) : own;
}

}  // namespace

SignatureEditor::SignatureEditor(Workbench& workbench, Change& proposal, const native::SignatureSite& site)
    : Editor(workbench, proposal, ownerOfSite(site), site.name) {
  const auto found = csharp::findSignatureText(*part().scope->tree, site.name.offset);
  if (!found) throw Declined{"it is not declared as a member"};
  signature = root = *found;
  for (const native::Slot slot : site.pointers) {
    const auto inner = csharp::functionPointerIn(source(), valueOfText(signature, slot).type);
    if (!inner) throw Declined{"its function pointer is written in an alias or as a type argument"};
    signature = *inner;
  }
}

const csharp::ValueText& SignatureEditor::valueIn(native::Slot slot) const {
  return valueOfText(signature, slot);
}

std::string SignatureEditor::nameOfValue(native::Slot slot) const {
  if (slot == native::kResultSlot) return "the result";
  const std::string_view name = valueIn(slot).name;
  return name.empty() ? fmt::format("parameter #{}", slot + 1) : fmt::format("parameter {}", name);
}

std::string SignatureEditor::nameOfRoot() const {
  return root.isDelegate() ? owner().name : fmt::format("{}.{}", owner().name, root.member->name);
}

std::optional<csharp::AttributeSyntax> SignatureEditor::attributeOf(const csharp::ValueText& value,
                                                                    std::string_view name) const {
  return findAttribute(source(), value.attributes, name, value.isResult ? "return" : "");
}

std::optional<csharp::AttributeSyntax> SignatureEditor::ownAttribute(std::string_view name) const {
  return findAttribute(source(), root.result.attributes, name);
}

void SignatureEditor::addOwnAttribute(std::string_view attribute) {
  addAttribute(*this, root.result.attributes, attribute, AttributePlace::OwnLine);
}

void SignatureEditor::removeAttributes(const csharp::ValueText& value, std::span<const std::string_view> names) {
  std::vector<std::uint32_t> unwanted;
  for (const std::string_view name : names) {
    if (const auto attribute = attributeOf(value, name)) unwanted.push_back(attribute->name.begin);
  }
  for (csharp::Lexer lexer(source(), value.attributes); lexer.token.is('[');) {
    const std::uint32_t begin = lexer.token.span.begin;
    lexer.skipGroup('[');
    std::vector<csharp::Span> items;
    std::vector<bool> isRemoved;
    for (const csharp::AttributeSyntax& each : csharp::parseAttributes(source(), lexer.since(begin))) {
      csharp::Lexer rest(source(), {each.name.end, source().size()});
      if (rest.token.is('(')) rest.skipGroup('(');
      items.push_back({each.name.begin, rest.since(each.name.end).end});
      isRemoved.push_back(std::ranges::count(unwanted, each.name.begin) > 0);
    }
    if (std::ranges::count(isRemoved, false) == 0) {
      remove(lexer.since(begin));
    } else {
      removeItems(*this, items, isRemoved);
    }
  }
}

void SignatureEditor::setEnumArgument(const csharp::AttributeSyntax& attribute, std::string_view property,
                                      std::string_view type, std::string_view member) {
  csharp::Lexer lexer(source(), findArgument(source(), attribute, property).value_or(csharp::Span()));
  while (lexer.token.isIdentifier() || lexer.token.isAnyOf({".", "::"})) {
    if (lexer.take().text == type && lexer.accept('.') && lexer.peek().isEnd())
      return replace(lexer.token.span, std::string(member));
  }
  setArgument(*this, attribute, property, fmt::format("{}.{}", spell(type), member));
}

std::string SignatureEditor::spellCore(const native::NewType& type) {
  if (type.declared == nullptr) return spell(type.builtIn);
  Reach needed = root.type == nullptr ? Reach::Type : reachOfType(owner());
  if (!root.isDelegate() && owner().kind != TypeKind::Interface)
    needed = std::min(needed, reachOfAccess(csharp::accessOf(root.member->modifiers, Access::Private)));
  if (type.declared->decl != nullptr && reachOfType(*type.declared->decl) < needed)
    throw Declined{
        fmt::format("it needs {}, which is less accessible than {}", shortName(*type.declared), nameOfRoot()),
        Declined::Advice::Refuted};
  return spell(*type.declared);
}

std::string SignatureEditor::spellParameter(const native::NewParameter& parameter) {
  const std::string type = native::spellNewType(parameter.type, spellCore(parameter.type));
  return parameter.name.empty() ? type : fmt::format("{} {}", type, asIdentifier(parameter.name));
}

native::NewType inDialect(native::NewType type, const Dialect& dialect) {
  if (dialect.dotNet < 6 && !type.older.empty()) type.builtIn = type.older;
  if (dialect.languageVersion < 7 && type.refKind == RefKind::In) type.refKind = RefKind::Ref;
  return type;
}

std::string asIdentifier(std::string_view name) {
  return fmt::format("{}{}", csharp::classifyWord(name).kind == csharp::WordKind::Identifier ? "" : "@", name);
}

}  // namespace clrlayout::repair
