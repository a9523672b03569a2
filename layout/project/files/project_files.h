#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/project/files/file_tree.h"
#include "layout/project/files/xml_file.h"

namespace clrlayout::project {

/// Holds what all the projects of a run share: the file system, and the files that describe the projects, each read
/// once. Its functions take resolved paths.
class ProjectFiles {
 public:
  ProjectFiles(const io::FileSystem& files, std::vector<std::unique_ptr<SourceFile>>& sources)
      : tree(files), sources_(sources) {}

  FileTree tree;
  /// This is set where the user's own paths are relative, so that those in reports are too.
  bool showsRelativePaths = true;

  /// Spells a path as reports show it.
  std::string shown(const std::string& path);
  /// These three throw InputError for a file that cannot be read or is malformed.
  const SourceFile& read(const std::string& path);
  /// For a C# file, this gives the project that the SDK makes of it.
  const XmlFile& readProject(const std::string& path);
  const XmlFile& readXml(const std::string& path, std::string_view rootName);

  /// Finds a file that a project names, in whatever case, or gives nothing if it does not exist. Throws InputError if
  /// it cannot be reached, or if something other than a regular file is in its place.
  std::optional<std::string> locateFile(const std::string& path);

  /// Parses one of the project files that are built into clrlayout. `name` identifies it.
  const XmlFile& builtIn(const std::string& name, std::string_view text);

 private:
  std::vector<std::unique_ptr<SourceFile>>& sources_;
  std::unordered_map<std::string, const SourceFile*> texts_;
  std::unordered_map<std::string, std::unique_ptr<XmlFile>> projects_;
};

}  // namespace clrlayout::project
