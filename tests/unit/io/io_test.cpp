#include <gtest/gtest.h>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/encoding.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

TEST(Files, EveryEncodingReadsBackAndWritesTheSameBytes) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {"a\xC3\xA9"s, "\xEF\xBB\xBF\x61\xC3\xA9"s, "\xFF\xFE\x61\0\xE9\0"s, "\xFE\xFF\0a\0\xE9"s}) {
    const SourceFile file = io::decodeText("a.cs", bytes);
    EXPECT_EQ(file.text, "a\xC3\xA9");
    EXPECT_EQ(io::encodeText(file.text, file.encoding), bytes);
  }
}

TEST(Files, BrokenUtf16IsRefused) {
  EXPECT_THROW(io::decodeText("a.cs", "\xFF\xFE\x61"), InputError);
  EXPECT_THROW(io::decodeText("a.cs", "\xFF\xFE\x01\xD8"), InputError);
}

TEST(Files, PositionsCountEveryLineEnd) {
  const SourceFile file{.path = "a.cs", .text = "a\r\nb\rc\n\xC3\xA9x"};
  EXPECT_EQ(toString({&file, 3}), "a.cs:2:1");
  EXPECT_EQ(toString({&file, 5}), "a.cs:3:1");
  EXPECT_EQ(toString({&file, 9}), "a.cs:4:2");
}

TEST(Text, GlobsMatchTheWholeName) {
  EXPECT_TRUE(matchesGlob("Vk*Info?", "VkInfoCreateInfo2"));
  EXPECT_TRUE(matchesGlob("*", ""));
  EXPECT_FALSE(matchesGlob("Vk*Info", "VkInfo2"));
}

TEST(Text, OnlyANearWordIsSuggested) {
  const std::vector<std::string_view> keys{"offset", "size"};
  EXPECT_EQ(suggestion("ofset", keys), "; did you mean 'offset'?");
  EXPECT_EQ(suggestion("colour", keys), "");
}

}  // namespace
}  // namespace clrlayout
