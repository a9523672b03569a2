#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layout/engine/engine.h"
#include "layout/model/module.h"
#include "layout/workspace/request.h"

namespace clrlayout {

/// A reported program, bound for one platform.
struct ProgramView {
  /// The project or assembly; empty for loose files.
  std::string path;
  Platform platform;
  /// Its C#, its JSON declarations, or the assembly.
  std::vector<Module*> modules;
  Engine* engine = nullptr;
};

/// One type on every platform that it exists on.
struct TypeEntry {
  /// As in JSON: the name that reflection gives.
  std::string name;
  /// As a heading shows it.
  std::string title;
  /// The project or assembly, where two of them declare this name.
  std::string program;
  /// Never empty. The same type has a different TypeDecl for each runtime.
  std::vector<const TypeLayout*> layouts;
};

/// The platforms on which a type has one and the same layout, and that layout.
struct LayoutGroup {
  const TypeLayout* layout = nullptr;
  std::vector<Platform> platforms;
};

enum class HeapSizes : std::uint8_t { Ignore, Compare };

std::vector<LayoutGroup> groupEqualLayouts(const TypeEntry& entry, HeapSizes heapSizes);

/// The inputs of a request, read and laid out. It owns all that its results point to.
class Workspace {
 public:
  /// Throws InputError where the work cannot be done, and when it finds no types.
  explicit Workspace(Request request);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// The types asked for, or else every non-generic struct and non-static class, in declaration order.
  std::vector<TypeEntry> types;
  /// From reading and laying out `types`: each finding once, with its platforms.
  std::vector<Diagnostic> diagnostics;
  std::vector<Platform> platforms;
  /// Why these platforms, where they were inferred, and which of them are derived: a line each.
  std::vector<std::string> platformNotes;
  std::vector<ProgramView> programs;

  /// Some diagnostic is an error.
  bool hasErrors() const;

  /// The types that a name or glob means, as for `--type`, but none where it matches nothing.
  std::vector<TypeEntry> find(const std::string& nameOrGlob);

  TypeTable& typeTable();
  /// The C# files of the reported programs.
  std::vector<const SourceFile*> sourceFiles() const;
  /// Every file that was read.
  std::vector<std::string> inputPaths() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace clrlayout
