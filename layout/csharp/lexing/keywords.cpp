#include "layout/csharp/lexing/keywords.h"

#include <array>

namespace clrlayout::csharp {
namespace {

constexpr std::size_t kWordSlots = 512;

/// Hashes only three bytes and the length, since every identifier in a file is looked up.
constexpr std::size_t slotOfWord(std::string_view text) {
  const auto byte = [text](std::size_t index) { return std::size_t{static_cast<unsigned char>(text[index])}; };
  return ((byte(0) * 37) + (byte(text.size() / 2) * 11) + (byte(text.size() - 1) * 5) + text.size()) % kWordSlots;
}

/// A hash table with open addressing, which is filled at compile time. Most slots stay empty, so a search soon ends.
constexpr auto kWords = [] {
  using namespace modifier;
  using enum WordKind;
  std::array<Word, kWordSlots> table{};
  for (Word& word : table) word = {"", Identifier, 0};
  const auto add = [&table](std::string_view words, WordKind kind, Modifiers meaning) {
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
      for (end = start; end < words.size() && words[end] != ' ';) ++end;
      const std::string_view text = words.substr(start, end - start);
      std::size_t slot = slotOfWord(text);
      while (!table.at(slot).text.empty()) slot = (slot + 1) % kWordSlots;
      table.at(slot) = {text, kind, meaning};
    }
  };
  add("public", OtherKeyword, kPublic);
  add("private", OtherKeyword, kPrivate);
  add("protected", OtherKeyword, kProtected);
  add("internal", OtherKeyword, kInternal);
  add("static", OtherKeyword, kStatic);
  add("const", OtherKeyword, kConst);
  add("readonly", OtherKeyword, kReadOnly);
  add("ref", OtherKeyword, kRef);
  add("fixed", OtherKeyword, kFixed);
  add("abstract", OtherKeyword, kAbstract);
  add("extern", OtherKeyword, kExtern);
  add("override", OtherKeyword, kOverride);
  add("new sealed unsafe virtual volatile", OtherKeyword, kOther);
  add("file", Identifier, kFile);
  add("partial", Identifier, kPartial);
  add("async required", Identifier, kOther);
  add("bool byte char decimal double float int long object sbyte short string uint ulong ushort void", TypeKeyword, 0);
  add("base false null this true", ValueKeyword, 0);
  add("as break case catch checked class continue default delegate do else enum event explicit finally for foreach "
      "goto if implicit in interface is lock namespace operator out params return sizeof stackalloc struct switch "
      "throw try typeof unchecked using while",
      OtherKeyword, 0);
  return table;
}();

}  // namespace

const Word& classifyWord(std::string_view text) {
  for (std::size_t slot = slotOfWord(text);; slot = (slot + 1) % kWordSlots) {
    const Word& word = kWords[slot];
    if (word.text.empty() || (word.text.front() == text.front() && word.text == text)) return word;
  }
}

}  // namespace clrlayout::csharp
