#include <gmock/gmock.h>

#include <atomic>
#include <optional>

#include "layout/support/enum_table.h"
#include "layout/support/invariant.h"
#include "layout/support/parallel.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "layout/support/text_edit.h"

namespace clrlayout {
namespace {

using testing::ElementsAre;

TEST(SourceTest, PositionsCountEveryLineEndAndUtf16Columns) {
  const SourceFile file{.path = "a.cs", .text = "a\r\nb\rc\n\xC3\xA9\xF0\x9F\x98\x80x"};
  EXPECT_EQ(toString({&file, 3}), "a.cs:2:1");
  EXPECT_EQ(toString({&file, 5}), "a.cs:3:1");
  EXPECT_EQ(toString({&file, 9}), "a.cs:4:2");
  EXPECT_EQ(toString({&file, 13}), "a.cs:4:4");
  EXPECT_EQ(toString({&file}), "a.cs");
}

TEST(TextEditTest, EditsApplyToThePlacesOfTheOldText) {
  const SourceFile file{.text = "int a; long b;"};
  EXPECT_EQ((EditedFile{&file, {{0, 3, "short"}, {7, 7, "public "}}}.newText()), "short a; public long b;");
  EXPECT_THROW((EditedFile{&file, {{0, 3, ""}, {2, 4, ""}}}.newText()), InternalError);
}

TEST(TextTest, GlobsMatchTheWholeName) {
  EXPECT_TRUE(matchesGlob("Vk*Info?", "VkInfoCreateInfo2"));
  EXPECT_TRUE(matchesGlob("*", ""));
  EXPECT_FALSE(matchesGlob("Vk*Info", "VkInfo2"));
}

TEST(TextTest, OnlyANearWordIsSuggested) {
  const std::vector<std::string_view> keys{"offset", "size"};
  EXPECT_EQ(suggestion("ofset", keys), "; did you mean 'offset'?");
  EXPECT_EQ(suggestion("colour", keys), "");
}

TEST(TextTest, NothingThatControlsADisplayIsPrintable) {
  EXPECT_EQ(toPrintable("a\x1B[2J\xC3\xA9\xE2\x80\xA8\xC3"), "a\\u001b[2J\xC3\xA9\\u2028\xEF\xBF\xBD");
}

TEST(TextTest, CountsAreReadAsInCSharpAndWrittenWithThousands) {
  EXPECT_EQ(parseCount("1_000"), 1000);
  for (const char* wrong : {"", "-1", "1x", "99999999999999999999"})
    EXPECT_EQ(parseCount(wrong), std::nullopt) << wrong;
  EXPECT_EQ(withThousands(-123456), "-123,456");
  EXPECT_EQ(counted(1, "type") + ", " + counted(1500, "type"), "1 type, 1,500 types");
  EXPECT_THAT(split(" a ;; b,c", ";,"), ElementsAre("a", "b", "c"));
}

TEST(PathsTest, APathWrittenOnWindowsMeansTheSameEverywhere) {
  EXPECT_EQ(resolvePath("src/app", "..\\lib\\.\\a.cs"), "src/lib/a.cs");
  EXPECT_EQ(resolvePath("src", "C:\\code\\..\\..\\a.cs"), "C:/a.cs");
  EXPECT_EQ(resolvePath("", "../../a"), "../../a");
  EXPECT_EQ(extensionOf("dir.d/PACKET.CS") + extensionOf("dir.d/none"), ".cs");
}

TEST(PathsTest, RelativePathsStopAtWholeNames) {
  EXPECT_FALSE(isWithin("/src/apple", "/src/app"));
  EXPECT_EQ(relativePath("/src/apple/a.cs", "/src/app"), "../apple/a.cs");
  EXPECT_EQ(relativePath("/opt/a.cs", "/src/app"), "/opt/a.cs");
}

TEST(ParallelTest, DoesAllTheWorkAndRethrowsTheFirstFailure) {
  std::atomic<int> done = 0;
  const auto work = [&](std::size_t i) {
    ++done;
    if (i % 10 == 7) throw std::runtime_error(std::to_string(i));
  };
  EXPECT_THAT([&] { parallelFor(100, 4, work); }, testing::ThrowsMessage<std::runtime_error>(testing::StrEq("7")));
  EXPECT_EQ(done, 100);
}

TEST(InvariantTest, ABrokenOneNamesItsClaimAndPlace) {
  invariant(true, "this holds");
  EXPECT_THAT([] { invariant(false, "sizes are positive"); },
              testing::ThrowsMessage<InternalError>(testing::ContainsRegex("support_test.cpp:.*sizes are positive")));
}

enum class Figure : std::uint8_t { Triangle, Square };

constexpr std::optional<int> sidesOf(Figure figure) {
  switch (figure) {
    case Figure::Square: return 4;
    case Figure::Triangle: return 3;
  }
  return std::nullopt;
}

TEST(EnumTableTest, RowsFollowTheEnumWhateverTheOrderOfTheCases) {
  using Table = EnumTable<Figure, sidesOf>;
  EXPECT_THAT(Table::kKeys, ElementsAre(Figure::Triangle, Figure::Square));
  EXPECT_THAT(Table::kRows, ElementsAre(3, 4));
  EXPECT_EQ(Table::rowOf(Figure::Square), 4);
}

}  // namespace
}  // namespace clrlayout
