#include "layout/native/export/cs/identifiers.h"

#include <fmt/core.h>

#include <array>

#include "layout/csharp/lexing/keywords.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"

namespace clrlayout::native::cs {
namespace {

constexpr auto kHiddenKeywords = std::to_array<std::string_view>({"__arglist", "__makeref", "__reftype", "__refvalue"});
constexpr auto kWordsBeforeDeclarations =
    std::to_array<std::string_view>({"async", "await", "dynamic", "extension", "file", "global", "managed", "partial",
                                     "record", "required", "scoped", "unmanaged", "var", "closed", "safe"});

constexpr auto kInheritedMembers = std::to_array<std::string_view>(
    {"Equals", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"});

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

/// C allows letters of any script, and so does C#.
bool isIdentifierPart(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

}  // namespace

std::string identifierFor(std::string_view name) {
  std::string identifier;
  bool isAfterPunctuation = false;
  for (const char c : name) {
    if (isIdentifierPart(c) && isAfterPunctuation) identifier += '_';
    isAfterPunctuation = !isIdentifierPart(c);
    if (!isAfterPunctuation) identifier += c;
  }
  return identifier.empty() || isDigit(identifier.front()) ? '_' + identifier : identifier;
}

std::string escapedMember(std::string_view identifier) {
  const bool isKeyword =
      csharp::classifyWord(identifier).kind != csharp::WordKind::Identifier || contains(kHiddenKeywords, identifier);
  return (isKeyword ? "@" : "") + std::string(identifier);
}

std::string escapedType(std::string_view identifier) {
  return contains(kWordsBeforeDeclarations, identifier) ? '@' + std::string(identifier) : escapedMember(identifier);
}

std::string publicMember(std::string_view type, const std::string& name) {
  return fmt::format("public {}{} {}", contains(kInheritedMembers, name) ? "new " : "", type, escapedMember(name));
}

std::string escapedNamespace(std::string_view name) {
  std::string escaped;
  for (std::size_t start = 0; !name.empty() && start <= name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    std::string_view part = name.substr(start, end - start);
    if (part.starts_with('@')) part.remove_prefix(1);
    if (identifierFor(part) != part) throw InputError(fmt::format("'{}' is not the name of a C# namespace", name));
    escaped += (start == 0 ? "" : ".") + escapedMember(part);
    start = end + 1;
  }
  return escaped;
}

std::string Scope::claim(std::string identifier) {
  while (!take(identifier)) identifier += '_';
  return identifier;
}

}  // namespace clrlayout::native::cs
