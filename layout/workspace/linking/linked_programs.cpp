#include "layout/workspace/linking/linked_programs.h"

#include "layout/framework/framework.h"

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

Module& LinkedPrograms::framework(Runtime runtime) {
  std::unique_ptr<Module>& module = frameworks_[runtime];
  if (!module) module = framework::makeFramework(runtime, types);
  return *module;
}

ProgramView LinkedPrograms::view(std::size_t program, Platform platform) {
  const auto [target, runtime] = platform;
  LinkedModules*& linked = modulesByPlatform_[{runtime, target}];
  if (linked == nullptr) linked = &chooseModules(platform);
  const EngineOptions options{vectorWidth_, [this, platform] { return typesInUse_(platform); }};
  Engine& engine = engines_.try_emplace({runtime, target}, platform, types, options).first->second;
  return {found.programs[program].path, platform, linked->modulesOf(program), &engine,
          project::buildFor(found.programs[program], platform).oldestDotNet};
}

LinkedModules& LinkedPrograms::chooseModules(Platform platform) {
  const auto [target, runtime] = platform;
  const csharp::Symbols symbols = symbols_.on(target);
  std::vector<const project::Build*> variants;
  for (const project::Program& each : found.programs) {
    if (const project::Build& build = project::buildFor(each, platform); !build.variantFor.empty()) {
      variants.push_back(&build);
    }
  }
  return linkedModules_.try_emplace({runtime, symbols, variants}, context_, platform, framework(runtime), symbols)
      .first->second;
}

}  // namespace clrlayout
