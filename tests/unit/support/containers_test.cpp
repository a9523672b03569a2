#include <gmock/gmock.h>

#include <optional>
#include <string>

#include "layout/support/boxed.h"
#include "layout/support/numbering.h"

namespace clrlayout {
namespace {

TEST(NumberingTest, NumbersEachValueOnceInTheOrderOfAdding) {
  Numbering<std::string> words;
  EXPECT_EQ(words.add("b"), 0);
  EXPECT_EQ(words.add("a"), 1);
  EXPECT_EQ(words.add("b"), 0);
  EXPECT_EQ(words.size(), 2);
  EXPECT_EQ(words[1], "a");
  EXPECT_EQ(words.find("a"), 1);
  EXPECT_EQ(words.find("c"), std::nullopt);
}

struct CollidingHash {
  std::size_t operator()(std::uint32_t value) const { return value % 3; }
};

TEST(NumberingTest, KeepsNumbersAndAddressesAsItGrowsEvenIfHashesCollide) {
  constexpr std::uint32_t kCount = 500;
  Numbering<std::uint32_t, CollidingHash> values;
  const std::uint32_t* first = &values[values.add(0)];
  for (std::uint32_t i = 0; i < kCount; ++i) ASSERT_EQ(values.add(i * 7), i);
  for (std::uint32_t i = 0; i < kCount; ++i) ASSERT_EQ(values.find(i * 7), i);
  EXPECT_EQ(values.find(1), std::nullopt);
  EXPECT_EQ(&values[0], first);
}

TEST(BoxedTest, ACopyHasAValueOfItsOwn) {
  Boxed<std::string> original = std::string("a");
  const Boxed<std::string> copy = original;
  *original = "b";
  EXPECT_EQ(copy.value(), "a");
  EXPECT_EQ(original.value(), "b");
}

TEST(BoxedTest, ConvertsToAndFromAnOptional) {
  Boxed<std::string> boxed = std::optional<std::string>("a");
  std::optional<std::string> optional = boxed;
  EXPECT_EQ(optional, "a");
  boxed = std::optional<std::string>();
  optional = boxed;
  EXPECT_EQ(optional, std::nullopt);
  EXPECT_FALSE(boxed.has_value());
  EXPECT_THROW(boxed.value(), InternalError);
}

}  // namespace
}  // namespace clrlayout
