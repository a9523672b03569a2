#include "layout/workspace/linking/input_files.h"

#include <unordered_set>

#include "layout/support/parallel.h"

namespace clrlayout {

InputFiles::InputFiles(Store& store, const Request& request)
    : store_(store), jobs_(request.jobs), isSourceOnly_(request.isSourceOnly) {
  for (const SourceFile& file : request.replacements) {
    documents_[file.path] = std::make_shared<Document>(file);
    replaced_.insert(file.path);
  }
}

Document& InputFiles::document(const std::string& path) {
  auto& document = documents_[path];
  if (!document) document = store_.document(path);
  return *document;
}

std::vector<std::shared_ptr<const csharp::SyntaxTree>> InputFiles::parse(std::span<const std::string> paths,
                                                                         const csharp::Symbols& symbols) {
  // Each document is listed once, so no two threads share one.
  std::vector<Document*> documents;
  std::unordered_set<const Document*> listed;
  for (const std::string& path : paths) {
    if (Document& next = document(path); listed.insert(&next).second) documents.push_back(&next);
  }
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees(documents.size());
  parallelFor(documents.size(), jobs_, [&](std::size_t i) { trees[i] = documents[i]->syntaxUnder(symbols); });
  return trees;
}

std::shared_ptr<const metadata::Image> InputFiles::image(const std::string& path) {
  auto& image = images_[path];
  if (!image) image = store_.image(path);
  return image;
}

std::vector<std::string> InputFiles::paths() const {
  std::vector<std::string> all;
  all.reserve(documents_.size() + images_.size());
  for (const auto& entry : documents_) all.push_back(entry.first);
  for (const auto& entry : images_) all.push_back(entry.first);
  return all;
}

}  // namespace clrlayout
