#include "layout/repair/fields/type_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/repair/source/name_index.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::Lexer;
using csharp::Member;
using csharp::Span;

std::string spellLayoutValue(Editor& editor, std::string_view value) {
  const std::size_t dot = value.find('.');
  return dot == std::string_view::npos ? std::string(value)
                                       : editor.spell(value.substr(0, dot)).append(value.substr(dot));
}

struct EnumBaseRow {
  std::string_view keyword;
  int bits = 0;
  bool isSigned = false;

  bool holds(const ConstantValue& constant) const {
    const bool isHuge = constant.type == Primitive::ULong && constant.value < 0;
    if (isHuge) return bits == 64 && !isSigned;
    if (constant.value < 0) return isSigned && (bits == 64 || constant.value >= -(std::int64_t{1} << (bits - 1)));
    return bits == 64 || constant.value < std::int64_t{1} << (isSigned ? bits - 1 : bits);
  }
};

constexpr auto kEnumBases = std::to_array<EnumBaseRow>({{"sbyte", 8, true},
                                                        {"byte", 8, false},
                                                        {"short", 16, true},
                                                        {"ushort", 16, false},
                                                        {"int", 32, true},
                                                        {"uint", 32, false},
                                                        {"long", 64, true},
                                                        {"ulong", 64, false}});

/// A value that is made of plain numbers and other members converts to any type that can hold it. One with a suffix or
/// a cast converts only to wider types.
bool isPlainEnumValue(const csharp::Part& part, Span value) {
  for (Lexer lexer(part.source(), value); !lexer.token.isEnd(); lexer.advance()) {
    const csharp::Token& token = lexer.token;
    const bool isPlain = token.kind == csharp::TokenKind::Number
                             ? token.text.find_first_of("uUlL") == std::string_view::npos
                             : token.kind == csharp::TokenKind::Punctuation ||
                                   std::ranges::count(part.syntax->members, token.text, &Member::name) > 0;
    if (!isPlain) return false;
  }
  return true;
}

bool compilesWithBase(const TypeDecl& type, const EnumBaseRow& base) {
  const csharp::Part& part = csharp::partsOf(type).front();
  const auto* old =
      std::ranges::find(kEnumBases, keywordOf(type.definition().fields.front().type->primitive), &EnumBaseRow::keyword);
  const bool isWider = old != kEnumBases.end() && old->bits < base.bits && (base.isSigned || !old->isSigned);
  const auto isHeld = [&](const ConstantDecl& each) { return each.value && base.holds(*each.value); };
  const auto isPlain = [&](const Member& each) { return isPlainEnumValue(part, each.body); };
  return isWider || (std::ranges::all_of(type.module->constantsOf(type), isHeld) &&
                     std::ranges::all_of(part.syntax->members, isPlain) && !csharp::hasDisabledCode(type));
}

/// Gives the offset after a constructor's parameters if no `: this(...)` follows them.
std::optional<std::uint32_t> placeForInitializer(const csharp::SourceText& source, const Member& constructor) {
  Lexer lexer(source, {constructor.nameOffset, source.size()});
  lexer.advance();
  lexer.skipGroup('(');
  return lexer.token.is(':') ? std::nullopt : std::optional(lexer.since(constructor.nameOffset).end);
}

/// Finds `Point p; p.x = 1;` and `void F(out Point p) { p.x = 1; }`, which compile only if they assign every field.
bool isFilledFieldByField(const Mention& type) {
  std::ptrdiff_t before = -1;
  while (type.token(before).is('.')) before -= 2;
  const bool isOut = type.token(before).is("out");
  if (!isOut && !type.token(before).isAnyOf({";", "{", "}", ":"})) return false;
  for (std::ptrdiff_t name = 1; type.token(name).isIdentifier() && type.token(name + 1).isAnyOf({";", ",", ")"});
       name += 2) {
    std::ptrdiff_t use = name + 1;
    while (!type.token(use).isEnd() && (type.token(use).text != type.token(name).text || type.token(use - 1).is('.')))
      ++use;
    // In a call, `out Point p` declares a variable that the callee assigns whole.
    const auto isParameterOf = [&](const Member& each) { return each.parameters.contains(type.token().span); };
    const bool isUnassigned = !isOut || std::ranges::any_of(type.within->members, isParameterOf);
    if (isUnassigned && type.token(use + 1).is('.')) return true;
    if (isOut || !type.token(name + 1).is(',')) break;
  }
  return false;
}

/// Marks each `(Mode)300` and `(Mode)(-1)` whose number the enum's new type cannot hold.
void markCastsBeyond(Workbench& bench, Change& change, const TypeDecl& type, const EnumBaseRow& base) {
  for (const Mention& each : bench.names().mentionsOf(type.name)) {
    if (!each.token(1).is(')')) continue;
    const std::ptrdiff_t first = each.token(2).is('(') ? 3 : 2;
    const bool isNegative = each.token(first).is('-');
    const std::optional<std::int64_t> number = integerOf(each.token(isNegative ? first + 1 : first));
    if (number && !base.holds({isNegative ? -*number : *number, Primitive::Long}))
      addOnce(change.affectedUses, toString(each.location()));
  }
}

}  // namespace

void setLayoutArgument(Workbench& bench, Change& change, const TypeDecl& type, std::string_view property,
                       std::string_view value) {
  for (const csharp::Part& part : csharp::partsOf(type)) {
    const auto attribute = findAttribute(part.source(), part.syntax->attributes, "StructLayout");
    if (!attribute) continue;
    Editor editor(bench, change, type, part.source().locate(part.syntax->nameOffset));
    value.empty() ? removeArgument(editor, *attribute, property)
                  : setArgument(editor, *attribute, property, spellLayoutValue(editor, value));
    return;
  }
  Editor editor(bench, change, type, type.location);
  std::string arguments = spellLayoutValue(editor, property.empty() ? value : "LayoutKind.Sequential");
  if (!property.empty()) arguments += fmt::format(", {} = {}", property, spellLayoutValue(editor, value));
  addAttribute(editor, editor.part().syntax->attributes, fmt::format("{}({})", editor.spell("StructLayout"), arguments),
               AttributePlace::OwnLine);
}

std::string_view setEnumBase(Workbench& bench, Change& change, const TypeDecl& type, std::string_view keyword) {
  Editor editor(bench, change, type, type.location);
  const auto wanted =
      static_cast<std::size_t>(std::ranges::find(kEnumBases, keyword, &EnumBaseRow::keyword) - kEnumBases.begin());
  for (const std::size_t index : {wanted, wanted ^ 1U}) {
    if (index >= kEnumBases.size() || !compilesWithBase(type, kEnumBases.at(index))) continue;
    const std::string_view chosen = kEnumBases.at(index).keyword;
    Lexer lexer(editor.source(), {editor.part().syntax->nameOffset, editor.source().size()});
    const std::uint32_t afterName = lexer.take().span.end;
    if (lexer.accept(':')) {
      editor.replace(csharp::skipType(lexer), std::string(chosen));
    } else {
      editor.insert(afterName, fmt::format(" : {}", chosen));
    }
    markCastsBeyond(bench, change, type, kEnumBases.at(index));
    change.changedTypes.push_back(fmt::format("the enum {} is now based on {}, and was on {}", type.name, chosen,
                                              keywordOf(type.definition().fields.front().type->primitive)));
    return chosen;
  }
  throw Declined{fmt::format("the members of {} would not compile with the type {}", type.name, keyword),
                 Declined::Advice::Refuted};
}

void addNestedDeclaration(Editor& editor, std::string_view declaration) {
  const std::string_view text = editor.text();
  const Span whole = editor.part().syntax->span;
  const auto last = static_cast<std::uint32_t>(text.find_last_not_of("; \t\r\n", whole.end - 1));
  if (text[last] != '}') throw Declined{fmt::format("{} has no body for a nested type", editor.owner().name)};
  const FileStyle& style = editor.style();
  const bool hasLines = beginsLine(text, last);
  const std::string newLine =
      hasLines ? fmt::format("{}{}{}", style.lineBreak, indentAt(text, last), style.indent) : std::string(" ");
  std::string laidOut;
  for (std::size_t i = 0; i < declaration.size(); ++i) {
    const char each = declaration[i];
    if (each == '\n') {
      laidOut += !style.breaksBeforeBrace && declaration.substr(i + 1).starts_with('{') ? " " : newLine;
    } else if (each != '\t') {
      laidOut += each;
    } else if (hasLines) {
      laidOut += style.indent;
    }
  }
  if (!hasLines) {
    editor.insert(last, laidOut + ' ');
    return;
  }
  editor.insert(startOfLine(text, last), fmt::format("{}{}{}", newLine, laidOut, style.lineBreak));
}

bool isReadOnlyType(const TypeDecl& type) {
  return std::ranges::any_of(csharp::partsOf(type),
                             [](const csharp::Part& part) { return part.syntax->has(csharp::modifier::kReadOnly); });
}

void letConstructorsSkipFields(Workbench& bench, Change& change, const TypeDecl& type) {
  constexpr int kVersionThatDefaultsFields = 11;
  if (type.kind != TypeKind::Struct) return;
  for (const Mention& each : bench.names().mentionsOf(type.name)) {
    if (isFilledFieldByField(each)) addOnce(change.affectedUses, toString(each.location()));
  }
  for (const csharp::Part& part : csharp::partsOf(type)) {
    Editor editor(bench, change, type, part.source().locate(part.syntax->nameOffset));
    if (editor.dialect().languageVersion >= kVersionThatDefaultsFields) continue;
    if (!part.syntax->parameters.empty()) continue;
    for (const Member& member : part.syntax->members) {
      if (member.kind != Member::Kind::Constructor || member.has(csharp::modifier::kStatic)) continue;
      const std::optional<std::uint32_t> place = placeForInitializer(part.source(), member);
      if (!place) continue;
      if (trim(part.source().textOf(member.parameters)).empty()) {
        addOnce(change.affectedUses, toString(part.source().locate(member.nameOffset)));
      } else {
        editor.insert(*place, " : this()");
      }
    }
  }
}

AttributePlace placeOfFieldAttributes(const Editor& editor) {
  for (const Member& member : editor.part().syntax->members) {
    if (!csharp::mayHoldInstanceField(member) || member.attributes.empty()) continue;
    const std::string_view between = editor.source().textOf({member.attributes.end, member.type.begin});
    return between.find_first_of("\r\n") != std::string_view::npos ? AttributePlace::OwnLine : AttributePlace::SameLine;
  }
  return AttributePlace::SameLine;
}

std::string spellNumberLike(std::string_view old, std::int64_t number) {
  if (!old.starts_with("0x") || old.find_first_not_of("0123456789abcdefABCDEF", 2) != std::string_view::npos) {
    return std::to_string(number);
  }
  const std::string digits = fmt::format("{:0{}X}", number, old.size() - 2);
  return "0x" + (old.find_first_of("abcdef") != std::string_view::npos ? toLower(digits) : digits);
}

}  // namespace clrlayout::repair
