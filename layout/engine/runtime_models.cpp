// Chooses the model for each platform. This is the only place that knows all the families.

#include <array>
#include <memory>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/il2cpp/il2cpp.h"
#include "layout/engine/mono/mono.h"
#include "layout/engine/nativeaot/native_aot.h"
#include "layout/engine/netframework/net_framework.h"
#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

std::unique_ptr<const RuntimeModel> makeModel(Platform platform) {
  switch (familyOf(platform)) {
    case RuntimeFamily::NativeAot: return std::make_unique<NativeAot>(aotQuirksOf(platform));
    case RuntimeFamily::CoreClr:
      return std::make_unique<CoreClr>(quirksOf(infoOf(platform.runtime).version, platform.target));
    case RuntimeFamily::NetFramework: return std::make_unique<NetFramework>(platform.target);
    case RuntimeFamily::Il2Cpp: return std::make_unique<Il2Cpp>(platform.target);
    case RuntimeFamily::Mono: return std::make_unique<Mono>(monoQuirksOf(platform));
  }
  failInvariant("every family has a model", std::source_location::current());
}

}  // namespace

// Only Windows has COM and code pages, and only there does CharSet.Auto mean UTF-16.
// Source: HasLayoutMetadata in CoreCLR's methodtablebuilder.cpp, and FEATURE_COMINTEROP in its mlinfo.cpp.
// pin:MarshaledScalars
void applyTarget(RuntimeTraits& traits, Target target) {
  const TargetInfo& info = infoOf(target);
  traits.pointerSize = info.pointerSize;
  traits.marshaler.hasCom = info.os == OperatingSystem::Windows;
  traits.ansiIsUtf8 = info.os != OperatingSystem::Windows;
  traits.marshaler.autoCharSize = info.os == OperatingSystem::Windows ? 2 : 1;
}

const RuntimeModel& modelOf(Platform platform) {
  const auto indexOf = [](Platform each) {
    return static_cast<std::size_t>(each.runtime) * kAllTargets.size() + static_cast<std::size_t>(each.target);
  };
  static const auto models = [&] {
    std::array<std::unique_ptr<const RuntimeModel>, kAllRuntimes.size() * kAllTargets.size()> all;
    for (const Runtime runtime : kAllRuntimes) {
      for (const Target target : kAllTargets) all.at(indexOf({target, runtime})) = makeModel({target, runtime});
    }
    return all;
  }();
  return *models.at(indexOf(platform));
}

}  // namespace clrlayout::engine

clrlayout::MarshalerTraits clrlayout::marshalerTraitsOf(Platform platform) {
  return engine::modelOf(platform).traits.marshaler;
}
