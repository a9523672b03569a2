#include "layout/project/files/project_files.h"

#include "layout/project/files/file_based_app.h"
#include "layout/support/paths.h"

namespace clrlayout::project {

std::string ProjectFiles::shown(const std::string& path) {
  return showsRelativePaths ? relativePath(path, tree.currentFolder()) : path;
}

const SourceFile& ProjectFiles::read(const std::string& path) {
  const SourceFile*& file = texts_[path];
  if (file == nullptr) {
    const std::string name = shown(path);
    tree.requireRegularFile(name);
    file = sources_.emplace_back(std::make_unique<SourceFile>(tree.files().readText(name))).get();
  }
  return *file;
}

std::optional<std::string> ProjectFiles::locateFile(const std::string& path) {
  std::optional<std::string> found = tree.locate(path);
  if (!found) {
    tree.requireReachable(shown(path));
    return std::nullopt;
  }
  if (tree.files().isFile(*found)) return found;
  tree.requireRegularFile(shown(*found));
  // What is left is a folder. A path such as "$(Folder)/$(Unset)" leads to one too, and only lacks its file's name.
  const std::string extension = extensionOf(*found);
  for (const char* ofFile : {".cs", ".csproj", ".props", ".targets", ".projitems", ".rsp"}) {
    if (extension == ofFile) io::failToRead(shown(*found), "it is a folder");
  }
  return std::nullopt;
}

const XmlFile& ProjectFiles::readXml(const std::string& path, std::string_view rootName) {
  std::unique_ptr<XmlFile>& file = projects_[path];
  if (!file) file = parseXml(path, read(path), rootName);
  return *file;
}

const XmlFile& ProjectFiles::readProject(const std::string& path) {
  if (extensionOf(path) != ".cs") return readXml(path, "Project");
  std::unique_ptr<XmlFile>& file = projects_[path];
  if (!file) {
    auto made = std::make_unique<SourceFile>(SourceFile{.path = shown(path), .text = projectOfApp(*this, path)});
    file = parseXml(path + ".csproj", *sources_.emplace_back(std::move(made)), "Project");
  }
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
