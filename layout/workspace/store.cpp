#include "layout/workspace/store.h"

#include "layout/io/encoding.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/workspace/built/build_cache.h"

namespace clrlayout {

const SourceFile& Document::text() {
  if (!text_ && path_ == "-") text_ = io::decodeText("<stdin>", files_->readStandardInput(limits::kTextFileBytes));
  if (!text_) text_ = files_->readText(path_);
  return *text_;
}

std::shared_ptr<const csharp::SyntaxTree> Document::syntaxUnder(const csharp::Symbols& symbols) {
  for (const auto& tree : trees_) {
    if (csharp::holdsFor(*tree, symbols)) return tree;
  }
  return trees_.emplace_back(csharp::parse(text(), symbols));
}

Store::Store(const io::FileSystem& files) : files_(files), builds_(std::make_unique<built::BuildCache>(*this)) {}

Store::~Store() = default;

std::shared_ptr<const project::Programs> Store::programs(const project::Inputs& inputs) {
  auto& programs = programs_[inputs];
  if (!programs) programs = std::make_shared<const project::Programs>(project::findPrograms(files_, inputs));
  return programs;
}

std::shared_ptr<Document> Store::document(const std::string& path) {
  auto& document = documents_[path];
  if (!document) document = std::make_shared<Document>(files_, path);
  return document;
}

std::shared_ptr<const metadata::Image> Store::image(const std::string& path) {
  auto& image = images_[path];
  if (!image) image = metadata::openImage(files_, path);
  return image;
}

void Store::invalidate(const std::string& path) {
  // Entries are kept under the paths that reports show, which may be relative.
  const std::string here = files_.currentFolder();
  const std::string changed = resolvePath(here, path);
  const auto isChanged = [&](const auto& entry) { return resolvePath(here, entry.first) == changed; };
  const bool wasDocument = std::erase_if(documents_, isChanged) > 0;
  std::erase_if(images_, isChanged);
  builds_ = std::make_unique<built::BuildCache>(*this);
  // New text in a source file cannot change which files a project compiles. Any other change can.
  if (!wasDocument || !files_.isFile(path)) programs_.clear();
}

}  // namespace clrlayout
