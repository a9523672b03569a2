#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/files/project_files.h"
#include "layout/project/msbuild/properties.h"
#include "layout/project/sdk/response_file.h"

namespace clrlayout::project {

/// What MSBuild would be told from outside.
struct EvaluationSettings {
  /// They come after those of Directory.Build.rsp.
  GlobalProperties properties;
  /// Those of them that the projects it refers to get as well.
  GlobalProperties inherited;
  /// Empty where the project was not reached through a solution.
  std::string solutionFolder;
  /// The system that builds it.
  OperatingSystem system = OperatingSystem::Windows;
};

/// An element of an ItemGroup, and the verdict of the Choose elements and imports around that group.
struct ItemElement {
  const XmlFile* file = nullptr;
  pugi::xml_node element;
  Verdict context;
};

struct ImportedFile {
  const XmlFile* file = nullptr;
  bool isInPackage = false;
};

/// MSBuild's first pass over a project and all that it imports: properties are set, and items are put by for later.
/// Nothing is run.
class Evaluation {
 public:
  Evaluation(ProjectFiles& projectFiles, const XmlFile& projectFile, const EvaluationSettings& settings);

  ProjectFiles& files;
  const XmlFile& project;
  Properties properties;
  std::vector<ItemElement> itemElements;
  bool isSdkStyle = false;
  /// The project and its imports, without those that are built in.
  std::vector<ImportedFile> importedFiles;
  GlobalProperties inherited;
  /// What affects the inputs and could not be evaluated.
  std::vector<Diagnostic> diagnostics;

  /// Takes the name in lower case.
  bool isGlobal(const std::string& name) const { return global_.contains(name); }
  /// A property that decides the inputs, so that a doubt about it is reported.
  std::string use(std::string_view name);
  /// Reports `doubt`, if there is one, as affecting `subject`.
  void report(const Doubt& doubt, std::string_view subject);
  void warn(std::string message, SourceLocation location, std::string fix = {});

  /// The verdict of an element's own Condition.
  Verdict test(const XmlFile& file, pugi::xml_node element);

 private:
  struct Place {
    const XmlFile* file;
    Verdict verdict;
    /// In a file that NuGet supplies, which the user cannot mend.
    bool isInPackage = false;
    int depth = 0;
  };

  void setGlobalProperties(const EvaluationSettings& settings);
  void visitChildren(pugi::xml_node parent, const Place& place);
  void visit(pugi::xml_node element, const Place& place);
  void visitProperty(pugi::xml_node element, const Place& place);
  void visitChoice(pugi::xml_node choice, const Place& place);
  void visitImport(pugi::xml_node element, const Place& place);
  void inspectTarget(pugi::xml_node target, const Place& place);
  void importFile(const XmlFile& file, const Place& place);
  void importMsBuildFile(std::string_view name, const Place& place);
  void importSdkProps(std::string_view names, SourceLocation location, const Place& place);
  void importSdkTargets(const Place& place);

  std::set<std::string> global_;
  std::set<std::string> imported_;
  /// Configuration and Platform, until the project gives them defaults of its own.
  std::set<std::string> assumed_;
};

}  // namespace clrlayout::project
