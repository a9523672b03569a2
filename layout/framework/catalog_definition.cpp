#include "layout/framework/catalog_definition.h"

#include <algorithm>
#include <charconv>

#include "layout/framework/catalog_text.h"
#include "layout/framework/catalog_words.h"

namespace clrlayout::framework {
namespace {

CharSet charSetCalled(std::string_view name) {
  if (name == nameOf(CharSet::Auto)) return CharSet::Auto;
  return name == nameOf(CharSet::Unicode) ? CharSet::Unicode : CharSet::Ansi;
}

/// Reads the spelling of a type. "~Collections.Generic.List`1(!0[])" is a list of arrays of the first type parameter,
/// "fixed(byte,16,ansi)" is a fixed buffer, and a function pointer is in braces.
class TypeSpelling {
 public:
  TypeSpelling(const TypeDecl& owner, TypeTable& types, const TypeFinder& find)
      : owner_(owner), types_(types), find_(find) {}

  const TypeRef* parse(std::string_view text) {
    rest_ = text;
    return readType();
  }

 private:
  bool skip(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  const TypeRef* readType() {
    const TypeRef* type = skip('{') ? types_.functionPointer(std::string(takeUntil(rest_, '}'))) : readNamed();
    while (true) {
      if (skip('*')) {
        type = types_.pointerTo(type);
      } else if (skip('&')) {
        type = types_.byRefTo(type);
      } else if (skip('[')) {
        type = types_.arrayOf(type, static_cast<int>(takeUntil(rest_, ']').size()) + 1);
      } else {
        return type;
      }
    }
  }

  const TypeRef* readNamed() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of("(),*&["));
    rest_.remove_prefix(name.size());
    if (const auto primitive = findPrimitiveByKeyword(name)) return types_.primitive(*primitive);
    if (name == "fixed") return readFixedBuffer();
    if (name.starts_with('!')) {
      const auto index = static_cast<std::size_t>(parseNumber(name.substr(1)));
      return types_.parameter(static_cast<int>(index), owner_.genericParameters.at(index));
    }

    std::vector<const TypeRef*> arguments;
    for (bool more = skip('('); more; more = skip(',')) arguments.push_back(readType());
    if (!arguments.empty()) skip(')');
    if (const TypeDecl* decl = find_(name)) return types_.named(*decl, std::move(arguments));
    // A question mark starts the name of a class that was left out of the catalog because no layout needs its fields.
    const bool isOnlyReferredTo = name.starts_with('?');
    return types_.unresolved(unabbreviate(name.substr(isOnlyReferredTo ? 1 : 0)),
                             "it is internal to the runtime's libraries, and not in the catalog", isOnlyReferredTo);
  }

  const TypeRef* readFixedBuffer() {
    skip('(');
    const TypeRef* element = readType();
    skip(',');
    const std::int64_t length = parseNumber(takeUntil(rest_, ','));
    const std::string_view charSet = takeUntil(rest_, ')');
    return types_.fixedBuffer(element, length, charSetCalled(charSet));
  }

  const TypeDecl& owner_;
  TypeTable& types_;
  const TypeFinder& find_;
  std::string_view rest_;
};

void applyTypeOption(std::string_view value, TypeSpelling& spelling, TypeDefinition& definition) {
  const std::string_view key = takeUntil(value, '=');
  for (const LayoutKind layout :
       {LayoutKind::Sequential, LayoutKind::Explicit, LayoutKind::CStruct, LayoutKind::CUnion}) {
    if (key == nameOf(layout)) definition.layout = layout;
  }
  if (key == "charset") definition.charSet = charSetCalled(value);
  if (key == "pack") definition.pack = parseNumber(value);
  if (key == "size") definition.size = parseNumber(value);
  if (key == "inline") definition.inlineArrayLength = parseNumber(value);
  if (key == "base") definition.base = spelling.parse(value);
  if (key == "equals") definition.equality.overridesEquals = true;
  if (key == "hash") definition.equality.overridesGetHashCode = true;
  if (key == "equatable") definition.equality.implementsIEquatable = true;
  if (key == "operators") definition.equality.hasOperators = true;
}

/// Reads a field, which is written as in "name:type;public;at=4".
FieldDecl parseField(std::string_view text, TypeSpelling& spelling) {
  FieldDecl field{.name = std::string(takeUntil(text, ':'))};
  field.type = spelling.parse(takeUntil(text, ';'));
  while (!text.empty()) {
    std::string_view value = takeUntil(text, ';');
    const std::string_view key = takeUntil(value, '=');
    const auto unmanagedType = [&] { return static_cast<UnmanagedType>(parseNumber(value)); };
    if (key == "at") field.offset = parseNumber(value);
    if (key == "as") field.marshalAs = {.type = unmanagedType()};
    if (key == "count") field.marshalAs->sizeConst = parseNumber(value);
    if (key == "of") field.marshalAs->arraySubType = unmanagedType();
    if (const auto access = valueOfWord<Access>(kAccessWords, key)) field.access = *access;
  }
  return field;
}

}  // namespace

std::int64_t parseNumber(std::string_view digits) {
  std::int64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

TypeDefinition parseDefinition(std::string_view line, const TypeDecl& decl, TypeTable& types, const TypeFinder& find) {
  TypeSpelling spelling(decl, types, find);
  TypeDefinition definition;
  for (std::string_view options = takeUntil(line, '\t'); !options.empty();) {
    applyTypeOption(takeUntil(options, ';'), spelling, definition);
  }
  while (!line.empty()) definition.fields.push_back(parseField(takeUntil(line, '\t'), spelling));
  return definition;
}

}  // namespace clrlayout::framework
