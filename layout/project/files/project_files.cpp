#include "layout/project/files/project_files.h"

#include "layout/support/paths.h"

namespace clrlayout::project {

std::string ProjectFiles::shown(const std::string& path) {
  return showsRelativePaths ? relativePath(path, tree.currentFolder()) : path;
}

const SourceFile& ProjectFiles::read(const std::string& path) {
  const SourceFile*& file = texts_[path];
  if (file == nullptr)
    file = sources_.emplace_back(std::make_unique<SourceFile>(tree.files().readText(shown(path)))).get();
  return *file;
}

const XmlFile& ProjectFiles::readProject(const std::string& path) {
  std::unique_ptr<XmlFile>& file = projects_[path];
  if (!file) file = parseXml(path, read(path), "Project");
  return *file;
}

const XmlFile& ProjectFiles::builtIn(const std::string& name, std::string_view text) {
  std::unique_ptr<XmlFile>& file = projects_[name];
  if (!file) {
    file = parseXml(name, SourceFile{.path = name, .text = std::string(text)}, "Project");
    file->source = nullptr;
  }
  return *file;
}

}  // namespace clrlayout::project
