#include "layout/project/unity/unity.h"

#include <algorithm>

#include "layout/project/unity/unity_player.h"
#include "layout/project/unity/unity_symbols.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// The loose files that are in one assembly.
struct ScriptGroup {
  const UnityAssembly* assembly = nullptr;
  std::vector<std::string> files;
  std::size_t program = 0;
};

/// Groups the loose files by assembly. Assembly-CSharp comes first, and also takes what is not Unity's: standard input,
/// JSON, and files from elsewhere.
std::vector<ScriptGroup> groupScripts(FileTree& tree, UnityAssemblies& assemblies, const std::string& root,
                                      const Build& loose) {
  std::vector<ScriptGroup> groups{{.assembly = &assemblies.of(root)}};
  for (const std::string& file : loose.sourceFiles) {
    const UnityAssembly* assembly =
        file == "-" ? groups.front().assembly : &assemblies.of(parentOf(tree.absolute(file)));
    auto group = std::ranges::find(groups, assembly, &ScriptGroup::assembly);
    if (group == groups.end()) group = groups.insert(group, {.assembly = assembly});
    group->files.push_back(file);
  }
  if (groups.size() > 1 && groups.front().files.empty() && loose.jsonFiles.empty()) groups.erase(groups.begin());
  return groups;
}

/// Adds the project's other scripts to those that were named, since they may declare the types that these use.
void addOtherScripts(ProjectFiles& files, const std::string& root, std::vector<std::string>& scripts) {
  FileTree& tree = files.tree;
  std::unordered_set<std::string> named;
  for (const std::string& script : scripts) named.insert(tree.absolute(script));
  const auto isSeen = [](std::string_view path) { return !isHiddenFromUnity(fileNameOf(path)); };
  const auto isScript = [&](std::string_view path) { return extensionOf(path) == ".cs" && isSeen(path); };
  std::vector<std::string> others;
  for (const std::string& folder : {childPath(root, "Assets"), childPath(root, "Packages")}) {
    if (tree.isFolder(folder)) std::ranges::move(tree.walk(folder, isSeen, isScript), std::back_inserter(others));
  }
  std::erase_if(others, [&](const std::string& path) { return named.contains(path) || tree.isIrregular(path); });
  if (others.empty()) return;
  // A script may have been named through a link.
  std::unordered_set<std::string> identities;
  for (const std::string& script : named) identities.insert(tree.identityOf(script));
  tree.removeRepeats(others, identities);
  for (const std::string& path : others) scripts.push_back(files.shown(path));
}

/// Reads the projects that Unity wrote at its root, and gives their programs by the names of their assemblies.
std::map<std::string, std::size_t> readGeneratedProjects(ProgramSet& set, const std::string& root) {
  std::map<std::string, std::size_t> projects;
  for (const std::string& path : set.files.tree.walk(
           root, [](std::string_view /*folder*/) { return false; },
           [](std::string_view file) { return extensionOf(file) == ".csproj"; })) {
    projects[std::string(stemOf(path))] = set.addProject(path);
  }
  return projects;
}

/// Gives a build of loose scripts the symbols and references of the project that Unity generated for their assembly.
void copyGeneratedProject(ProgramSet& set, std::size_t project, Build& build) {
  const Build& generated = set.programs[project].builds.front();
  build.unity = generated.unity;
  build.symbols = generated.symbols;
  build.symbols.insert(generated.editorSymbols.begin(), generated.editorSymbols.end());
  build.frameworkSymbols = generated.frameworkSymbols;
  build.missingReferences = generated.missingReferences;

  // The project's other files may declare types that these use.
  FileTree& tree = set.files.tree;
  std::unordered_set<std::string> own;
  for (const std::string& file : build.sourceFiles) own.insert(tree.identityOf(file));
  const auto isOwn = [&](const std::string& file) { return own.contains(tree.identityOf(tree.absolute(file))); };
  if (!std::ranges::all_of(generated.sourceFiles, isOwn)) build.references.push_back(project);
  build.references.insert(build.references.end(), generated.references.begin(), generated.references.end());
}

Diagnostic noGeneratedProjects() {
  return {
      .code = Code::ProjectNotEvaluated,
      .severity = Severity::Warning,
      .message = "Unity has not generated the .csproj files that say where the engine's assemblies are",
      .fix = {"choose Assets > Open C# Project in Unity, or add --reference UNITY/Editor/Data/Managed/UnityEngine"}};
}

/// The settings are read once for all the programs of a project.
std::shared_ptr<const UnityPlayer> playerOf(ProgramSet& set, const std::string& root) {
  for (const Program& program : set.programs) {
    const std::shared_ptr<const UnityPlayer> known = program.builds.empty() ? nullptr : program.builds.front().unity;
    if (known && known->root() == root) return known;
  }
  return std::make_shared<const UnityPlayer>(set.files, root);
}

bool isBuiltForEditor(const Program& program) {
  const Build& build = program.builds.front();
  return !build.editorSymbols.empty() && build.symbols.contains(kUnityEditorSymbol);
}

/// Gives each assembly its scripts, references and symbols.
void fillBuilds(ProgramSet& set, std::vector<ScriptGroup>& groups, const std::map<std::string, std::size_t>& generated,
                const std::string& root) {
  for (ScriptGroup& group : groups) {
    const UnityAssembly& assembly = *group.assembly;
    Build& build = set.programs[group.program].builds.front();
    build.sourceFiles = std::move(group.files);
    auto project = generated.find(assembly.name);
    if (project == generated.end()) {
      for (const ScriptGroup& other : groups) {
        if (assembly.sees(*other.assembly)) build.references.push_back(other.program);
      }
      // For an assembly that is newer than the projects, the main one still says where the engine is.
      project = generated.find(std::string(kMainUnityAssembly));
    }
    if (project != generated.end()) {
      copyGeneratedProject(set, project->second, build);
    } else {
      deriveUnitySymbols(build);
      build.missingReferences.push_back(
          {.kind = MissingReference::Kind::UnityEngine, .warning = noGeneratedProjects()});
    }
    finishUnitySymbols(set.files, root, assembly, build);
  }
}

}  // namespace

std::optional<std::string> findUnityRoot(FileTree& tree, std::string_view folder) {
  const std::optional<std::string> marker = tree.findAbove(folder, "ProjectSettings/ProjectVersion.txt");
  return marker ? std::optional<std::string>(parentOf(parentOf(*marker))) : std::nullopt;
}

bool isIgnoredByUnity(FileTree& tree, std::string_view path) {
  const std::string_view name = fileNameOf(path);
  const bool isCache = name == "Library" || name == "Temp";
  if (!isCache && !isHiddenFromUnity(name)) return false;
  const std::string parent = tree.absolute(parentOf(path));
  const std::optional<std::string> root = findUnityRoot(tree, parent);
  return root && (!isCache || parent == *root);
}

void runOnUnity(ProgramSet& set, std::size_t index, const std::string& root) {
  const std::shared_ptr<const UnityPlayer> player = playerOf(set, root);
  Program& program = set.programs[index];
  const std::optional<Runtime> kept = buildFor(program, Runtime::Mono).runtime;
  std::erase_if(program.builds, [&](const Build& build) { return build.runtime != kept; });
  for (Build& build : program.builds) {
    build.runtime = Runtime::Mono;
    build.publishedRuntime.reset();
    build.unity = player;
  }
  program.runtimeReason = "a Unity project";
}

void adoptGeneratedProject(ProgramSet& set, std::size_t index, const std::string& root) {
  UnityAssemblies assemblies(set.files, root);
  Program& program = set.programs[index];
  for (Build& build : program.builds) {
    const auto player = std::make_shared<UnityPlayer>(*build.unity);
    player->absorb(build.symbols);
    build.unity = player;
    const std::string script = build.sourceFiles.empty() ? root : set.files.tree.absolute(build.sourceFiles.front());
    finishUnitySymbols(set.files, root, assemblies.of(parentOf(script)), build);
  }
  std::ranges::move(assemblies.diagnostics, std::back_inserter(program.diagnostics));
}

std::vector<std::size_t> adoptUnityScripts(ProgramSet& set, std::size_t loose, const std::string& root) {
  const std::map<std::string, std::size_t> generated = readGeneratedProjects(set, root);
  runOnUnity(set, loose, root);
  UnityAssemblies assemblies(set.files, root);
  std::vector<std::string>& scripts = set.programs[loose].builds.front().sourceFiles;
  const std::set<std::string, std::less<>> named(scripts.begin(), scripts.end());
  if (generated.empty() && set.programs[loose].isReported) addOtherScripts(set.files, root, scripts);
  std::vector<ScriptGroup> groups = groupScripts(set.files.tree, assemblies, root, set.programs[loose].builds.front());
  const auto isNamed = [&](const std::string& file) { return named.contains(file); };
  const bool hasJson = !set.programs[loose].builds.front().jsonFiles.empty();
  const auto isAskedFor = [&](const ScriptGroup& group) {
    return std::ranges::any_of(group.files, isNamed) || (&group == groups.data() && (hasJson || named.empty()));
  };
  // The loose program is the one that the caller knows, so it goes to an assembly that was asked for.
  const auto first = std::ranges::find_if(groups, isAskedFor);
  std::rotate(groups.begin(), first, first + 1);
  const bool isOneAskedFor = std::ranges::count_if(groups, isAskedFor) == 1;

  Program blank{.isReported = set.programs[loose].isReported,
                .builds = {{.runtime = Runtime::Mono, .options = {.isLooseSource = true}}},
                .runtimeReason = set.programs[loose].runtimeReason};
  blank.builds.front().unity = set.programs[loose].builds.front().unity;
  std::ranges::remove_copy(set.programs[loose].builds.front().references,
                           std::back_inserter(blank.builds.front().references), loose);
  std::vector<std::size_t> added;
  for (ScriptGroup& group : groups) {
    group.program = &group == groups.data() ? loose : added.emplace_back(set.programs.size());
    if (group.program != loose) set.programs.push_back(blank);
    const UnityAssembly& assembly = *group.assembly;
    if (!isAskedFor(group)) {
      set.programs[group.program].isReported = false;
      added.pop_back();
    } else if (!std::ranges::all_of(group.files, isNamed)) {
      set.programs[group.program].builds.front().options.namedFiles = named;
    }
    if (isAskedFor(group) && (isOneAskedFor || assembly.name == kMainUnityAssembly)) continue;
    set.programs[group.program].path =
        assembly.definition.empty() ? assembly.name : set.files.shown(assembly.definition);
  }

  fillBuilds(set, groups, generated, root);
  std::ranges::move(assemblies.diagnostics, std::back_inserter(set.programs[loose].diagnostics));
  return added;
}

void referToEditorBuilds(std::vector<Program>& programs) {
  std::map<std::size_t, std::size_t> editorCopies;
  const auto editorCopyOf = [&](std::size_t index) {
    if (programs[index].builds.front().editorSymbols.empty() || isBuiltForEditor(programs[index])) return index;
    const auto [entry, isNew] = editorCopies.try_emplace(index, programs.size());
    if (isNew) {
      Program copy{.path = programs[index].path, .isReported = false, .builds = programs[index].builds};
      for (Build& build : copy.builds) build.symbols.insert(kUnityEditorSymbol);
      programs.push_back(std::move(copy));
    }
    return entry->second;
  };
  // Each copy is appended to the list, so this loop reaches it too and redirects its references in turn.
  for (std::size_t next = 0; next < programs.size();) {
    const std::size_t index = next++;
    if (!isBuiltForEditor(programs[index])) continue;
    std::vector<Build> builds = programs[index].builds;
    for (Build& build : builds) std::ranges::transform(build.references, build.references.begin(), editorCopyOf);
    programs[index].builds = std::move(builds);
  }
}

}  // namespace clrlayout::project
