#include "layout/repair/calls/list_edits.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::repair {
namespace {

csharp::Span commaAfter(const Editor& editor, csharp::Span item) {
  return csharp::Lexer(editor.source(), {item.end, editor.source().size()}).token.span;
}

}  // namespace

std::uint32_t afterWhiteSpace(std::string_view text, std::uint32_t offset) {
  return static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t\r\n", offset), text.size()));
}

std::uint32_t afterLineComment(std::string_view text, std::uint32_t offset) {
  const std::size_t next = std::min(text.find_first_not_of(" \t", offset), text.size());
  if (!text.substr(next).starts_with("//")) return offset;
  return static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", next), text.size()));
}

void removeItems(Editor& editor, std::span<const csharp::Span> items, const std::vector<bool>& isRemoved) {
  std::size_t tail = items.size();
  while (tail > 0 && isRemoved[tail - 1]) --tail;
  for (std::size_t i = 0; i < tail; ++i) {
    if (isRemoved[i])
      editor.replace({items[i].begin, afterWhiteSpace(editor.text(), commaAfter(editor, items[i]).end)}, "");
  }
  if (tail == items.size()) return;
  // The items at the end take the comma before them. A comment after that comma belongs to the item that stays.
  csharp::Span removed{items[tail].begin, items.back().end};
  if (tail > 0) {
    const csharp::Span comma = commaAfter(editor, items[tail - 1]);
    if (afterWhiteSpace(editor.text(), comma.end) == removed.begin) {
      removed.begin = comma.begin;
    } else {
      editor.replace(comma, "");
    }
  }
  editor.replace(removed, "");
}

void insertItems(Editor& editor, std::span<const csharp::Span> items, std::size_t index,
                 std::span<const std::string> texts) {
  const csharp::Span neighbour = items[std::min(index, items.size() - 1)];
  // The first item may share its line with the bracket, in a list that has one item to a line.
  const std::string separator = editor.separatorAt((index == 0 && items.size() > 1 ? items[1] : neighbour).begin);
  const std::string joined = fmt::to_string(fmt::join(texts, ',' + separator));
  if (index < items.size()) return editor.insert(neighbour.begin, joined + ',' + separator);
  const std::uint32_t end = separator == " " ? neighbour.end : afterLineComment(editor.text(), neighbour.end);
  if (end == neighbour.end) return editor.insert(end, ',' + separator + joined);
  editor.insert(neighbour.end, ",");
  editor.insert(end, separator + joined);
}

}  // namespace clrlayout::repair
