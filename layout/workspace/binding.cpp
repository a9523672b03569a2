#include "layout/workspace/binding.h"

#include "layout/io/files.h"
#include "layout/json/declarations.h"
#include "layout/project/enclosing_project.h"
#include "layout/workspace/lists.h"

namespace clrlayout {

Binding::Binding(const Context& context, Platform platform, Module& framework, csharp::Symbols symbols)
    : context_(context), platform_(platform), framework_(framework), symbols_(std::move(symbols)) {}

const project::Build& Binding::buildOf(std::size_t program) const {
  return project::buildFor(context_.programs.programs[program], platform_);
}

const std::vector<Module*>& Binding::modulesOf(std::size_t program) {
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

  // What is only referred to may need the program's other references: one package's base class is in another.
  const std::vector<Module*>& own = byProgram_[program];
  for (const std::size_t each : made) {
    if (context_.programs.programs[each].isReported || buildOf(each).assemblyFile.empty() || own.empty()) continue;
    for (Module* module : byProgram_[each]) {
      module->references = own.front()->references;
      std::erase(module->references, module);
    }
  }
  return own;
}

void Binding::link(std::size_t program) {
  std::vector<Module*> visible = byProgram_[program];
  for (const std::size_t reference : buildOf(program).references) {
    for (Module* module : byProgram_[reference]) addOnce(visible, module);
  }
  visible.push_back(&framework_);
  for (Module* module : byProgram_[program]) {
    module->references = visible;
    std::erase(module->references, module);
  }
}

std::vector<Module*> Binding::makeModules(std::size_t program) {
  const project::Build& build = buildOf(program);
  if (build.image) context_.files.adopt(build.assemblyFile, build.image);
  if (!build.assemblyFile.empty()) return {assemblyAt(build.assemblyFile)};
  std::vector<Module*> modules;
  if (!build.sourceFiles.empty()) modules.push_back(makeCSharp(program));
  if (!build.jsonFiles.empty()) {
    std::vector<const SourceFile*> files;
    files.reserve(build.jsonFiles.size());
    for (const std::string& path : build.jsonFiles) files.push_back(&context_.files.text(path));
    modules.push_back(owned_.emplace_back(json::makeDeclarations(std::move(files), context_.types)).get());
  }
  return modules;
}

Module* Binding::makeCSharp(std::size_t program) {
  const project::Build& build = buildOf(program);
  const bool isRetargeted = context_.retargets && context_.programs.programs[program].isReported &&
                            build.runtime.value_or(platform_.runtime) != platform_.runtime;
  csharp::Symbols symbols =
      build.frameworkSymbols && !isRetargeted ? *build.frameworkSymbols : csharp::impliedSymbols(platform_.runtime);
  symbols.insert(build.symbols.begin(), build.symbols.end());
  symbols.insert(symbols_.begin(), symbols_.end());
  csharp::ProgramOptions options = build.options;
  if (symbols.contains(project::kUnityEditorSymbol)) {
    symbols.insert(build.editorSymbols.begin(), build.editorSymbols.end());
  } else if (!build.editorSymbols.empty()) {
    options.knownSymbols.insert(build.editorSymbols.begin(), build.editorSymbols.end());
    options.knownSymbols.insert({"UNITY_EDITOR_64", "UNITY_EDITOR_WIN", "UNITY_EDITOR_OSX", "UNITY_EDITOR_LINUX"});
  }
  if (options.isLooseSource) {
    options.languageVersion = csharp::defaultLanguageVersion(platform_.runtime);
    options.hasImplicitUsings = [&build] { return project::projectsImportSystem(build.sourceFiles); };
  }
  options.knownSymbols.insert(context_.knownSymbols.begin(), context_.knownSymbols.end());
  auto trees = context_.files.parse(build.sourceFiles, symbols);
  return owned_.emplace_back(csharp::makeProgram(std::move(trees), std::move(options), context_.types)).get();
}

Module* Binding::assemblyAt(const std::string& path) {
  Module*& module = assemblies_[io::toUtf8(std::filesystem::absolute(io::toPath(path)).lexically_normal())];
  if (module == nullptr) {
    const auto findNeighbour = [this, path](std::string_view name) { return neighbourOf(path, name); };
    module =
        owned_.emplace_back(metadata::makeAssembly(context_.files.image(path), findNeighbour, context_.types)).get();
  }
  return module;
}

Module* Binding::neighbourOf(const std::string& path, std::string_view assemblyName) {
  // The name comes from the input, and must not lead out of the folder.
  if (assemblyName.find_first_of("/\\:") != std::string_view::npos) return nullptr;
  for (const char* extension : {".dll", ".exe"}) {
    const auto candidate = io::toPath(path).parent_path() / io::toPath(std::string(assemblyName) + extension);
    if (std::error_code absent; !std::filesystem::is_regular_file(candidate, absent)) continue;
    Module* neighbour = assemblyAt(io::toUtf8(candidate));
    if (neighbour->references.empty()) {
      neighbour->references = assemblyAt(path)->references;
      std::erase(neighbour->references, neighbour);
    }
    return neighbour;
  }
  return nullptr;
}

}  // namespace clrlayout
