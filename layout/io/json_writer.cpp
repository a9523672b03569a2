#include "layout/io/json_writer.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "layout/support/text.h"

namespace clrlayout::io {
namespace {

/// There is no early exit, so that the loop has no branch to mispredict.
bool isPlainInJson(std::string_view text) {
  static constexpr auto kIsSpecial = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c) table.at(c) = c < ' ' || c > '~' || c == '"' || c == '\\' ? 1 : 0;
    return table;
  }();
  std::uint8_t found = 0;
  for (const char c : text) found |= kIsSpecial[static_cast<unsigned char>(c)];
  return found == 0;
}

void appendEscaped(std::string& out, std::string_view text) {
  for (const char c : toValidUtf8(text)) {
    if (c == '"' || c == '\\') {
      out += {'\\', c};
    } else if (c == '\n') {
      out += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
}

}  // namespace

JsonWriter& JsonWriter::begin(char opener, char closer, Lines lines) {
  startValue();
  sink_.buffer += opener;
  open_.push_back({closer, !open_.empty() && open_.back().lines == Lines::One ? Lines::One : lines});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Container closed = open_.back();
  open_.pop_back();
  if (closed.lines == Lines::Many && !closed.isEmpty) newLine();
  sink_.buffer += closed.closer;
  if (open_.empty()) sink_.buffer += '\n';
  sink_.drain();
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  sink_.buffer += ':';
  sink_.buffer += ' ';
  afterKey_ = true;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  startValue();
  sink_.buffer += '"';
  if (isPlainInJson(text)) {
    sink_.buffer += text;
  } else {
    appendEscaped(sink_.buffer, text);
  }
  sink_.buffer += '"';
  return *this;
}

JsonWriter& JsonWriter::number(std::int64_t value) {
  const fmt::format_int digits(value);
  return literal({digits.data(), digits.size()});
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  startValue();
  sink_.buffer += text;
  return *this;
}

void JsonWriter::startValue() {
  if (std::exchange(afterKey_, false) || open_.empty()) return;
  const bool isFirst = std::exchange(open_.back().isEmpty, false);
  if (!isFirst) sink_.buffer += ',';
  if (open_.back().lines == Lines::Many) {
    newLine();
  } else if (!isFirst) {
    sink_.buffer += ' ';
  }
}

void JsonWriter::newLine() {
  sink_.buffer += '\n';
  sink_.buffer.append(open_.size() * 2, ' ');
}

}  // namespace clrlayout::io
