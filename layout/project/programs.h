#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/diagnostics/diagnostic.h"
#include "layout/metadata/assembly.h"

/// Turns the paths that the user names into programs.
namespace clrlayout::project {

inline constexpr const char* kUnityEditorSymbol = "UNITY_EDITOR";

/// The properties by which clrlayout.Build describes the build that it follows.
///
/// Setting TargetFramework, Platform or RuntimeIdentifier would leave out the project's other runtimes and targets,
/// which its baseline and expectations speak of too. These take their places, and hold only for the runtime or the
/// targets that their values stand for. The rest are evaluated as usual.
inline constexpr const char* kBuiltFramework = "clrlayouttargetframework";
inline constexpr const char* kBuiltPlatform = "clrlayoutplatform";
inline constexpr const char* kBuiltRuntimeIdentifier = "clrlayoutruntimeidentifier";
/// These two name the project that it follows, and the assembly that the compiler has just made of it.
inline constexpr const char* kBuiltProject = "clrlayoutproject";
inline constexpr const char* kBuiltAssembly = "clrlayoutassembly";

/// Something that a build refers to and that could not be read, so that names from it do not resolve.
struct MissingReference {
  /// Each kind has one remedy.
  enum class Kind : std::uint8_t {
    ProjectInAnotherLanguage,
    Assemblies,
    Packages,
    SharedFrameworks,
    UnityEngine,
    /// A part of the project that could not be evaluated, and may bring references, usings or files.
    NotEvaluated,
    /// Anything that went wrong in evaluating the project for a target which it rules out.
    OfRuledOutTarget,
  };
  Kind kind = Kind::Assemblies;
  /// Names what is missing, so that projects which lack the same get one warning between them.
  std::string what;
  Diagnostic warning;
};

/// How another configuration of a project differs from the one that is read.
struct OtherConfiguration {
  std::string name;
  /// The symbols that only one of the two defines, and the files that only one of them compiles.
  csharp::Symbols changedSymbols;
  std::vector<std::string> droppedFiles;
  std::vector<std::string> addedFiles;

  bool operator==(const OtherConfiguration&) const = default;
};

struct BuildRecipe;
class UnityPlayer;
/// A program as it is compiled for one target framework.
struct Build {
  /// A project's TargetFramework and Configuration, as it spells them.
  std::string framework;
  std::string configuration;
  std::vector<OtherConfiguration> otherConfigurations;
  /// This is absent where nothing names a runtime, as for loose source or netstandard.
  std::optional<Runtime> runtime;
  /// The runtime that the same code runs on once it is published, if that is another: NativeAOT, for `PublishAot`.
  std::optional<Runtime> publishedRuntime;
  /// The major version of the oldest .NET among all of the project's frameworks, which is 0 if one of them is not .NET
  /// 5 or later. It is absent where no project names a framework.
  std::optional<int> oldestDotNet;
  /// These are in the compiler's order. "-" is standard input.
  std::vector<std::string> sourceFiles;
  std::vector<std::string> jsonFiles;
  /// This is set for a program that is an assembly, which then has no other files.
  std::string assemblyFile;
  /// The contents of `assemblyFile`, if it has been opened already.
  std::shared_ptr<const metadata::Image> image;
  /// The `#if` symbols that are defined besides those of the framework.
  csharp::Symbols symbols;
  /// The symbols of a project's own framework. For netstandard2.0 or net472 they differ from those of the runtime.
  std::optional<csharp::Symbols> frameworkSymbols;
  /// In a Unity project, these symbols are defined whenever `kUnityEditorSymbol` is.
  csharp::Symbols editorSymbols;
  /// In a Unity project, this has the editor's version, and the symbols that go with each platform.
  std::shared_ptr<const UnityPlayer> unity;
  csharp::ProgramOptions options;
  /// Says what the real build adds to the source, and where it puts the result. Only a project has one.
  std::shared_ptr<BuildRecipe> recipe;
  /// The indexes of the programs that this build can see, directly or indirectly.
  std::vector<std::size_t> references;
  /// The shared frameworks that it runs on besides .NET itself, as FrameworkReference names them.
  std::vector<std::string> sharedFrameworks;
  /// The folders that hold NuGet's packages for it, if it is a project.
  std::vector<std::string> packageFolders;
  /// No restore has chosen between the versions of a package that this project and those that it refers to ask for.
  bool awaitsRestore = false;
  /// The warnings about references that could not be found. They are shown only once a name does not resolve.
  std::vector<MissingReference> missingReferences;
  /// The targets that the build does not rule out, and the settings that rule out the rest, such as "net8.0-windows".
  /// One beyond the usual targets is here only if the project names it.
  std::vector<Target> targets{kUsualTargets.begin(), kUsualTargets.end()};
  std::vector<std::string> targetsReasons;
  /// Where the builds for one runtime differ by system or processor, this lists the targets that this one is for.
  std::vector<Target> variantFor;
};

/// One unit of name binding: a project, an assembly, or all the loose files.
struct Program {
  /// The path of the project, assembly or folder. It is empty for loose files.
  std::string path;
  /// This is false for a program that is only referred to, whose types are not shown or checked.
  bool isReported = true;
  /// There is always at least one.
  std::vector<Build> builds;
  /// Says what named the runtimes, as in "MyApp.csproj" or "a Unity project".
  std::string runtimeReason;
  /// The warnings about what could not be evaluated.
  std::vector<Diagnostic> diagnostics;
};

struct Programs {
  std::vector<Program> programs;
  /// The project files that were read, which the diagnostics point into.
  std::vector<std::unique_ptr<SourceFile>> projectFiles;
};

/// What the user names, before any of it is read.
struct Inputs {
  std::vector<std::string> paths;
  /// Every reported program can see the programs of these paths.
  std::vector<std::string> references;
  /// The MSBuild properties that are set from outside, by their names in lower case.
  std::map<std::string, std::string> properties;
  /// Source files are read by themselves, even where a project compiles them.
  bool keepsFilesLoose = false;

  auto operator<=>(const Inputs&) const = default;
};

/// Throws InputError for a path that is missing, of no known kind, or malformed.
Programs findPrograms(const io::FileSystem& files, const Inputs& inputs);

/// Gives the build that names `runtime`, or else the one that is nearest to it.
const Build& buildFor(const Program& program, Runtime runtime);

/// Gives the build for the platform's runtime, in the variant for its target.
const Build& buildFor(const Program& program, Platform platform);

}  // namespace clrlayout::project
