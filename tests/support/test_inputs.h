#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "layout/workspace/snapshot.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::test {

/// Files in memory, and the snapshots that a test takes of them.
///
///     TestInputs inputs("struct P { byte a; long b; }");
///     EXPECT_EQ(inputs.layoutOf("P").managed->size, 16);
class TestInputs {
 public:
  explicit TestInputs(const Files& contents) : files(contents) {}
  /// Holds the one file "a.cs".
  explicit TestInputs(std::string source) { files.write("a.cs", std::move(source)); }

  MemoryFileSystem files;
  Store store{files};

  /// Takes a snapshot that lives as long as this object. The paths default to the current folder, and the targets to
  /// linux-x64.
  const Snapshot& snapshot(Request request = {});

  /// Lays out one type, which is named as for `--type`, in a snapshot of its own.
  const TypeLayout& layoutOf(const std::string& type, Platform platform = {});

 private:
  std::deque<Snapshot> snapshots_;
};

/// Gives the entry with this title. Throws if there is none, which fails the test.
const TypeEntry& entryOf(const Snapshot& snapshot, std::string_view title);

/// Spells a layout's fields in declaration order, as "Kind@0:1 Data@8:8" (name, offset and size).
std::string fieldsOf(const Layout& layout);

/// Gives the id of each diagnostic's rule, such as "CL1001".
std::vector<std::string> idsOf(std::span<const Diagnostic> diagnostics);

/// Gives the absolute path of a file in the repository.
std::string repositoryPath(std::string_view relative);

/// Reads a file of the repository, such as a sample or a built assembly, to put it into a MemoryFileSystem.
std::string readRepositoryFile(std::string_view relative);

}  // namespace clrlayout::test
