#include <gmock/gmock.h>

#include "clrlayout/clrlayout.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

TEST(ApiTest, LaysOutTheTypesOfAQuery) {
  const auto answer = api::layOut(
      {.paths = {test::repositoryPath("samples/packet.cs")}, .types = {"Packet"}, .targets = {"win-x86", "win-x64"}});
  ASSERT_EQ(answer.types.size(), 2);
  EXPECT_EQ(answer.types[0].name + " " + answer.types[0].target, "Demo.Packet win-x86");
  EXPECT_EQ(answer.types[0].managed->size, 20);
  EXPECT_EQ(answer.types[1].managed->size, 32);
  EXPECT_THAT(answer.messages, testing::IsEmpty());
}

TEST(ApiTest, ATypeThatFailsToLoadHasAnErrorAndAMessage) {
  const auto answer = api::layOut({.paths = {test::repositoryPath("samples/load_failure.cs")}, .targets = {"win-x64"}});
  ASSERT_FALSE(answer.messages.empty());
  EXPECT_EQ(answer.messages.front().code, "CL1001");
  EXPECT_TRUE(std::ranges::any_of(answer.types, [](const auto& type) { return !type.managed && !type.error.empty(); }));
}

TEST(ApiTest, WorkThatCannotBeDoneThrows) {
  EXPECT_THAT([] { api::layOut({.paths = {"none.cs"}}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("none.cs")));
}

}  // namespace
}  // namespace clrlayout
