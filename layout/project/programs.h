#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <tuple>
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

/// A program as it is compiled for one target framework.
struct Build {
  /// Absent where nothing names one: loose source, or netstandard.
  std::optional<Runtime> runtime;
  /// In the compiler's order. "-" is standard input.
  std::vector<std::string> sourceFiles;
  std::vector<std::string> jsonFiles;
  /// Set for a program that is an assembly, which then has no other files.
  std::string assemblyFile;
  /// `assemblyFile`, where it has been opened already.
  std::shared_ptr<const metadata::Image> image;
  /// Beside those that the runtime implies.
  csharp::Symbols symbols;
  /// What a project's own framework implies, which is not what the runtime does for netstandard2.0 or net472.
  std::optional<csharp::Symbols> frameworkSymbols;
  /// In a Unity project, those that come with `kUnityEditorSymbol`.
  csharp::Symbols editorSymbols;
  csharp::ProgramOptions options;
  /// Indexes of the programs that it can see, the indirect ones too.
  std::vector<std::size_t> references;
  /// References that could not be found. They matter only once a name does not resolve.
  std::vector<Diagnostic> missingReferences;
  /// The targets that it does not rule out, and what rules the others out: "net8.0-windows".
  std::vector<Target> targets{kAllTargets.begin(), kAllTargets.end()};
  std::string targetsReason;
  /// Set where builds for one runtime differ by system or processor: the targets that this one is for.
  std::vector<Target> variantFor;
};

/// One unit of name binding: a project, an assembly, or all the loose files.
struct Program {
  /// The project, assembly or folder. Empty for loose files.
  std::string path;
  /// False for one that is only referred to. An unreported assembly is not opened here.
  bool isReported = true;
  /// At least one.
  std::vector<Build> builds;
  /// What named the runtimes: "MyApp.csproj", "a Unity project".
  std::string runtimeReason;
  /// What could not be evaluated, and where a built assembly is the better input.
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

  bool operator<(const Inputs& other) const {
    return std::tie(paths, references, properties) < std::tie(other.paths, other.references, other.properties);
  }
};

/// Throws InputError for a path that is missing, of no known kind, or malformed.
Programs findPrograms(const io::FileSystem& files, const Inputs& inputs);

/// The build that a run for `runtime` uses: the one that names it, else the nearest.
const Build& buildFor(const Program& program, Runtime runtime);

/// The same, and of its variants the one for the target.
const Build& buildFor(const Program& program, Platform platform);

}  // namespace clrlayout::project
