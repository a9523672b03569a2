#include "layout/workspace/input_files.h"

#include <unordered_set>

#include "layout/io/files.h"
#include "layout/io/parallel.h"

namespace clrlayout {

const SourceFile& InputFiles::TextFile::read(const std::string& path) {
  if (!source) source = std::make_unique<SourceFile>(path == "-" ? io::readStandardInput() : io::readText(path));
  return *source;
}

std::shared_ptr<const csharp::SyntaxTree> InputFiles::TextFile::parse(const std::string& path,
                                                                      const csharp::Symbols& symbols) {
  for (const auto& tree : trees) {
    if (csharp::holdsFor(*tree, symbols)) return tree;
  }
  return trees.emplace_back(csharp::parse(read(path), symbols));
}

InputFiles::InputFiles(const Request& request) : jobs_(request.jobs) {
  for (const SourceFile& file : request.replacements) texts_[file.path].source = std::make_unique<SourceFile>(file);
}

std::vector<std::shared_ptr<const csharp::SyntaxTree>> InputFiles::parse(std::span<const std::string> paths,
                                                                         const csharp::Symbols& symbols) {
  // Each file is listed once, so no two threads share an entry.
  std::vector<std::pair<const std::string, TextFile>*> files;
  std::unordered_set<const void*> listed;
  for (const std::string& path : paths) {
    auto& entry = *texts_.try_emplace(path).first;
    if (listed.insert(&entry).second) files.push_back(&entry);
  }
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees(files.size());
  parallelFor(files.size(), jobs_, [&](std::size_t i) { trees[i] = files[i]->second.parse(files[i]->first, symbols); });
  return trees;
}

const SourceFile& InputFiles::text(const std::string& path) {
  return texts_[path].read(path);
}

std::shared_ptr<const metadata::Image> InputFiles::image(const std::string& path) {
  auto& image = images_[path];
  if (!image) image = metadata::openImage(path);
  return image;
}

std::vector<std::string> InputFiles::paths() const {
  std::vector<std::string> all;
  all.reserve(texts_.size() + images_.size());
  for (const auto& entry : texts_) all.push_back(entry.first);
  for (const auto& entry : images_) all.push_back(entry.first);
  return all;
}

}  // namespace clrlayout
