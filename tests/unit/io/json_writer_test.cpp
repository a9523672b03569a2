#include "layout/io/json_writer.h"

#include <gtest/gtest.h>

namespace clrlayout::io {
namespace {

TEST(JsonWriterTest, EverythingInsideAOneLineValueIsOnThatLine) {
  Sink sink;
  JsonWriter json(sink);
  json.beginObject().key("empty").beginArray().end().key("row").beginArray(JsonWriter::Lines::One);
  json.number(-1).boolean(true).null().beginObject().key("a").string("b").end().end().end();
  EXPECT_EQ(sink.buffer, "{\n  \"empty\": [],\n  \"row\": [-1, true, null, {\"a\": \"b\"}]\n}\n");
}

TEST(JsonWriterTest, AnyBytesMakeAValidString) {
  Sink sink;
  JsonWriter(sink).string("\"\\\n\x1B\xC3\xA9\xFF");
  EXPECT_EQ(sink.buffer, "\"\\\"\\\\\\n\\u001b\xC3\xA9\xEF\xBF\xBD\"");
}

}  // namespace
}  // namespace clrlayout::io
