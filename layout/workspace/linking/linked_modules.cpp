#include "layout/workspace/linking/linked_modules.h"

#include <utility>

#include "layout/json/declarations.h"
#include "layout/project/enclosing_project.h"
#include "layout/project/unity/unity_player.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "layout/workspace/linking/shared_framework_use.h"

namespace clrlayout {

LinkedModules::LinkedModules(const Context& context, Platform platform, Module& framework, csharp::Symbols symbols)
    : context_(context), platform_(platform), framework_(framework), symbols_(std::move(symbols)) {}

const project::Build& LinkedModules::buildOf(std::size_t program) const {
  return project::buildFor(context_.programs.programs[program], platform_);
}

const project::Build* LinkedModules::findBuildOf(const Module& module) const {
  const auto found = std::ranges::find_if(byProgram_, [&](const auto& each) { return contains(each.second, &module); });
  return found != byProgram_.end() ? &buildOf(found->first) : nullptr;
}

const std::vector<Module*>& LinkedModules::modulesOf(std::size_t program) {
  std::vector<std::size_t> made;
  for (std::vector<std::size_t> pending{program}; !pending.empty();) {
    const std::size_t next = pending.back();
    pending.pop_back();
    if (byProgram_.contains(next)) continue;
    const project::Build& build = buildOf(next);
    byProgram_[next] = makeModules(next);
    made.push_back(next);
    pending.insert(pending.end(), build.references.begin(), build.references.end());
  }
  for (const std::size_t each : made) link(each);

  // A package's assembly has no list of references of its own here, yet its base classes may be in another package.
  // So it gets to see what the first program that uses it sees. Programs come in the order of the inputs.
  const std::vector<Module*>& own = byProgram_[program];
  for (const std::size_t each : made) {
    if (context_.programs.programs[each].isReported || buildOf(each).assemblyFile.empty() || own.empty()) continue;
    for (Module* module : byProgram_[each]) module->link(own.front()->references(), framework_);
  }
  return own;
}

void LinkedModules::link(std::size_t program) {
  std::vector<Module*> visible = byProgram_[program];
  for (const std::size_t reference : buildOf(program).references) {
    for (Module* module : byProgram_[reference]) addOnce(visible, module);
  }
  if (buildOf(program).assemblyFile.empty()) addSharedFrameworks(program, visible);
  for (Module* module : byProgram_[program]) module->link(visible, framework_);
}

void LinkedModules::addSharedFrameworks(std::size_t program, std::vector<Module*>& visible) {
  const project::Programs& found = context_.programs;
  const std::vector<SharedFrameworkUse> uses =
      sharedFrameworksOf(found.programs[program], found, platform_, context_.installed.frameworks);
  if (uses.empty()) return;
  std::map<std::string, std::string> chosen;
  for (const std::size_t reference : buildOf(program).references) {
    const std::string& path = buildOf(reference).assemblyFile;
    chosen.try_emplace(toLower(fileNameOf(path)), path);
  }
  const auto versionOf = [&](const std::string& path) {
    return metadata::traitsOf(*context_.files.image(path)).version;
  };
  std::vector<Module*> added;
  for (const SharedFrameworkUse& use : uses) {
    if (use.installed == nullptr) continue;
    for (const auto& [name, path] : use.installed->assemblies) {
      if (const auto [rival, isNew] = chosen.try_emplace(name, path); !isNew) {
        if (versionOf(rival->second) >= versionOf(path)) continue;
        std::erase(visible, assemblyAt(std::exchange(rival->second, path)));
      }
      added.push_back(assemblyAt(path));
    }
  }
  visible.insert(visible.end(), added.begin(), added.end());
  for (Module* module : added) {
    if (module->framework() == nullptr) module->link(visible, framework_);
  }
}

std::vector<Module*> LinkedModules::makeModules(std::size_t program) {
  const project::Build& build = buildOf(program);
  if (build.image) context_.files.adopt(build.assemblyFile, build.image);
  if (!build.assemblyFile.empty()) return {assemblyAt(build.assemblyFile)};
  std::vector<Module*> modules;
  if (!build.sourceFiles.empty() || build.recipe) modules = makeCSharp(program);
  if (!build.jsonFiles.empty()) {
    std::vector<const SourceFile*> files;
    files.reserve(build.jsonFiles.size());
    for (const std::string& path : build.jsonFiles) files.push_back(&context_.files.text(path));
    modules.push_back(owned_.emplace_back(json::makeDeclarations(std::move(files), context_.types)).get());
  }
  return modules;
}

std::vector<Module*> LinkedModules::makeCSharp(std::size_t program) {
  const project::Build& build = buildOf(program);
  // Under `--runtime net6.0`, a net8.0 project loses NET8_0_OR_GREATER. What it only refers to stays as it is built.
  // NativeAOT and IL2CPP take the code as it is compiled for the runtime whose libraries they share.
  const auto librariesOf = [](Runtime runtime) { return std::pair(infoOf(runtime).library, dotNetVersionOf(runtime)); };
  // Unity compiles scripts against the same libraries for both its back ends.
  const bool isOnUnity = build.unity && infoOf(platform_.runtime).library == ClassLibrary::ClassicMono;
  const bool isRetargeted = context_.retargets && context_.programs.programs[program].isReported && !isOnUnity &&
                            librariesOf(build.runtime.value_or(platform_.runtime)) != librariesOf(platform_.runtime);
  csharp::Symbols symbols =
      build.frameworkSymbols && !isRetargeted ? *build.frameworkSymbols : csharp::impliedSymbols(platform_.runtime);
  symbols.insert(build.symbols.begin(), build.symbols.end());
  symbols.insert(symbols_.begin(), symbols_.end());
  csharp::ProgramOptions options = build.options;
  // A project of the SDK that only lies in a Unity project's folder has no editor's symbols, and none of the player's.
  if (build.unity && !build.editorSymbols.empty()) build.unity->addSymbols(platform_, symbols, options.knownSymbols);
  // Unity scripts are read as the player compiles them, unless the user defines UNITY_EDITOR.
  if (symbols.contains(project::kUnityEditorSymbol)) {
    symbols.insert(build.editorSymbols.begin(), build.editorSymbols.end());
  } else if (!build.editorSymbols.empty()) {
    options.knownSymbols.insert(build.editorSymbols.begin(), build.editorSymbols.end());
    options.knownSymbols.insert({"UNITY_EDITOR_64", "UNITY_EDITOR_WIN", "UNITY_EDITOR_OSX", "UNITY_EDITOR_LINUX"});
  }
  if (options.isLooseSource) {
    options.languageVersion = csharp::defaultLanguageVersion(platform_.runtime);
    options.hasImplicitUsings = [this, &build] {
      return project::projectsImportSystem(context_.files.fileSystem(), build.sourceFiles);
    };
  }
  options.knownSymbols.insert(context_.knownSymbols.begin(), context_.knownSymbols.end());
  for (csharp::Alternative& each : options.unevaluated) {
    for (const std::string& symbol : symbols_) each.symbols.erase(symbol);
  }
  options.symbols = symbols;
  const auto compile = [&](built::ProjectBuild::Trees trees) {
    return owned_.emplace_back(csharp::makeProgram(std::move(trees), std::move(options), context_.types)).get();
  };
  if (!build.recipe) return {compile(context_.files.parse(build.sourceFiles, symbols))};

  built::BuildQuestion question{context_.programs, build, platform_, std::move(symbols), symbols_, isRetargeted};
  built::ProjectBuild& left = builds_.try_emplace(program, context_.files, std::move(question)).first->second;
  Module* source = compile(left.takeTrees(options));
  const std::string assembly = left.currentAssembly();
  if (assembly.empty()) return {source};
  const auto findNeighbour = [this, assembly](std::string_view name) { return neighbourOf(assembly, name); };
  Module& rest = left.addAssembly(*source, findNeighbour, hostOf(assembly), context_.types);
  builtAssemblies_[assembly] = &rest;
  return {source, &rest};
}

void LinkedModules::addUsedBuilds(std::vector<UsedBuild>& used) const {
  for (const auto& [program, build] : builds_) {
    if (const std::optional<UsedBuild> use = build.use()) addOnce(used, *use);
  }
}

metadata::Host LinkedModules::hostOf(const std::string& assembly) {
  const std::optional<int> version = dotNetVersionOf(platform_.runtime);
  return {version, [this, assembly, version](std::string_view name) {
            const std::string found = context_.installed.find(assembly, name, version);
            return found.empty() ? nullptr : reachedFrom(assembly, found);
          }};
}

Module* LinkedModules::assemblyAt(const std::string& path) {
  Module*& module = assemblies_[resolvePath(context_.files.fileSystem().currentFolder(), path)];
  if (module == nullptr) {
    const auto findNeighbour = [this, path](std::string_view name) { return neighbourOf(path, name); };
    owned_.push_back(metadata::makeAssembly(context_.files.image(path), findNeighbour, context_.types, hostOf(path)));
    module = owned_.back().get();
  }
  return module;
}

Module* LinkedModules::reachedFrom(const std::string& referrer, const std::string& path) {
  Module* module = assemblyAt(path);
  const Module* user = builtAssemblies_.contains(referrer) ? builtAssemblies_.at(referrer) : assemblyAt(referrer);
  if (module->framework() == nullptr) module->link(user->references(), framework_);
  context_.installed.shareSurroundings(referrer, path);
  return module;
}

Module* LinkedModules::neighbourOf(const std::string& path, std::string_view assemblyName) {
  // The name comes from the input, and must not lead out of the folder.
  if (assemblyName.find_first_of("/\\:") != std::string_view::npos) return nullptr;
  for (const char* extension : {".dll", ".exe"}) {
    const std::string candidate = childPath(parentOf(path), std::string(assemblyName) + extension);
    if (context_.files.fileSystem().isFile(candidate)) return reachedFrom(path, candidate);
  }
  return nullptr;
}

}  // namespace clrlayout
