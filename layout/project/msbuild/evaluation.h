#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "layout/project/files/project_files.h"
#include "layout/project/msbuild/properties.h"
#include "layout/project/sdk/response_file.h"

namespace clrlayout::project {

/// What MSBuild would be told from outside the project.
struct EvaluationSettings {
  /// The global properties, which override those of Directory.Build.rsp.
  GlobalProperties properties;
  /// The global properties that the user or a referring project gave, which this project's references may get too.
  /// Those that we add for one framework or target are not among them.
  GlobalProperties inherited;
  /// The folder of the solution through which the project was reached, or empty.
  std::string solutionFolder;
  /// The operating system that builds the project.
  OperatingSystem system = OperatingSystem::Windows;
};

/// An element of an ItemGroup, which waits for the item pass.
struct ItemElement {
  const XmlFile* file = nullptr;
  pugi::xml_node element;
  /// The combined conditions of the Choose elements and imports around its group.
  ConditionResult enclosingCondition;
};

struct ImportedFile {
  const XmlFile* file = nullptr;
  /// The file comes from a NuGet package.
  bool isInPackage = false;
};

/// MSBuild's property pass over a project and all that it imports. Nothing is run.
///
/// MSBuild evaluates in passes. The first goes through the files in order, following imports and setting properties,
/// and only collects the items. The item pass (see `Items`) comes after it, and so sees the final value of each
/// property:
///
///     <PropertyGroup> <Dir>a</Dir> <Early>$(Dir)</Early> </PropertyGroup>    Early is "a"
///     <ItemGroup> <Compile Include="$(Dir)/*.cs"/> </ItemGroup>              compiles b/*.cs
///     <PropertyGroup> <Dir>b</Dir> </PropertyGroup>
///
/// A global property, such as Configuration under `-c Release`, is set first, and no file can change it. A project in
/// the SDK style is read between Sdk.props and Sdk.targets, for which sdk_files.h has short stand-ins.
class Evaluation {
 public:
  Evaluation(ProjectFiles& projectFiles, const XmlFile& projectFile, const EvaluationSettings& settings);

  ProjectFiles& files;
  const XmlFile& project;
  Properties properties;
  std::vector<ItemElement> itemElements;
  bool isSdkStyle = false;
  /// Lists the project and its imports, without those that are built in.
  std::vector<ImportedFile> importedFiles;
  GlobalProperties inherited;
  /// The warnings about what affects the compilation and could not be evaluated.
  std::vector<Diagnostic> diagnostics;

  /// Tells whether a property was given from outside. Takes the name in lower case.
  bool isGlobal(const std::string& name) const { return global_.contains(name); }
  /// Gives a property that decides what is compiled, unescaped. Warns if it rests on something unevaluated.
  std::string getAndReport(std::string_view name);
  /// Warns that something unevaluated has a bearing on `affected`. Does nothing if `unevaluated` is null.
  void report(const Unevaluated& unevaluated, std::string_view affected);
  void warn(std::string message, SourceLocation location, std::string fix = {});

  /// Evaluates an element's own Condition.
  ConditionResult evaluateCondition(const XmlFile& file, pugi::xml_node element);

 private:
  /// Where in the nest of imports and Choose elements the pass is.
  struct Context {
    const XmlFile* file;
    /// The combined conditions of all that encloses this place.
    ConditionResult condition;
    /// The file comes from NuGet. The user cannot mend it, so what it lacks is not reported.
    bool isInPackage = false;
    int depth = 0;
  };

  void setGlobalProperties(const EvaluationSettings& settings);
  void visitChildren(pugi::xml_node parent, const Context& context);
  void visit(pugi::xml_node element, const Context& context);
  void visitProperty(pugi::xml_node element, const Context& context);
  void visitChoice(pugi::xml_node choice, const Context& context);
  void visitImport(pugi::xml_node element, const Context& context);
  /// Warns about a Target that would change the sources or symbols, since targets are never run.
  void inspectTarget(pugi::xml_node target, const Context& context);
  void importFile(const XmlFile& file, const Context& context);
  /// Imports the stand-in for one of MSBuild's own files, if it has any bearing on the compilation.
  void importMsBuildFile(std::string_view name, const Context& context);
  void importSdkProps(std::string_view names, SourceLocation location, const Context& context);
  void importSdkTargets(const Context& context);

  std::set<std::string> global_;
  /// MSBuild imports each file only once.
  std::set<std::string> imported_;
  /// Configuration and Platform start as Debug and AnyCPU, so that Directory.Build.props sees them as it does in an
  /// IDE. They are in this set until the project or the SDK gives them defaults of its own.
  std::set<std::string> provisional_;
};

}  // namespace clrlayout::project
