// C# that compiles. Each tests/cli/csharp/NAME.jsonl is what `./dev oracle measure net10.0-linux-x64 NAME.cs` printed.

#include <utf8.h>

#include "layout/io/json_document.h"
#include "layout/support/text.h"
#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

using FieldOffsets = std::multiset<std::pair<std::string, Bytes>>;

FieldOffsets offsetsLaidOut(const Layout& layout) {
  FieldOffsets offsets;
  for (const FieldLayout& field : layout.fields) offsets.emplace(field.decl->name, field.offset);
  return offsets;
}

FieldOffsets offsetsMeasured(const io::JsonNode& layout) {
  FieldOffsets offsets;
  for (const io::JsonNode& field : layout.at("fields").items()) {
    offsets.emplace(field.items().at(0).string(), field.items().at(1).integer());
  }
  return offsets;
}

void expectAsMeasured(const TypeLayout& type, const io::JsonNode& measured) {
  ASSERT_TRUE(type.managed);
  EXPECT_EQ(offsetsLaidOut(*type.managed), offsetsMeasured(measured));
  const io::JsonNode heapSize = measured.at("heapSize");
  EXPECT_EQ(type.heap ? type.heap->total : kNoLayout, heapSize.isNull() ? kNoLayout : heapSize.integer());
  if (type.shape == Shape::Struct) {
    EXPECT_EQ(type.managed->size, measured.at("size").integer());
  }
  const io::JsonNode marshaled = measured.at("marshaled");
  ASSERT_EQ(type.marshaled.has_value(), !marshaled.isNull());
  if (!type.marshaled) return;
  EXPECT_EQ(type.marshaled->size, marshaled.at("size").integer());
  EXPECT_EQ(offsetsLaidOut(*type.marshaled), offsetsMeasured(marshaled));
}

struct RecordingCase {
  std::string name;
  std::string recording;
  /// Turns the text of the source into the bytes of its file.
  std::string (*save)(const std::string& text) = [](const std::string& text) { return text; };
};

using CompiledSources = InputTable<RecordingCase>;

TEST_P(CompiledSources, AgreeWithTheCompilerAndTheRuntime) {
  const std::string stem = "tests/cli/csharp/" + GetParam().recording;
  write(GetParam().recording + ".cs", GetParam().save(readRepositoryFile(stem + ".cs")));
  const Snapshot& snapshot = show();
  const std::string recording = readRepositoryFile(stem + ".jsonl");
  const std::vector<std::string_view> lines = split(recording, "\n");
  EXPECT_EQ(snapshot.types().size(), lines.size());
  for (const std::string_view line : lines) {
    SCOPED_TRACE(line);
    const SourceFile file{.text = std::string(line)};
    const io::JsonDocument measured(file);
    expectAsMeasured(firstLayoutOf(snapshot, measured.root().at("type").string()), measured.root());
  }
}

const std::vector<RecordingCase> kRecordingCases{
    {"Members", "members"},
    {"CapturedParameters", "captures"},
    {"PartialPropertiesAndDiscards", "hidden"},
    {"GrammarAndScopesOfBodies", "scopes"},
    {"NamesAndConstants", "names"},
    {"BodiesAndDirectives", "bodies"},
    {"CrLf", "bodies", [](const std::string& text) { return replacedAll(text, "\n", "\r\n"); }},
    {"Cr", "bodies", [](const std::string& text) { return replacedAll(text, "\n", "\r"); }},
    {"LineSeparators", "bodies", [](const std::string& text) { return replacedAll(text, "\n", "\u2028"); }},
    {"ByteOrderMark", "bodies", [](const std::string& text) { return "\ufeff" + text; }},
    {"Utf16", "bodies", [](const std::string& text) { return savedAsUtf16(utf8::utf8to16(text)); }},
    {"NoBreakSpaces", "bodies", [](const std::string& text) { return replacedAll(text, " ", "\u00a0"); }},
    {"ZeroWidthSpaces", "bodies", [](const std::string& text) { return replacedAll(text, "last", "la\u200bst"); }},
    {"LegacyCodePage", "bodies",
     [](const std::string& text) { return replacedAll(text, "// a comment", "// gr\366\337e \302\205 } \225\\"); }},
    {"ControlZ", "bodies", [](const std::string& text) { return text + "\x1A"; }},
};

INSTANTIATE_TEST_SUITE_P(, CompiledSources, testing::ValuesIn(kRecordingCases), kCaseName);

}  // namespace
}  // namespace clrlayout::test
