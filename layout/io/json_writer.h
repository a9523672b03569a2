#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "layout/io/sink.h"

namespace clrlayout::io {

/// Streams one JSON document, which for a large code base is too big to build in memory first.
class JsonWriter {
 public:
  /// Whether the members of an object or array get a line each. Everything inside a one-line value is on that line.
  enum class Lines : std::uint8_t { Many, One };

  explicit JsonWriter(Sink& sink) : sink_(sink) {}

  JsonWriter& beginObject(Lines lines = Lines::Many) { return begin('{', '}', lines); }
  JsonWriter& beginArray(Lines lines = Lines::Many) { return begin('[', ']', lines); }
  JsonWriter& end();

  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& string(std::string_view text);
  JsonWriter& number(std::int64_t value);
  /// `digits` is an integer in decimal, which may be too large for the other overload.
  JsonWriter& number(std::string_view digits) { return literal(digits); }
  JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
  JsonWriter& null() { return literal("null"); }

 private:
  struct Container {
    char closer;
    Lines lines;
    bool isEmpty = true;
  };

  JsonWriter& begin(char opener, char closer, Lines lines);
  JsonWriter& literal(std::string_view text);
  void startValue();
  void newLine();

  Sink& sink_;
  std::vector<Container> open_;
  bool afterKey_ = false;
};

}  // namespace clrlayout::io
