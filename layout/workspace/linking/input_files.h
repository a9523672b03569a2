#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/workspace/request.h"
#include "layout/workspace/store.h"

namespace clrlayout {

/// The versions of the files that one snapshot uses: the request's replacements, and the store's for the rest. It
/// keeps each alive for as long as the snapshot's results point into it.
class InputFiles {
 public:
  InputFiles(Store& store, const Request& request);

  Store& store() const { return store_; }
  const io::FileSystem& fileSystem() const { return store_.files(); }
  unsigned jobs() const { return jobs_; }
  bool isSourceOnly() const { return isSourceOnly_; }
  bool isReplacement(const SourceFile& file) const { return replaced_.contains(file.path); }

  /// Reads and parses C# files on all threads. A path that is listed twice gives one tree.
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> parse(std::span<const std::string> paths,
                                                               const csharp::Symbols& symbols);

  const SourceFile& text(const std::string& path) { return document(path).text(); }
  std::shared_ptr<const metadata::Image> image(const std::string& path);

  /// Takes an assembly that was opened while the programs were found, so that it is not read twice.
  void adopt(const std::string& path, const std::shared_ptr<const metadata::Image>& opened) {
    images_.try_emplace(path, opened);
  }

  /// Lists every file that has been asked for.
  std::vector<std::string> paths() const;

 private:
  Document& document(const std::string& path);

  Store& store_;
  unsigned jobs_;
  bool isSourceOnly_;
  std::set<std::string> replaced_;
  std::unordered_map<std::string, std::shared_ptr<Document>> documents_;
  std::map<std::string, std::shared_ptr<const metadata::Image>> images_;
};

}  // namespace clrlayout
