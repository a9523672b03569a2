#include "layout/report/findings/fingerprints.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::report {
namespace {

using testing::ElementsAre;

struct LineHashCase {
  std::string name;
  SourceFile file;
  std::vector<std::string> hashes;
};

class LineHashTest : public testing::TestWithParam<LineHashCase> {};

TEST_P(LineHashTest, IsThatOfGitHubsUploadAction) {
  EXPECT_EQ(lineHashesOf(GetParam().file), GetParam().hashes);
}

// The hashes are what src/fingerprints.ts of github/codeql-action gave for these files.
INSTANTIATE_TEST_SUITE_P(
    Files, LineHashTest,
    testing::ValuesIn(std::vector<LineHashCase>{
        {"Empty", {.text = ""}, {"c129715d7a2bc9a3:1"}},
        {"Lines",
         {.text = "struct S {\n\tint a;\n\n}\n"},
         {"3a1d5eba0319ebf6:1", "71be94721e2a61c9:1", "2aace4c0835fec88:1", "32dce9ccfdbc9d3e:1",
          "c129715d7a2bc9a3:1"}},
        {"OtherLineEnds",
         {.text = "struct S {\r\n  int a;\r \n}\r"},
         {"3a1d5eba0319ebf6:1", "71be94721e2a61c9:1", "2aace4c0835fec88:1", "32dce9ccfdbc9d3e:1",
          "c129715d7a2bc9a3:1"}},
        {"Bom",
         {.text = "struct S {\n}", .encoding = Encoding::Utf8WithBom},
         {"ac270529734fee0:1", "13db8c734146ff90:1"}},
        {"BeyondAscii", {.text = "// é😀\nint 名;"}, {"6ae2e96d08ac0048:1", "6b3490d8f1b6ffaa:1"}},
        {"RepeatedLines",
         {.text = fmt::format("{0}{0}{0}\n{0}{0}{0}\n{0}{0}{0}\n{0}{0}{0}\n", "int aLongFieldName;")},
         {"f2de4f341c2403c4:1", "f2de4f341c2403c4:2", "f2de4f341c2403c4:3", "1a7593512235261d:1",
          "c129715d7a2bc9a3:1"}},
    }),
    test::CaseName());

TEST(StableNamesTest, DependOnNeitherTheLineNorOtherFindings) {
  const test::MemoryFileSystem files(test::Files{{"/home/.git/HEAD", ""}, {"a.cs", ""}});
  const SourceFile file{.path = "a.cs", .text = "a\nb"};
  RepositoryPaths paths(files);
  StableNames names(paths);
  const std::vector given{names.next({.code = Code::Unresolved, .message = "one", .location = {&file, 0}}),
                          names.next({.code = Code::Unresolved, .message = "two", .location = {&file, 2}}),
                          names.next({.code = Code::Unresolved, .message = "one", .location = {&file, 2}}),
                          names.next({.code = Code::Unresolved, .message = "one"})};
  EXPECT_THAT(given, ElementsAre("CL1002 unresolved in user/a.cs: one", "CL1002 unresolved in user/a.cs: two",
                                 "(2) CL1002 unresolved in user/a.cs: one", "CL1002 unresolved: one"));
}

TEST(HashOfNameTest, IsFnv1a) {
  EXPECT_EQ(hashOfName("foobar"), "85944171f73967e8");
}

}  // namespace
}  // namespace clrlayout::report
