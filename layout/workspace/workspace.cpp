#include "layout/workspace/workspace.h"

#include <fmt/format.h>

#include <numeric>
#include <set>
#include <unordered_set>

#include "layout/workspace/findings.h"
#include "layout/workspace/lists.h"
#include "layout/workspace/selection.h"

namespace clrlayout {
namespace {

/// A program without files, in which only the framework and the references are found.
project::Programs frameworkAlone(const Request& request) {
  project::Programs found = project::findPrograms({}, request.references);
  project::Build build;
  build.references.resize(found.programs.size());
  std::iota(build.references.begin(), build.references.end(), 0);
  found.programs.push_back({.builds = {std::move(build)}});
  return found;
}

bool namesRuntime(const project::Program& program) {
  return program.isReported &&
         std::ranges::any_of(program.builds, [](const project::Build& build) { return build.runtime.has_value(); });
}

/// Whether the marshaled layout holds a generic struct over a reference, which another instantiation may share.
bool mayShareNativeLayout(const TypeLayout& type, std::unordered_set<const TypeLayout*>& seen) {
  const Layout* native = type.nativeLayout();
  if (native == nullptr || !seen.insert(&type).second) return false;
  if (type.hasReferences && !type.type->arguments.empty()) return true;
  return std::ranges::any_of(native->fields, [&](const FieldLayout& field) {
    return field.nested != nullptr && mayShareNativeLayout(*field.nested, seen);
  });
}

std::vector<std::string> describeVectorWidths(std::span<const TypeEntry> types, std::span<const ProgramView> programs) {
  std::map<Bytes, std::vector<Platform>> byWidth;
  for (const TypeEntry& entry : types) {
    for (const TypeLayout* type : entry.layouts) {
      if (!type->dependsOnVectorWidth) continue;
      const auto view = std::ranges::find(programs, type->platform, &ProgramView::platform);
      if (view != programs.end()) addOnce(byWidth[view->engine->vectorWidth()], type->platform);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(byWidth.size());
  for (const auto& [width, platforms] : byWidth) {
    notes.push_back(fmt::format("Vector<T> depends on the processor: {} bytes assumed for {} (--vector-width sets it).",
                                width, describePlatforms(platforms)));
  }
  return notes;
}

}  // namespace

class Workspace::State {
 public:
  State(Request given, project::Programs found)
      : request(std::move(given)),
        platforms(request),
        programs(request, std::move(found)),
        selection(programs, platforms) {}

  /// With no path, a type that the framework resolves needs none, and anything else reads the current folder.
  static std::unique_ptr<State> open(Request request) {
    // A wrong platform is refused before any input is read.
    static_cast<void>(PlatformChoice(request));
    if (request.paths.empty() && !request.types.empty()) {
      auto state = std::make_unique<State>(request, frameworkAlone(request));
      const auto isFound = [&](const std::string& name) {
        return !state->selection.find(TypeQuery(name)).types.empty();
      };
      if (std::ranges::all_of(request.types, isFound)) return state;
    }
    if (request.paths.empty()) request.paths = {"."};
    project::Programs found = project::findPrograms(request.paths, request.references);
    // Beside a project that names its runtime, the default stays what it was when the baseline was written.
    if (std::ranges::any_of(found.programs, namesRuntime)) request.fallbackRuntimes.clear();
    return std::make_unique<State>(std::move(request), std::move(found));
  }

  std::vector<TypeEntry> requestedTypes() {
    std::vector<TypeEntry> chosen = request.types.empty() ? selection.all() : namedTypes();
    if (chosen.empty()) {
      failToFind("no types were found in " + describePaths(),
                 "Enums, interfaces, delegates and generic types are laid out only when --type names them.");
    }
    settle(chosen);
    return chosen;
  }

  void settle(std::span<const TypeEntry> chosen) {
    std::unordered_set<const TypeLayout*> seen;
    const auto needsAll = [&](const TypeEntry& entry) { return mayShareNativeLayout(*entry.layouts.front(), seen); };
    if (!request.types.empty() && std::ranges::any_of(chosen, needsAll)) selection.all();
    std::vector<Engine*> engines;
    for (const ProgramView& view : selection.views()) addOnce(engines, view.engine);
    for (Engine* engine : engines) engine->settleSharedNativeLayouts();
  }

  Request request;
  PlatformChoice platforms;
  BoundPrograms programs;
  Selection selection;
  /// A note for each named type that some platforms lack.
  std::vector<std::string> absences;

 private:
  std::vector<TypeEntry> namedTypes() {
    std::vector<TypeEntry> chosen;
    std::set<std::pair<std::string, std::string>> seen;
    for (const std::string& name : request.types) {
      Selection::Found found = selection.find(TypeQuery(name));
      if (found.types.empty()) failToFind(found.whyNot, describeSearch());
      if (!found.absentOn.empty()) {
        absences.push_back(fmt::format("{} does not exist for {}.", name, describePlatforms(found.absentOn)));
      }
      for (TypeEntry& entry : found.types) {
        if (seen.emplace(entry.title, entry.program).second) chosen.push_back(std::move(entry));
      }
    }
    return chosen;
  }

  /// What is not found may be behind a syntax error, which then says more than `advice`.
  [[noreturn]] void failToFind(const std::string& message, std::string_view advice) const {
    for (const ProgramView& view : selection.views()) {
      for (Module* module : view.modules) {
        for (const Diagnostic& diagnostic : module->diagnostics()) {
          if (diagnostic.code != codes::kSyntaxError) continue;
          throw InputError(fmt::format("{}\nPerhaps because of that, {}", diagnostic.message, message),
                           diagnostic.location);
        }
      }
    }
    throw InputError(fmt::format("{}\n{}", message, advice));
  }

  std::string describeSearch() const {
    std::vector<std::string_view> runtimes;
    for (const ProgramView& view : selection.views()) addOnce(runtimes, nameOf(view.platform.runtime));
    return fmt::format("Searched {} and the framework of {}.", describePaths(), fmt::join(runtimes, ", "));
  }

  std::string describePaths() const {
    return request.paths.size() == 1 ? fmt::format("'{}'", request.paths.front()) : "the inputs";
  }
};

Workspace::Workspace(Request request) : state_(State::open(std::move(request))) {
  types = state_->requestedTypes();
  programs = state_->selection.views();
  for (const TypeEntry& entry : types) {
    for (const TypeLayout* layout : entry.layouts) addOnce(platforms, layout->platform);
  }
  platformNotes = state_->platforms.notes(platforms);
  std::ranges::copy(state_->absences, std::back_inserter(platformNotes));
  std::ranges::move(describeVectorWidths(types, programs), std::back_inserter(platformNotes));

  DiagnosticSet found;
  for (const project::Program& program : state_->programs.found.programs) {
    for (const Diagnostic& diagnostic : program.diagnostics) found.add(diagnostic);
  }
  addMissingReferences(found, types, programs, state_->programs.found);
  addFindings(found, types, programs, state_->request.types.empty() ? Concern::AllTypes : Concern::NamedTypesOnly);
  diagnostics = found.sorted(platforms);
}

Workspace::~Workspace() = default;

bool Workspace::hasErrors() const {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::vector<TypeEntry> Workspace::find(const std::string& nameOrGlob) {
  return state_->selection.find(TypeQuery(nameOrGlob)).types;
}

TypeTable& Workspace::typeTable() {
  return state_->programs.types;
}

std::vector<const SourceFile*> Workspace::sourceFiles() const {
  std::set<std::string> paths;
  for (const ProgramView& view : programs) {
    for (const project::Program& program : state_->programs.found.programs) {
      if (!program.isReported || program.path != view.path) continue;
      const project::Build& build = project::buildFor(program, view.platform);
      paths.insert(build.sourceFiles.begin(), build.sourceFiles.end());
    }
  }
  std::vector<const SourceFile*> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(&state_->programs.files.text(path));
  return files;
}

std::vector<std::string> Workspace::inputPaths() const {
  std::vector<std::string> paths = state_->programs.files.paths();
  for (const auto& file : state_->programs.found.projectFiles) paths.push_back(file->path);
  return paths;
}

}  // namespace clrlayout
