// Symbolic links and real checkouts are in tests/cli/test_sarif.py.
#include "layout/report/findings/repository_paths.h"

#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::report {
namespace {

struct PathCase {
  std::string name;
  /// The file that is asked about is added to these. The current folder is /home/user.
  test::Files files;
  std::string path;
  std::string expected;
};

class RepositoryPathsTest : public testing::TestWithParam<PathCase> {};

TEST_P(RepositoryPathsTest, SpellsThePathWhateverWasAskedBefore) {
  test::MemoryFileSystem files(GetParam().files);
  files.write(GetParam().path, "");
  files.write("/elsewhere/first.cs", "");
  EXPECT_EQ(RepositoryPaths(files).of(GetParam().path), GetParam().expected);

  RepositoryPaths paths(files);
  EXPECT_THAT(paths.of("/elsewhere/first.cs"), testing::EndsWith("elsewhere/first.cs"));
  EXPECT_EQ(paths.of(GetParam().path), GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(
    Checkouts, RepositoryPathsTest,
    testing::ValuesIn(std::vector<PathCase>{
        {"FromTheRoot", {{".git/HEAD", ""}}, "./src/a.cs", "src/a.cs"},
        {"FromASubFolder", {{"/home/.git/HEAD", ""}}, "a.cs", "user/a.cs"},
        {"UpFromASubFolder", {{"/home/.git/HEAD", ""}}, "../lib/a.cs", "lib/a.cs"},
        {"FromAbove", {{"repo/.git/HEAD", ""}}, "repo/src/a.cs", "src/a.cs"},
        {"FromBeside", {{"/repo/.git/HEAD", ""}}, "/repo/src/a.cs", "src/a.cs"},
        {"CheckoutAtTheTop", {{"/.git/HEAD", ""}}, "a.cs", "home/user/a.cs"},
        {"OutsideTheCheckout", {{".git/HEAD", ""}}, "../other/a.cs", "/home/other/a.cs"},
        {"InAFolderWithALongerName", {{".git/HEAD", ""}}, "/home/user2/a.cs", "/home/user2/a.cs"},
        {"InAnotherCheckout", {{".git/HEAD", ""}, {"/repo/.git/HEAD", ""}}, "/repo/a.cs", "a.cs"},
        {"NeverTheNameOfAnotherFile",
         {{".git/HEAD", ""}, {"a.cs", ""}, {"/repo/.git/HEAD", ""}},
         "/repo/a.cs",
         "/repo/a.cs"},
        {"InACloneInsideTheCheckout", {{".git/HEAD", ""}, {"deps/.git/HEAD", ""}}, "deps/a.cs", "deps/a.cs"},
        {"InALinkedWorktree", {{"/home/.git/HEAD", ""}, {".git", "gitdir: /home/.git/worktrees/a"}}, "a.cs", "a.cs"},
        {"FromInsideASubmodule",
         {{"/home/.git/HEAD", ""}, {"/home/.gitmodules", "[submodule \"a\"]\r\n\tpath = user\r\n"}, {".git", ""}},
         "a.cs",
         "user/a.cs"},
        {"InASubmoduleOfASubmodule",
         {{"/repo/.git/HEAD", ""},
          {"/repo/.gitmodules", "path = other\npath=x/one ; the first"},
          {"/repo/x/one/.git", ""},
          {"/repo/x/one/.gitmodules", "path = \"C# two\""},
          {"/repo/x/one/C# two/.git", ""}},
         "/repo/x/one/C# two/a.cs",
         "x/one/C# two/a.cs"},
        {"DamagedListOfSubmodules",
         {{"/home/.git/HEAD", ""}, {"/home/.gitmodules", "\xFF\xFE!"}, {".git", ""}},
         "a.cs",
         "a.cs"},
        {"WithoutGit", {}, "/home/user/src/a.cs", "src/a.cs"},
        {"WithoutGitAndOutside", {}, "../a.cs", "/home/a.cs"},
        {"OnAnotherDrive", {{".git/HEAD", ""}}, "D:/code/a.cs", "D:/code/a.cs"},
        {"InACheckoutOnADrive", {{"C:/repo/.git/HEAD", ""}}, "C:/repo/src/a.cs", "src/a.cs"},
        {"InACheckoutThatIsADrive", {{"C:/.git/HEAD", ""}}, "C:/src/a.cs", "src/a.cs"},
        {"InACheckoutOnAShare", {{"//server/share/.git/HEAD", ""}}, "//server/share/src/a.cs", "src/a.cs"},
    }),
    test::CaseName());

TEST(RepositoryPathsOfNoFileTest, StandardInputKeepsItsNameAndAFolderHasNone) {
  const test::MemoryFileSystem files(test::Files{{"/home/.git/HEAD", ""}, {"src/a.cs", ""}});
  RepositoryPaths paths(files);
  EXPECT_EQ(paths.of("<stdin>"), "<stdin>");
  EXPECT_EQ(paths.of("src"), "");
  EXPECT_EQ(paths.of(SourceLocation()), "");
}

}  // namespace
}  // namespace clrlayout::report
