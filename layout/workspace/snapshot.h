#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layout/engine/engine.h"
#include "layout/model/module.h"
#include "layout/workspace/request.h"
#include "layout/workspace/store.h"

namespace clrlayout {

/// A reported program as one platform sees it. A program is a project, an assembly, or all the loose files together.
/// It is reported if the user named it as an input, and not only as a reference.
struct ProgramView {
  /// The path of the project or assembly. It is empty for loose files.
  std::string path;
  Platform platform;
  /// The program's own types: a module for its C# and one for its JSON declarations, or one for the assembly.
  std::vector<Module*> modules;
  Engine* engine = nullptr;
  /// As in project::Build. It limits what a suggested edit may use.
  std::optional<int> oldestDotNet;
};

/// What `dotnet build` has left behind of a project, if the answers draw on it.
struct UsedBuild {
  std::string project;
  std::string assembly;
  /// Says what has changed since. If this is not empty, the build is used only for types that the change cannot reach.
  std::string change;

  bool operator==(const UsedBuild&) const = default;
};

/// One type on every platform that it exists on.
struct TypeEntry {
  /// The name that reflection gives, and that JSON output has: "Demo.Pair`1[System.Int32]".
  std::string name;
  /// The name that a heading shows: "Demo.Pair<int>".
  std::string title;
  /// The path of its project or assembly. It is set only where two of them declare this name.
  std::string program;
  /// There is one for each platform, and at least one. Each runtime reads the source with its own `#if` symbols, so
  /// layouts for different runtimes have different TypeDecls.
  std::vector<const TypeLayout*> layouts;
};

/// What a name or glob turned out to mean.
struct TypeSearch {
  std::vector<TypeEntry> types;
  /// Says why `types` is empty.
  std::string whyNot;
  /// The full name of the type outside the inputs that a short name was not allowed to mean, if that is why.
  std::string outsideType;
  /// The platforms that lack a type which others have.
  std::vector<Platform> absentOn;
};

/// The platforms on which a type has one and the same layout, and that layout.
struct LayoutGroup {
  const TypeLayout* layout = nullptr;
  std::vector<Platform> platforms;
};

enum class HeapSizes : std::uint8_t { Ignore, Compare };

/// Sorts a type's platforms into groups with equal layouts, so that a report shows each layout once.
std::vector<LayoutGroup> groupEqualLayouts(const TypeEntry& entry, HeapSizes heapSizes);

/// The answer to one request: its inputs, read and laid out. Every command begins by taking one.
///
///     Store store(io::disk());
///     const Snapshot snapshot(store, {.paths = {"Game.csproj"}, .targets = {"win-x64"}});
///     for (const TypeEntry& entry : snapshot.types()) use(entry.layouts);
///
/// A snapshot is immutable. It keeps alive all that its results point to, whatever happens to the files or the store's
/// copies afterwards. Inside, modules and engines work lazily and remember their results, so one thread at a time uses
/// it. No answer depends on which questions came before. A large assembly is read piece by piece, so a question
/// that needs more of one that has been rebuilt meanwhile throws InputError.
class Snapshot {
 public:
  /// Throws InputError where the work cannot be done, and where a type that the request names is not found. Inputs
  /// that declare no struct or class give a snapshot without types. The store outlives the snapshot.
  Snapshot(Store& store, Request request);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  /// Lists the types that were asked for, or else every non-generic struct and non-static class, in declaration order.
  const std::vector<TypeEntry>& types() const { return types_; }

  /// Lists what went wrong in reading and laying out `types`. Each finding stands once, with its platforms.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  /// Lists the platforms on which some type is laid out, or all the chosen ones if there is no type.
  const std::vector<Platform>& platforms() const { return platforms_; }

  /// Says why these platforms were chosen and which of them are derived, in a line each.
  const std::vector<std::string>& platformNotes() const { return platformNotes_; }

  /// Lists the builds that were used. `platformNotes` names them too.
  const std::vector<UsedBuild>& usedBuilds() const { return usedBuilds_; }

  /// Lists each reported program on each of its platforms.
  const std::vector<ProgramView>& programs() const { return programs_; }

  /// Tells whether some diagnostic is an error.
  bool hasErrors() const;

  /// Throws the InputError that says where no types were found, if there are none. A report about nothing would look
  /// like a clean result.
  void requireTypes() const;

  /// Finds the types that a name or glob means, as `--type` does, but gives none where it matches nothing.
  std::vector<TypeEntry> find(const std::string& nameOrGlob) const;

  /// Does the same, and also says why nothing was found.
  TypeSearch search(const std::string& nameOrGlob, ShortNames shortNames) const;

  /// Lists the C# files of the reported programs.
  std::vector<const SourceFile*> sourceFiles() const;

  /// Lists every file that was read.
  std::vector<std::string> inputPaths() const;

  /// Gives every program that the inputs lead to, reported or not, with its files for each framework.
  const project::Programs& projects() const;

  /// Gives the table that made the snapshot's TypeRefs, for laying out further types.
  TypeTable& typeTable() const;
  Store& store() const { return store_; }

 private:
  class State;
  Store& store_;
  std::unique_ptr<State> state_;
  std::vector<TypeEntry> types_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Platform> platforms_;
  std::vector<std::string> platformNotes_;
  std::vector<UsedBuild> usedBuilds_;
  std::vector<ProgramView> programs_;
};

}  // namespace clrlayout
