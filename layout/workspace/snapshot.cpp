// A snapshot is taken in five steps, each with its own class. Take `show Game.csproj --type Unit --target all`, where
// the project is for net8.0 and refers to Math.csproj.
//
// 1. The Store finds the programs. It evaluates both projects, and gives each its files, symbols and references.
//    Game is a reported program, whose types are listed. Math is only referred to.
// 2. PlatformChoice picks each reported program's platforms: here net8.0 on all eight targets.
// 3. LinkedPrograms parses the files and makes a Module of each program, linked to those that it refers to and to the
//    framework. The eight targets have the same symbols, so they share these modules. Each gets an Engine of its own.
// 4. Selection looks `Unit` up in the modules, and has each engine lay it out. Only now are the fields of Unit, and of
//    the structs in it, read and bound. The eight layouts make one TypeEntry.
// 5. findings.cpp gathers the diagnostics that bear on those entries.
#include "layout/workspace/snapshot.h"

#include <fmt/format.h>

#include <numeric>
#include <set>
#include <unordered_set>

#include "layout/support/lists.h"
#include "layout/workspace/configuration_notes.h"
#include "layout/workspace/findings.h"
#include "layout/workspace/remedy_commands.h"
#include "layout/workspace/selection/selection.h"

namespace clrlayout {
namespace {

/// Makes one reported program without files, in which only the framework and the references can be found.
std::shared_ptr<const project::Programs> frameworkAlone(const Store& store, const Request& request) {
  project::Programs found = project::findPrograms(store.files(), {{}, request.references, request.properties});
  project::Build build;
  build.references.resize(found.programs.size());
  std::iota(build.references.begin(), build.references.end(), 0);
  found.programs.push_back({.builds = {std::move(build)}});
  return std::make_shared<const project::Programs>(std::move(found));
}

bool namesRuntime(const project::Program& program) {
  return program.isReported &&
         std::ranges::any_of(program.builds, [](const project::Build& build) { return build.runtime.has_value(); });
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

/// Gives one line for the builds that are up to date, and one for the others.
std::vector<std::string> describeBuilds(std::span<const UsedBuild> builds) {
  std::vector<std::string> notes;
  for (const bool isCurrent : {true, false}) {
    const auto isMeant = [&](const UsedBuild& build) { return build.change.empty() == isCurrent; };
    const auto first = std::ranges::find_if(builds, isMeant);
    if (first == builds.end()) continue;
    const auto more = std::ranges::count_if(builds, isMeant) - 1;
    const std::string names = first->assembly + (more > 0 ? fmt::format(" and {} more", more) : "");
    notes.push_back(isCurrent
                        ? fmt::format("Build: {}.", names)
                        : fmt::format("Out of date, and not used where that matters: {} ({}).", names, first->change));
  }
  return notes;
}

}  // namespace

/// Holds the steps of the work, which stay alive since the results point into them.
class Snapshot::State {
 public:
  State(Store& store, Request given, std::shared_ptr<const project::Programs> foundPrograms)
      : request(std::move(given)),
        platforms(request),
        found(std::move(foundPrograms)),
        programs(store, request, *found,
                 [this](Platform platform) { return selection.typesInUse(platform, request.types); }),
        selection(programs, platforms) {}

  /// A request without a path reads the current folder, unless the framework has every type that it names. That is why
  /// `size Guid` is quick in any folder.
  static std::unique_ptr<State> open(Store& store, Request request) {
    // A wrong platform is refused before any input is read.
    static_cast<void>(PlatformChoice(request));
    if (request.paths.empty() && !request.types.empty() && request.shortNames == ShortNames::AnyType) {
      auto state = std::make_unique<State>(store, request, frameworkAlone(store, request));
      const auto isFound = [&](const std::string& name) {
        return !state->selection.find(TypeQuery(name), ShortNames::AnyType).types.empty();
      };
      if (std::ranges::all_of(request.types, isFound)) return state;
    }
    if (request.paths.empty()) request.paths = {"."};
    auto found = store.programs({request.paths, request.references, request.properties, request.keepsFilesLoose});
    // A baseline's runtimes serve as the fallback only if no project names one. Otherwise they are that project's, and
    // the loose files beside it were recorded on the default runtime.
    if (std::ranges::any_of(found->programs, namesRuntime)) request.fallbackRuntimes.clear();
    return std::make_unique<State>(store, std::move(request), std::move(found));
  }

  std::vector<TypeEntry> requestedTypes() { return request.types.empty() ? selection.all() : namedTypes(); }

  [[noreturn]] void failForLackOfTypes() const {
    failToFind("no types were found in " + describePaths(),
               "Enums, interfaces, delegates and generic types are laid out only when --type names them.");
  }

  Request request;
  PlatformChoice platforms;
  std::shared_ptr<const project::Programs> found;
  LinkedPrograms programs;
  Selection selection;
  /// Holds a note for each named type that some platforms lack.
  std::vector<std::string> absences;

 private:
  std::vector<TypeEntry> namedTypes() {
    std::vector<TypeEntry> chosen;
    std::set<std::pair<std::string, std::string>> seen;
    for (const std::string& name : request.types) {
      TypeSearch named = selection.find(TypeQuery(name), request.shortNames);
      if (!named.outsideType.empty()) {
        failToFind(named.whyNot, fmt::format("If {} is meant, write its full name.", named.outsideType));
      }
      if (named.types.empty()) failToFind(named.whyNot, describeSearch());
      if (!named.absentOn.empty()) {
        absences.push_back(fmt::format("{} does not exist for {}.", name, describePlatforms(named.absentOn)));
      }
      for (TypeEntry& entry : named.types) {
        if (seen.emplace(entry.title, entry.program).second) chosen.push_back(std::move(entry));
      }
    }
    return chosen;
  }

  /// A syntax error may be why a type is not found. The error is then shown in place of `advice`.
  [[noreturn]] void failToFind(const std::string& message, std::string_view advice) const {
    for (const ProgramView& view : selection.views()) {
      for (Module* module : view.modules) {
        for (const Diagnostic& diagnostic : module->diagnosticsFor({})) {
          if (diagnostic.code != Code::SyntaxError) continue;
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

Snapshot::Snapshot(Store& store, Request request)
    : store_(store),
      state_(State::open(store, std::move(request))),
      types_(state_->requestedTypes()),
      programs_(state_->selection.views()) {
  for (const TypeEntry& entry : types_) {
    for (const TypeLayout* layout : entry.layouts) addOnce(platforms_, layout->platform);
  }
  if (types_.empty()) {
    for (const ProgramView& view : programs_) addOnce(platforms_, view.platform);
  }
  platformNotes_ = state_->platforms.notes(platforms_);
  std::ranges::copy(state_->absences, std::back_inserter(platformNotes_));
  std::ranges::move(describeVectorWidths(types_, programs_), std::back_inserter(platformNotes_));
  std::ranges::move(describeConfigurations(types_, state_->programs), std::back_inserter(platformNotes_));
  usedBuilds_ = state_->programs.usedBuilds();
  std::ranges::move(describeBuilds(usedBuilds_), std::back_inserter(platformNotes_));

  DiagnosticSet found;
  for (const project::Program& program : state_->found->programs) {
    for (const Diagnostic& diagnostic : program.diagnostics) found.add(diagnostic);
  }
  addMissingReferences(found, types_, programs_, *state_->found, state_->programs.installed.frameworks);
  addFindings(found, types_, programs_, state_->request.types.empty() ? Concern::AllTypes : Concern::NamedTypesOnly);
  diagnostics_ = found.sorted(platforms_);
  addRemedyCommands(diagnostics_, *state_->found, state_->request, store.files());
}

Snapshot::~Snapshot() = default;

bool Snapshot::hasErrors() const {
  return std::ranges::any_of(diagnostics_, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

void Snapshot::requireTypes() const {
  if (types_.empty()) state_->failForLackOfTypes();
}

std::vector<TypeEntry> Snapshot::find(const std::string& nameOrGlob) const {
  return search(nameOrGlob, ShortNames::AnyType).types;
}

TypeSearch Snapshot::search(const std::string& nameOrGlob, ShortNames shortNames) const {
  return state_->selection.find(TypeQuery(nameOrGlob), shortNames);
}

const project::Programs& Snapshot::projects() const {
  return *state_->found;
}

TypeTable& Snapshot::typeTable() const {
  return state_->programs.types;
}

std::vector<const SourceFile*> Snapshot::sourceFiles() const {
  std::set<std::string> paths;
  for (const ProgramView& view : programs_) {
    for (const project::Program& program : state_->found->programs) {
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

std::vector<std::string> Snapshot::inputPaths() const {
  std::vector<std::string> paths = state_->programs.files.paths();
  for (const auto& file : state_->found->projectFiles) paths.push_back(file->path);
  return paths;
}

}  // namespace clrlayout
