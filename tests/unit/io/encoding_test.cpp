#include "layout/io/encoding.h"

#include <gmock/gmock.h>

#include "layout/support/input_error.h"
#include "tests/support/case_names.h"

namespace clrlayout::io {
namespace {

using namespace std::string_literals;

struct EncodingCase {
  std::string name;
  std::string bytes;
  std::string message;
};

class SavedText : public testing::TestWithParam<EncodingCase> {};

// Each is the letter a and then U+1F600, which takes two units of UTF-16.
TEST_P(SavedText, ReadsBackAndWritesTheSameBytes) {
  const SourceFile file = decodeText("a.cs", GetParam().bytes);
  EXPECT_EQ(file.text, "a\xF0\x9F\x98\x80");
  EXPECT_EQ(encodeText(file.text, file.encoding), GetParam().bytes);
}

INSTANTIATE_TEST_SUITE_P(Encodings, SavedText,
                         testing::ValuesIn(std::vector<EncodingCase>{
                             {"Utf8", "a\xF0\x9F\x98\x80"},
                             {"Utf8WithBom", "\xEF\xBB\xBF\x61\xF0\x9F\x98\x80"},
                             {"Utf16Little", "\xFF\xFE\x61\0\x3D\xD8\0\xDE"s},
                             {"Utf16Big", "\xFE\xFF\0\x61\xD8\x3D\xDE\0"s},
                             {"Utf32Little", "\xFF\xFE\0\0\x61\0\0\0\0\xF6\x01\0"s},
                             {"Utf32Big", "\0\0\xFE\xFF\0\0\0\x61\0\x01\xF6\0"s},
                         }),
                         test::CaseName());

class NoText : public testing::TestWithParam<EncodingCase> {};

TEST_P(NoText, IsRefusedWithItsCause) {
  EXPECT_THAT([] { decodeText("a.cs", GetParam().bytes); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(GetParam().message)));
}

INSTANTIATE_TEST_SUITE_P(Encodings, NoText,
                         testing::ValuesIn(std::vector<EncodingCase>{
                             {"HalfAUnit", "\xFF\xFE\x61", "UTF-16, but it ends in part"},
                             {"LoneSurrogate", "\xFF\xFE\x01\xD8", "unpaired surrogate"},
                             {"BeyondUnicode", "\xFF\xFE\0\0\0\0\x20\0"s, "UTF-32"},
                             {"Utf16LittleWithoutBom", "i\0n\0t\0"s, "without a BOM"},
                             {"Utf16BigWithoutBom", "\0i\0n\0t"s, "without a BOM"},
                             {"Utf32WithoutBom", "i\0\0\0n\0\0\0"s, "without a BOM"},
                             {"Utf16AppendedToUtf8", "struct A { }\ni\0n\0t\0"s, "on line 2"},
                             {"ZeroedByACrash", std::string(64, '\0'), "binary"},
                         }),
                         test::CaseName());

TEST(EncodingTest, ALoneNulMayStandInALiteral) {
  const std::string source = "const char Nul = '\0';"s;
  EXPECT_EQ(decodeText("a.cs", source).text, source);
}

}  // namespace
}  // namespace clrlayout::io
