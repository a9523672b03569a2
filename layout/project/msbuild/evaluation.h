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
  GlobalProperties properties;
  /// The global properties that the user or a referring project gave, which this project's references may get too.
  /// Those that we add for one framework or target are not among them.
  GlobalProperties inherited;
  /// The project is built as a part of a solution that lists it or a project which refers to it.
  bool isInSolution = false;
  /// The operating system that builds the project.
  OperatingSystem system = OperatingSystem::Windows;
};

/// An element of an ItemGroup, which waits for the item pass.
struct ItemElement {
  const XmlFile* file = nullptr;
  pugi::xml_node element;
  /// The combined conditions of the Choose elements and imports around its group.
  ConditionResult enclosingCondition;
  /// It stands in a Target, and so may never take effect.
  bool isInTarget = false;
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
  /// The children of the ItemDefinitionGroups, which give each type of item its default metadata.
  std::vector<ItemElement> itemDefinitions;
  bool isSdkStyle = false;
  /// Lists the project and its imports, without those that are built in.
  std::vector<ImportedFile> importedFiles;
  GlobalProperties inherited;
  bool isInSolution = false;
  std::vector<Diagnostic> diagnostics;
  /// The warnings about what was left out since it could not be evaluated. They matter only if a name does not resolve.
  std::vector<Diagnostic> omissions;

  /// Tells whether a property was given from outside. Takes the name in lower case.
  bool isGlobal(const std::string& name) const { return global_.contains(name); }
  /// Gives a property's most likely value, unescaped, and reports it if it rests on something unevaluated.
  std::string getAndReport(std::string_view name);
  /// Adds to `omissions` that something unevaluated has a bearing on `affected`, unless `unevaluated` is null.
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
    /// The file comes from NuGet. The user cannot mend it, so what it lacks is passed over.
    bool isInPackage = false;
    int depth = 0;
  };

  /// A Target, which waits until every property is known.
  struct PendingTarget {
    pugi::xml_node element;
    Context context;
  };

  void visitChildren(pugi::xml_node parent, const Context& context);
  void visit(pugi::xml_node element, const Context& context);
  void visitProperty(pugi::xml_node element, const Context& context);
  void visitDefault(pugi::xml_node element, const Context& context);
  void visitChoice(pugi::xml_node choice, const Context& context);
  void visitImport(pugi::xml_node element, const Context& context);
  void importFile(const XmlFile& file, const Context& context);
  void importStandIn(const std::string& name, std::string_view text, const Context& context);
  /// Takes it that what could not be imported may have set any property, and added any symbol or file.
  void allowForImport(const Unevaluated& cause);

  // These are in sdk_imports.cpp.
  /// Imports the stand-in for one of MSBuild's own files, if it has any bearing on the compilation.
  void importMsBuildFile(std::string_view name, const Context& context);
  /// Imports a file of an SDK that is named as "Name" or "Name/Version".
  void importFromSdk(std::string_view sdk, std::string_view file, const Context& context);
  void importSdkProps(const Context& context);
  void importSdkTargets(const Context& context);
  void inferFramework();
  /// Gives the version of an SDK that global.json names, or an empty one.
  std::string pinnedVersionOf(std::string_view sdk);

  // These are in targets.cpp.
  void allowForTargets();
  void allowForTarget(const PendingTarget& target);

  std::set<std::string> global_;
  /// MSBuild imports each file only once.
  std::set<std::string> imported_;
  std::vector<PendingTarget> targets_;
};

/// Adds the properties that the Directory.Build.rsp file in or above `folder` sets, unless they are there already.
void addResponseFileProperties(ProjectFiles& files, std::string_view folder, GlobalProperties& properties);

/// Words something that is not evaluated with its place, and what the user can do about it.
std::string describe(const UnevaluatedExpression& cause);
std::string remedyFor(const UnevaluatedExpression& cause);

}  // namespace clrlayout::project
