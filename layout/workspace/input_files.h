#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/metadata/assembly.h"
#include "layout/workspace/request.h"

namespace clrlayout {

/// Reads each input file once, and parses it again only for symbols that change its meaning.
class InputFiles {
 public:
  explicit InputFiles(const Request& request);

  /// Reads and parses on all threads.
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> parse(std::span<const std::string> paths,
                                                               const csharp::Symbols& symbols);

  const SourceFile& text(const std::string& path);
  std::shared_ptr<const metadata::Image> image(const std::string& path);
  /// Takes one that has been opened already.
  void adopt(const std::string& path, const std::shared_ptr<const metadata::Image>& opened) {
    images_.try_emplace(path, opened);
  }

  std::vector<std::string> paths() const;

 private:
  struct TextFile {
    std::unique_ptr<SourceFile> source;
    std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees;

    const SourceFile& read(const std::string& path);
    std::shared_ptr<const csharp::SyntaxTree> parse(const std::string& path, const csharp::Symbols& symbols);
  };

  unsigned jobs_;
  std::unordered_map<std::string, TextFile> texts_;
  std::map<std::string, std::shared_ptr<const metadata::Image>> images_;
};

}  // namespace clrlayout
