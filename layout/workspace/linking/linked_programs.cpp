#include "layout/workspace/linking/linked_programs.h"

#include "layout/framework/framework.h"
#include "layout/project/unity/unity_player.h"

namespace clrlayout {

LinkedPrograms::LinkedPrograms(Store& store, const Request& request, const project::Programs& programs,
                               TypesInUse typesInUse)
    : found(programs),
      files(store, request),
      installed(store.files()),
      symbols_(request.symbols),
      vectorWidth_(request.vectorWidth),
      typesInUse_(std::move(typesInUse)),
      context_{found, files, installed, types, symbols_.all(), !request.runtimes.empty()} {
  if (const Bytes width = request.vectorWidth.value_or(16); width != 16 && width != 32 && width != 64) {
    throw InputError("the width of Vector<T> is 16, 32 or 64 bytes");
  }
}

Module& LinkedPrograms::framework(const Library& library) {
  std::unique_ptr<Module>& module = frameworks_[library];
  if (!module) module = framework::makeFramework(library.first, types, library.second);
  return *module;
}

Module& LinkedPrograms::frameworkOf(const ProgramView& view) {
  return view.modules.empty() ? framework({view.platform.runtime, std::nullopt}) : *view.modules.front()->framework();
}

ProgramView LinkedPrograms::view(std::size_t program, Platform platform) {
  const auto [target, runtime] = platform;
  const project::UnityPlayer* unity = found.programs[program].builds.front().unity.get();
  const Library library{runtime, unity != nullptr ? std::optional(unity->version()) : std::nullopt};
  LinkedModules*& linked = modulesByPlatform_[{library, target}];
  if (linked == nullptr) linked = &chooseModules(platform, library);
  const EngineOptions options{vectorWidth_, [this, platform] { return typesInUse_(platform); }};
  Engine& engine = engines_.try_emplace({runtime, target}, platform, types, options).first->second;
  return {found.programs[program].path, platform, linked->modulesOf(program), &engine,
          project::buildFor(found.programs[program], platform).oldestDotNet};
}

const project::Build* LinkedPrograms::findBuildOf(const Module& module) const {
  for (const auto& [key, linked] : linkedModules_) {
    if (const project::Build* build = linked.findBuildOf(module)) return build;
  }
  return nullptr;
}

std::vector<UsedBuild> LinkedPrograms::usedBuilds() const {
  std::vector<UsedBuild> used;
  for (const auto& [key, linked] : linkedModules_) linked.addUsedBuilds(used);
  std::ranges::sort(used, {}, [](const UsedBuild& each) { return std::tie(each.assembly, each.change); });
  return used;
}

LinkedModules& LinkedPrograms::chooseModules(Platform platform, const Library& library) {
  const csharp::Symbols symbols = symbols_.on(platform.target);
  std::vector<const project::Build*> variants;
  for (const project::Program& each : found.programs) {
    if (const project::Build& build = project::buildFor(each, platform); !build.variantFor.empty()) {
      variants.push_back(&build);
    }
  }
  const csharp::Symbols unitys = library.second ? project::unitySymbolsOf(platform) : csharp::Symbols();
  return linkedModules_
      .try_emplace({library, symbols, unitys, variants}, context_, platform, framework(library), symbols)
      .first->second;
}

}  // namespace clrlayout
