#include "layout/io/file_transaction.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "layout/io/edited_files.h"
#include "layout/io/file_system.h"
#include "layout/support/input_error.h"

namespace clrlayout::io {
namespace {

namespace fs = std::filesystem;
using Contents = std::map<std::string, std::string>;

/// Gives each test a real folder, which holds a.txt and b.txt.
class FileTransactionTest : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(folder_);
    std::ofstream(pathOf("a.txt")) << "old a";
    std::ofstream(pathOf("b.txt")) << "old b";
  }
  void TearDown() override { fs::remove_all(folder_); }

  std::string pathOf(const std::string& name) const { return (folder_ / name).generic_string(); }

  void update(const std::vector<std::string>& names) const {
    std::vector<FileUpdate> updates;
    updates.reserve(names.size());
    for (const std::string& name : names) updates.push_back({pathOf(name), {"n", "ew"}});
    updateFiles(updates);
  }

  Contents contents() const {
    Contents all;
    for (const FolderEntry& entry : disk().list(pathOf("")).entries)
      all[entry.name] = disk().readText(pathOf(entry.name)).text;
    return all;
  }

  void expectRefusal(const std::vector<std::string>& names, const std::string& cause) const {
    const Contents before = contents();
    EXPECT_THAT([&] { update(names); }, testing::ThrowsMessage<InputError>(testing::AllOf(
                                            testing::HasSubstr(cause), testing::HasSubstr("No file was changed"))));
    EXPECT_EQ(contents(), before);
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("clrlayout-test-" + std::to_string(std::random_device()()));
};

TEST_F(FileTransactionTest, ReplacesAndCreatesFilesAndLeavesNothingElse) {
  update({"a.txt", "c.txt"});
  EXPECT_EQ(contents(), (Contents{{"a.txt", "new"}, {"b.txt", "old b"}, {"c.txt", "new"}}));
}

TEST_F(FileTransactionTest, AReadOnlyFileStopsAllOfThem) {
  fs::permissions(pathOf("b.txt"), fs::perms::owner_read);
  expectRefusal({"a.txt", "c.txt", "b.txt"}, "b.txt is read-only");
}

TEST_F(FileTransactionTest, AMissingFolderStopsAllOfThem) {
  expectRefusal({"a.txt", "none/c.txt"}, "none/c.txt");
}

// A name that is too long is refused only when the file is renamed to it, after the others have been committed.
TEST_F(FileTransactionTest, AFailureWhileCommittingIsUndone) {
  fs::create_hard_link(pathOf("b.txt"), pathOf("link.txt"));
  expectRefusal({"a.txt", "b.txt", "c.txt", std::string(300, 'x')}, "xxx");
}

TEST_F(FileTransactionTest, HardLinksSeeTheNewContent) {
  fs::create_hard_link(pathOf("a.txt"), pathOf("link.txt"));
  update({"a.txt"});
  EXPECT_EQ(contents(), (Contents{{"a.txt", "new"}, {"b.txt", "old b"}, {"link.txt", "new"}}));
  EXPECT_EQ(fs::hard_link_count(pathOf("a.txt")), 2);
}

TEST_F(FileTransactionTest, EditsOfAFileThatHasChangedSinceItWasReadStopAllOfThem) {
  const SourceFile a = disk().readText(pathOf("a.txt"));
  const SourceFile b = disk().readText(pathOf("b.txt"));
  const std::vector<EditedFile> edits{{&a, {{0, 3, "new"}}}, {&b, {{0, 3, "new"}}}};
  std::ofstream(pathOf("b.txt")) << "typed meanwhile";
  EXPECT_THROW(saveEdits(edits), InputError);
  EXPECT_EQ(contents(), (Contents{{"a.txt", "old a"}, {"b.txt", "typed meanwhile"}}));
  saveEdits(std::span(edits).first(1));
  EXPECT_EQ(contents().at("a.txt"), "new a");
}

#ifndef _WIN32

TEST_F(FileTransactionTest, SymbolicLinksAreWrittenThroughEvenIfTheyLeadNowhereYet) {
  fs::create_symlink("a.txt", pathOf("link"));
  fs::create_symlink("c.txt", pathOf("dangling"));
  update({"link", "dangling"});
  EXPECT_TRUE(fs::is_symlink(pathOf("link")) && fs::is_symlink(pathOf("dangling")));
  EXPECT_EQ(contents().at("a.txt"), "new");
  EXPECT_EQ(contents().at("c.txt"), "new");
}

TEST_F(FileTransactionTest, ALoopOfLinksIsRefused) {
  fs::create_symlink("loop", pathOf("loop"));
  EXPECT_THROW(update({"loop"}), InputError);
}

TEST_F(FileTransactionTest, TheOwnerAndThePermissionsStay) {
  const std::string path = pathOf("a.txt");
  const uid_t owner = geteuid() == 0 ? 12345 : geteuid();
  const gid_t group = geteuid() == 0 ? 54321 : getegid();
  ASSERT_EQ(chown(path.c_str(), owner, group), 0);
  ASSERT_EQ(chmod(path.c_str(), 0750), 0);
  update({"a.txt"});
  struct stat now = {};
  ASSERT_EQ(stat(path.c_str(), &now), 0);
  EXPECT_EQ(std::tuple(now.st_uid, now.st_gid, now.st_mode & 0777U), std::tuple(owner, group, 0750U));
}

#endif
#ifdef __linux__

TEST_F(FileTransactionTest, ExtendedAttributesStay) {
  const std::string path = pathOf("a.txt");
  if (setxattr(path.c_str(), "user.mark", "x", 1, 0) != 0) GTEST_SKIP() << "this file system has none";
  update({"a.txt"});
  EXPECT_EQ(getxattr(path.c_str(), "user.mark", nullptr, 0), 1);
  EXPECT_EQ(contents().at("a.txt"), "new");
}

#endif

}  // namespace
}  // namespace clrlayout::io
