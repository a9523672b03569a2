#include "layout/repair/source/attribute_edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace clrlayout::repair {
namespace {

using csharp::AttributeSyntax;
using csharp::Lexer;
using csharp::Span;

/// Gives the offset after an attribute's closing parenthesis, or after its name if it has none.
std::uint32_t endOfAttribute(const csharp::SourceText& source, const AttributeSyntax& attribute) {
  Lexer lexer(source, {attribute.name.end, source.size()});
  if (!lexer.token.is('(')) return attribute.name.end;
  lexer.skipGroup('(');
  return lexer.since(attribute.name.end).end;
}

}  // namespace

std::optional<AttributeSyntax> findAttribute(const csharp::SourceText& source, Span sections, std::string_view name,
                                             std::string_view target) {
  for (const AttributeSyntax& each : csharp::parseAttributes(source, sections)) {
    const bool isForTarget = target.empty() ? each.target != "return" : each.target == target;
    if (isForTarget && (each.simpleName == name || each.simpleName == fmt::format("{}Attribute", name))) return each;
  }
  return std::nullopt;
}

void addAttribute(Editor& editor, Span sections, std::string_view attribute, AttributePlace place) {
  const std::uint32_t code = Lexer(editor.source(), {sections.end, editor.source().size()}).token.span.begin;
  const bool getsLine = place == AttributePlace::OwnLine || !sections.empty();
  editor.insert(code, fmt::format("[{}]{}", attribute, getsLine ? editor.separatorAt(code) : " "));
}

void removeAttribute(Editor& editor, Span sections, const AttributeSyntax& attribute) {
  const csharp::SourceText& source = editor.source();
  for (Lexer lexer(source, sections); lexer.token.is('[');) {
    const std::uint32_t begin = lexer.token.span.begin;
    lexer.skipGroup('[');
    const Span section = lexer.since(begin);
    if (!section.contains(attribute.name)) continue;
    const std::vector<AttributeSyntax> all = csharp::parseAttributes(source, section);
    const auto own = std::ranges::find(all, attribute.name.begin, [](const auto& each) { return each.name.begin; });
    if (all.size() == 1) {
      editor.remove(section);
    } else if (own == all.begin()) {
      editor.replace({own->name.begin, own[1].name.begin}, "");
    } else {
      editor.replace({endOfAttribute(source, own[-1]), endOfAttribute(source, *own)}, "");
    }
  }
}

std::optional<Span> findArgument(const csharp::SourceText& source, const AttributeSyntax& attribute,
                                 std::string_view property) {
  for (const csharp::AttributeArgument& each : csharp::parseArguments(source, attribute.arguments)) {
    if (each.property == property) return each.value;
  }
  return std::nullopt;
}

void setArgument(Editor& editor, const AttributeSyntax& attribute, std::string_view property, std::string value) {
  const csharp::SourceText& source = editor.source();
  if (const std::optional<Span> old = findArgument(source, attribute, property)) {
    editor.replace(*old, std::move(value));
    return;
  }
  const std::string argument = property.empty() ? value : fmt::format("{} = {}", property, value);
  const std::vector<csharp::AttributeArgument> others = csharp::parseArguments(source, attribute.arguments);
  const std::uint32_t end = endOfAttribute(source, attribute);
  if (!others.empty()) {
    editor.insert(others.back().value.end, ", " + argument);
  } else {
    editor.replace({attribute.name.end, end}, fmt::format("({})", argument));
  }
}

void removeArgument(Editor& editor, const AttributeSyntax& attribute, std::string_view property) {
  const std::vector<csharp::AttributeArgument> all = csharp::parseArguments(editor.source(), attribute.arguments);
  const auto own = std::ranges::find(all, property, &csharp::AttributeArgument::property);
  if (own == all.end()) return;
  if (own != all.begin()) {
    editor.replace({own[-1].value.end, own->value.end}, "");
    return;
  }
  Lexer rest(editor.source(), {own->value.end, attribute.arguments.end});
  editor.replace({attribute.arguments.begin, rest.accept(',') ? rest.token.span.begin : own->value.end}, "");
}

}  // namespace clrlayout::repair
