#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/io/file_system.h"
#include "layout/metadata/assembly.h"
#include "layout/project/programs.h"

namespace clrlayout {

namespace built {
class BuildCache;
}

/// One version of a text file, and the syntax trees that have been made from it. It reads the file when the text is
/// first asked for, so that reading and parsing can run on a worker thread. One thread at a time uses a document.
class Document {
 public:
  /// The path "-" is standard input.
  Document(const io::FileSystem& files, std::string path) : files_(&files), path_(std::move(path)) {}
  /// Holds text that is in no file, such as an edit that is being tried.
  explicit Document(SourceFile text) : text_(std::move(text)) {}

  const SourceFile& text();

  /// Parses the text as C#, unless an earlier tree holds for these symbols too. Most files have no `#if`, so one tree
  /// serves every platform.
  std::shared_ptr<const csharp::SyntaxTree> syntaxUnder(const csharp::Symbols& symbols);

 private:
  const io::FileSystem* files_ = nullptr;
  std::string path_;
  std::optional<SourceFile> text_;
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees_;
};

/// Keeps what is costly to read and does not depend on a request: texts, syntax trees, assemblies and evaluated
/// projects. It lives as long as the process wants to, and serves any number of snapshots.
///
/// `optimize`, for example, takes a snapshot of the source, and then one more with its edits in place of two files.
/// The second parses those two files, and finds all the others and the evaluated project here.
///
/// The store hands out shared pointers, so a snapshot keeps the versions that it began with after `invalidate`.
/// A store and its snapshots are used from one thread at a time.
class Store {
 public:
  /// `files` outlives the store and its snapshots.
  explicit Store(const io::FileSystem& files);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  const io::FileSystem& files() const { return files_; }

  /// Gives the programs that some paths stand for. Throws InputError as `project::findPrograms` does.
  std::shared_ptr<const project::Programs> programs(const project::Inputs& inputs);

  std::shared_ptr<Document> document(const std::string& path);

  /// Throws InputError for a file that is not an assembly.
  std::shared_ptr<const metadata::Image> image(const std::string& path);

  /// Knows what `dotnet build` has left behind.
  built::BuildCache& builds() { return *builds_; }

  /// Says that the file at `path` has been changed, created or deleted, so that later snapshots read it again.
  void invalidate(const std::string& path);

 private:
  const io::FileSystem& files_;
  std::map<project::Inputs, std::shared_ptr<const project::Programs>> programs_;
  std::unordered_map<std::string, std::shared_ptr<Document>> documents_;
  std::unordered_map<std::string, std::shared_ptr<const metadata::Image>> images_;
  std::unique_ptr<built::BuildCache> builds_;
};

}  // namespace clrlayout
